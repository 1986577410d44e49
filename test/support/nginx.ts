import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { makeFolder } from './folders.ts'
import { findProgram } from './needs.ts'
import { reservePort } from './ports.ts'

/** For `describe.skipIf(!nginxPath)`. */
export const nginxPath = findProgram('nginx')

/** A real nginx on a free loopback port that proxies to `upstreamUrl`: default settings, plus `directives` in its location. */
export function startNginx(upstreamUrl, directives = '') {
  return startNginxWith(`location / { proxy_pass ${upstreamUrl}; ${directives}\n}`)
}

/** The same, with the whole content of its server block. */
export async function startNginxWith(server) {
  const port = await reservePort()
  const folder = makeFolder({ 'nginx.conf': configuration(port, server) })
  const child = spawn(nginxPath, ['-p', folder.path, '-c', 'nginx.conf', '-e', 'stderr'], {
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  let output = ''
  let hasExited = false
  child.stderr.on('data', (chunk) => {
    output += chunk
  })
  const exited = once(child, 'close').then(() => {
    hasExited = true
    folder.close()
  })
  // nginx writes this file once it listens.
  while (!hasExited && !existsSync(join(folder.path, 'nginx.pid'))) await sleep(10)
  if (hasExited) throw new Error(`nginx did not start: ${output}`)
  const close = () => {
    child.kill('SIGKILL')
    return exited
  }
  return { url: `http://127.0.0.1:${port}`, port, pid: child.pid, close }
}

function configuration(port, server) {
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`)
  return `
    daemon off;
    master_process off;
    pid nginx.pid;
    events {}
    http {
      access_log off;
      ${temporary.join(' ')}
      server {
        listen 127.0.0.1:${port};
        ${server}
      }
    }`
}
