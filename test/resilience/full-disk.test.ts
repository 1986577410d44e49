import { spawnSync } from 'node:child_process'
import { cpSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { startProvider } from '../support/mock-provider.ts'
import { startApi } from '../support/programs.ts'
import { querySqlite } from '../support/stores.ts'
import { createUser } from '../support/user.ts'
import { askAgain, OPENING, playModel, REST, readWhole, waitUntil } from './support.ts'

const DISK_BYTES = 8 * 1024 * 1024

/** Runs a command with a small disk at `folder`, which only it can see. */
function withSmallDisk(folder) {
  return ['unshare', '-rm', 'sh', '-c', `mount -t tmpfs -o size=${DISK_BYTES} tmpfs "$0" && exec "$@"`, folder]
}

const [command, ...args] = withSmallDisk(import.meta.dirname)
const canMount = spawnSync(command, [...args, 'true']).status === 0

test.skipIf(!canMount)('a full disk is named, corrupts nothing, and all goes on when there is room', async () => {
  const [data, copy, provider] = [makeFolder(), makeFolder(), await startProvider()]
  const env = { ...provider.env, MILLRACE_DATA_DIR: data.path }
  const api = await startApi({ env, prefix: withSmallDisk(data.path) })
  onTestFinished(async () => {
    await api.close()
    await Promise.all([provider, data, copy].map((part) => part.close()))
  })
  const disk = join(`/proc/${api.pid}/root`, data.path)
  const [user, converse] = [await createUser(api.url), playModel(provider)]
  const { reading, reply, answerId, sessionId } = await converse().begin(user)

  expect(() => writeFileSync(join(disk, 'ballast'), Buffer.alloc(DISK_BYTES))).toThrow('ENOSPC')
  await waitUntil(() => api.lines.some((line) => line.includes("The database's disk is full")))
  reply.text(REST).finish()
  const refused = await user.send('POST', '/v1/chat', { message: 'Is there room?' })
  expect(refused).toMatchObject({ status: 503, body: { code: 'store_full' } })
  expect((await fetch(`${api.url}/readyz`)).status).toBe(503)
  expect(await user.get(`/v1/answers/${answerId}`)).toMatchObject({ status: 'running', text: OPENING })

  for (const name of ['millrace.db', 'millrace.db-wal']) cpSync(join(disk, name), join(copy.path, name))
  expect(querySqlite(copy.path, 'pragma integrity_check')).toEqual([{ integrity_check: 'ok' }])

  rmSync(join(disk, 'ballast'))
  const whole = { text: OPENING + REST, ending: { reason: 'stop' } }
  expect(await reading.closed).toMatchObject(whole)
  expect(await readWhole(user, answerId)).toMatchObject(whole)
  await waitUntil(async () => (await fetch(`${api.url}/readyz`)).ok)
  expect(await askAgain(user, converse, sessionId)).toEqual({ reason: 'stop' })
})
