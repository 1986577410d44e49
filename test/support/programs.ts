import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { makeFolder } from './folders.ts'
import { authEnv } from './tokens.ts'

export const root = join(import.meta.dirname, '../..')
/** All that a program under test takes from this process's environment. */
export const inheritedEnv = {
  PATH: process.env.PATH,
  NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE,
  NODE_OPTIONS: process.env.MILLRACE_TEST_NODE_OPTIONS,
}

/**
 * Runs a built program on a free port, as it is deployed, and resolves when it logs that it listens.
 * `config` becomes its config file. It rejects with the program's output if that exits first.
 */
export async function startProgram(app, { env = {}, config, prefix = [], nodeFlags = [] } = {}) {
  const folder = makeFolder({ 'config.json': JSON.stringify(config ?? {}) })
  const [command, ...args] = [...prefix, process.execPath, ...nodeFlags, join(root, 'apps', app, 'dist/main.js')]
  const child = spawn(command, args, {
    cwd: folder.path,
    env: { ...inheritedEnv, PORT: '0', ...authEnv, ...(config && { MILLRACE_CONFIG: 'config.json' }), ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  const lines = []
  const exited = once(child, 'close').then(([code]) => {
    folder.close()
    return code
  })
  const listening = await new Promise((resolve, reject) => {
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on('line', (line) => {
        lines.push(line)
        if (line.includes('"msg":"listening"')) resolve(JSON.parse(line))
      })
    }
    exited.then((code) => reject(new Error(`${app} exited with ${code}: ${lines.join('\n')}`)))
  })
  return {
    url: listening.url,
    port: new URL(listening.url).port,
    metricsUrl: listening.metricsUrl,
    pid: child.pid,
    configFile: join(folder.path, 'config.json'),
    lines,
    exited,
    signal: (name) => child.kill(name),
    async close(signal = 'SIGKILL') {
      child.kill(signal)
      return exited
    },
  }
}

export async function startApi(options) {
  const api = await startProgram('chat-api', options)
  for (let attempt = 0; attempt < 3000; attempt++) {
    if ((await fetch(`${api.url}/readyz`)).ok) return api
    await new Promise((resolve) => setTimeout(resolve, 20))
  }
  await api.close()
  throw new Error(`the API did not become ready: ${api.lines.join('\n')}`)
}

export function startRelay(upstreamUrl, { env, ...options } = {}) {
  return startProgram('site-relay', { env: { MILLRACE_UPSTREAM_URL: upstreamUrl, ...env }, ...options })
}
