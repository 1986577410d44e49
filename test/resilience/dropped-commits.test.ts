import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { describePostgres, describeSqlite } from '../support/stores.ts'
import { OPENING, REST, readWhole, startPair, startPlayed } from './support.ts'

const DROPPED = 'Lost.'

/** The answer goes on past where the dropped text ended, so that only its epoch tells the cursor from a good one. */
async function expectOnlyTheKeptCursorHolds(user, chat, answerId, { kept, dropped }) {
  ;(await chat.next()).text(REST).finish()
  await expect.poll(() => user.get(`/v1/answers/${answerId}`)).toMatchObject({ status: 'done', text: OPENING + REST })
  expect((await readWhole(user, answerId, kept)).text).toBe(REST)
  await expect(user.follow(answerId, dropped)).rejects.toThrow(/^400 .*invalid_cursor/)
}

describeSqlite('after a backup is restored', (start) => {
  test('a running answer goes on from it, and a later cursor is refused', async () => {
    const { stack, user, converse } = await startPlayed(start)
    const chat = converse()
    const { reading, reply, answerId } = await chat.begin(user)
    const kept = reading.lastEventId
    const path = (name) => join(stack.dataDir, name)
    await stack.query(`vacuum into '${path('backup.db')}'`)
    reply.text(DROPPED)
    await reading.until(DROPPED)

    await stack.api.close()
    for (const name of ['millrace.db-wal', 'millrace.db-shm']) rmSync(path(name))
    renameSync(path('backup.db'), path('millrace.db'))
    await stack.restartApi()
    await expectOnlyTheKeptCursorHolds(user, chat, answerId, { kept, dropped: reading.lastEventId })
  })
})

describePostgres('after a failover has dropped commits', (start) => {
  test('their readers are cut off, and their cursors refused', async () => {
    const { stack, user, other, converse } = await startPair(start)
    const chat = converse()
    const { reading, reply, answerId } = await chat.begin(user)
    const kept = reading.lastEventId
    const [{ end_position: end }] = await stack.query('select end_position from running')
    reply.text(DROPPED)
    const following = await (await other.follow(answerId)).until(DROPPED)
    await reading.until(DROPPED)

    await stack.query(`delete from log_parts where end_position > ${end}; update running set end_position = ${end}`)
    reply.text(' Never stored.')
    await expectOnlyTheKeptCursorHolds(other, chat, answerId, { kept, dropped: reading.lastEventId })
    const cut = { aborted: true, text: OPENING + DROPPED, ending: undefined }
    expect(await reading.closed).toMatchObject(cut)
    expect(await following.closed).toMatchObject(cut)
  })
})
