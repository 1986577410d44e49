import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { copyFileSync, existsSync, readFileSync } from 'node:fs'
import { connect } from 'node:net'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { makeFolder } from '../../support/folders.ts'
import { serve } from '../../support/loopback.ts'
import { findProgram } from '../../support/needs.ts'
import { onContenderCore } from '../rig/machine.ts'

const peersFolder = join(import.meta.dirname, '../peers')

/** A contender that this machine cannot run. The table says so, and measures the others. */
export class Missing extends Error {}

function installPeers() {
  const installed = join(peersFolder, 'node_modules/.installed-lock.json')
  const wanted = join(peersFolder, 'package-lock.json')
  if (existsSync(installed) && readFileSync(installed).equals(readFileSync(wanted))) return
  console.error('Installing the peers')
  execFileSync('npm', ['ci', '--no-audit', '--no-fund', '--loglevel=error'], { cwd: peersFolder, stdio: [0, 2, 2] })
  copyFileSync(wanted, installed)
}

/** `findPort` resolves once the server listens. */
async function startServer([command, ...args], env, findPort) {
  const child = spawn(command, args, { env: { PATH: process.env.PATH, ...env }, stdio: ['ignore', 'pipe', 'inherit'] })
  const exited = once(child, 'close')
  const port = await Promise.race([findPort(child), exited.then(() => undefined)])
  if (!port) throw new Error(`${command} ${args.join(' ')} ended before it listened`)
  child.stdout.resume()
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    pid: child.pid,
    async close() {
      child.kill('SIGKILL')
      await exited
    },
  }
}

/** For a server that cannot choose a port itself. */
async function startOnFreePort(commandFor) {
  const { port, close } = await serve()
  await close()
  return startServer(await commandFor(port), {}, async (child) => {
    while (child.exitCode === null) {
      const socket = connect(port, '127.0.0.1')
      const isOpen = await once(socket, 'connect').catch(() => false)
      socket.destroy()
      if (isOpen) return port
      await sleep(20)
    }
  })
}

export function requireProgram(name, path = findProgram(name)) {
  if (path) return path
  throw new Missing(`it needs ${name}`)
}

export function startNodePeer({ options, mock, issuer }, name, env) {
  installPeers()
  return startServer(
    [...onContenderCore, process.execPath, ...options.nodeFlags, join(peersFolder, `${name}.ts`)],
    { ...mock.env, ...issuer.env, UPSTREAM_URL: mock.url, NODE_ENV: 'production', ...env },
    async (child) => Number(String(await once(child.stdout, 'data'))),
  )
}

export function startRedis() {
  const redis = requireProgram('redis-server')
  return startOnFreePort((port) => [redis, '--bind', '127.0.0.1', '--port', port, '--save', ''])
}

/** One process, with no token check and no access log. */
export function startNginx({ mock }, scope) {
  const nginx = requireProgram('nginx')
  const temporaryPaths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path temp;`)
  const configFor = (port) => `
    daemon off; master_process off; pid nginx.pid;
    events { worker_connections 8192; }
    http {
      ${temporaryPaths.join(' ')}
      access_log off; keepalive_requests 10000000;
      upstream api { server ${new URL(mock.url).host}; keepalive 1024; keepalive_requests 10000000; }
      server {
        listen 127.0.0.1:${port} backlog=4096;
        location / { proxy_pass http://api; proxy_http_version 1.1; proxy_set_header Connection ""; proxy_buffering off; }
      }
    }`
  return startOnFreePort(async (port) => {
    const folder = await scope.own(makeFolder({ 'nginx.conf': configFor(port) }))
    return [...onContenderCore, nginx, '-p', folder.path, '-c', 'nginx.conf', '-e', 'stderr']
  })
}
