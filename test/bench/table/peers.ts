import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { connect } from 'node:net'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { makeFolder } from '../../support/folders.ts'
import { serve } from '../../support/loopback.ts'
import { onContenderCore } from '../rig/machine.ts'
import { installPackages, requireProgram } from './install.ts'

const peersFolder = join(import.meta.dirname, '../peers')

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
export async function startOnFreePort(commandFor, env) {
  const { port, close } = await serve()
  await close()
  return startServer(await commandFor(port), env, async (child) => {
    child.stdout.resume()
    while (child.exitCode === null) {
      const socket = connect(port, '127.0.0.1')
      const isOpen = await once(socket, 'connect').catch(() => false)
      socket.destroy()
      if (isOpen) return port
      await sleep(20)
    }
  })
}

export function startNodePeer({ options, mock, issuer }, name, env) {
  const program = join(peersFolder, `${name}.ts`)
  installPackages(dirname(program))
  return startServer(
    [...onContenderCore, process.execPath, ...options.nodeFlags, program],
    { ...mock.env, ...issuer.env, UPSTREAM_URL: mock.url, NODE_ENV: 'production', ...env },
    async (child) => Number.parseInt(String(await once(child.stdout, 'data')), 10),
  )
}

export function startRedis() {
  const redis = requireProgram('redis-server')
  return startOnFreePort((port) => [redis, '--bind', '127.0.0.1', '--port', port, '--save', ''])
}

/** One process, with no token check and no access log. With a `certificate`, it serves HTTP/2 and HTTP/1.1 over TLS. */
export function startNginx(scope, upstreamUrl, { certificate, prefix = [] }) {
  const tls = certificate && `ssl_certificate ${certificate.certFile}; ssl_certificate_key ${certificate.keyFile};`
  const nginx = requireProgram('nginx')
  const temporaryPaths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path temp;`)
  const configFor = (port) => `
    daemon off; master_process off; pid nginx.pid;
    events { worker_connections 8192; }
    http {
      ${temporaryPaths.join(' ')}
      access_log off; keepalive_requests 10000000;
      upstream api { server ${new URL(upstreamUrl).host}; keepalive 1024; keepalive_requests 10000000; }
      server {
        listen 127.0.0.1:${port} backlog=4096 ${tls ? `ssl http2; ${tls} ssl_protocols TLSv1.3` : ''};
        location / { proxy_pass http://api; proxy_http_version 1.1; proxy_set_header Connection ""; proxy_buffering off; }
      }
    }`
  return startOnFreePort(async (port) => {
    const folder = await scope.own(makeFolder({ 'nginx.conf': configFor(port) }))
    return [...prefix, nginx, '-p', folder.path, '-c', 'nginx.conf', '-e', 'stderr']
  })
}
