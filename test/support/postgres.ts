import { execFileSync, spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { chownSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import pg from 'pg'
import { makeFolder } from './folders.ts'
import { findProgram } from './needs.ts'
import { reservePort } from './ports.ts'

export const initdb = findProgram('initdb', ['/usr/lib/postgresql/*/bin'])

export async function query(url, text, values) {
  const client = new pg.Client(url)
  client.on('error', () => {})
  await client.connect()
  try {
    return (await client.query(text, values)).rows
  } finally {
    await client.end()
  }
}

/** The URL of a new, empty database on the same server. */
export async function createDatabase(serverUrl) {
  const name = `test_${randomBytes(6).toString('hex')}`
  await query(serverUrl, `create database ${name}`)
  return new URL(name, serverUrl).href
}

/** A throwaway PostgreSQL on loopback. `settings` are server settings, and `prefix` goes before its command. */
export async function startPostgres({ settings = { fsync: 'off' }, prefix = [] } = {}) {
  const folder = makeFolder()
  // PostgreSQL refuses to run as root.
  const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {}
  if (user.uid) chownSync(folder.path, user.uid, user.gid)
  const options = { ...user, cwd: folder.path, stdio: 'ignore' }
  execFileSync(initdb, ['-D', 'data', '-U', 'millrace', '-A', 'trust', '-E', 'UTF8', '--locale=C', '-N'], options)

  const port = await reservePort()
  const url = `postgres://millrace@127.0.0.1:${port}/postgres`
  const all = { port, listen_addresses: '127.0.0.1', unix_socket_directories: '', max_connections: 200, ...settings }
  const flags = Object.entries(all).flatMap(([name, value]) => ['-c', `${name}=${value}`])
  const [command, ...args] = [...prefix, join(dirname(initdb), 'postgres'), '-D', 'data', ...flags]
  let server

  async function start() {
    server = spawn(command, args, options)
    while (!(await query(url, 'select 1').catch(() => false))) {
      if (server.exitCode !== null) throw new Error(`PostgreSQL exited with ${server.exitCode}`)
      await sleep(30)
    }
  }

  /** SIGINT is a fast shutdown; SIGQUIT is as abrupt as a crash. */
  async function stop(signal = 'SIGINT') {
    if (server.exitCode !== null || server.signalCode !== null) return
    server.kill(signal)
    await once(server, 'exit')
  }

  await start()
  return {
    url,
    start,
    stop,
    pid: () => server.pid,
    async close() {
      await stop('SIGQUIT')
      folder.close()
    },
  }
}
