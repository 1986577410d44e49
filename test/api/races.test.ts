import { beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest'
import { purgeLooseFiles } from '../../packages/engine/src/store/files.ts'
import { openDatabase } from '../../packages/engine/src/store/open.ts'
import { holdLock } from '../support/locks.ts'
import { createDatabase, query } from '../support/postgres.ts'
import { describePostgres } from '../support/stores.ts'

describePostgres('between two statements', (start) => {
  let stack
  let user
  beforeAll(async () => {
    stack = await start()
  })
  beforeEach(async () => {
    user = await stack.user()
  })

  /** Erases a session after the first questions of a request have been read, and before their answers have. */
  async function getWhileErasing(path, { sessionId }) {
    const lock = await holdLock(stack.databaseUrl, 'lock table answers')
    const reply = Promise.allSettled([user.get(path)])
    await lock.awaitWaiters()
    await lock.release(`delete from sessions where id = '${sessionId}'`)
    return (await reply)[0]
  }

  test('a session that is erased is not passed off as whole', async () => {
    const { ids } = await user.ask('Hi')
    expect((await getWhileErasing(`/v1/sessions/${ids.sessionId}`, ids)).status).toBe('rejected')
  })

  test.for([
    ['an export', '/v1/me/export', 'Older', 'Newer'],
    ['an export', '/v1/me/export', 'Newer', 'Older'],
    ['a search', '/v1/sessions?q=hello', 'Older', 'Newer'],
    ['a search', '/v1/sessions?q=hello', 'Newer', 'Older'],
  ])('%s (%s) goes on without the erased session %s', async ([, path, erased, kept]) => {
    const answers = { Older: await user.ask('Older'), Newer: await user.ask('Newer') }
    expect(await getWhileErasing(path, answers[erased].ids)).toMatchObject({ value: { sessions: [{ title: kept }] } })
  })

  test('a switch of branch does not leave out a question that is being stored', async () => {
    const { sessionId, answerId } = (await user.ask('One')).ids
    const lock = await holdLock(stack.databaseUrl, `select from sessions where id = '${sessionId}' for update`)
    const asking = user.ask({ message: 'Two', sessionId })
    await lock.awaitWaiters(1)
    const switching = user.send('PATCH', `/v1/sessions/${sessionId}`, { currentAnswerId: answerId })
    await lock.awaitWaiters(2)
    await lock.release()

    expect((await switching).body.currentAnswerId).toBe((await asking).ids.answerId)
  })

  test('a file is purged whole, though another purge has taken some of its pieces and died', async () => {
    const DATABASE_URL = await createDatabase(stack.databaseUrl)
    const database = await openDatabase({ DATABASE_URL })
    onTestFinished(() => database.close())
    await query(
      DATABASE_URL,
      `insert into loose_files values ('q', 0);
       insert into file_pieces select 'q', 0, start, 'piece' from generate_series(1, 20) as start`,
    )
    const lock = await holdLock(DATABASE_URL, 'delete from file_pieces where start <= 10')
    const purging = purgeLooseFiles(database.sql)
    await lock.awaitWaiters()
    await lock.release()
    await purging

    expect(await query(DATABASE_URL, 'select start from file_pieces')).toEqual([])
  })
})
