import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { describe, expect, inject, onTestFinished, test } from 'vitest'
import { askedStart } from '../../packages/engine/src/model/continue-instruction.ts'
import { checkStore, openDatabase } from '../../packages/engine/src/store/open.ts'
import { makeFolder } from '../support/folders.ts'
import { holdLock } from '../support/locks.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { createDatabase, query } from '../support/postgres.ts'
import { startStack } from '../support/stack.ts'

/** A store of format 1 whose writer has only just died: its keys, its usage and its approval are still current. */
async function restore(kind) {
  const dump = readFileSync(join(import.meta.dirname, `format-1.${kind}.sql`), 'utf8')
    .replace(/(?<=expiresAt\\?":\\?")\d{4}/g, '2999')
    .replace(/'\d{4}-\d\d-\d\d'/g, `'${new Date().toISOString().slice(0, 10)}'`)
  const statements = `${dump}; update answers set created_at = ${Date.now()}; update instances set expires_at = ${Date.now()}`
  if (kind === 'postgres') {
    const DATABASE_URL = await createDatabase(inject('postgresUrl'))
    await query(DATABASE_URL, statements)
    return { DATABASE_URL }
  }
  const folder = makeFolder()
  onTestFinished(folder.close)
  const file = new Sqlite(join(folder.path, 'millrace.db'))
  file.pragma('foreign_keys = off')
  file.exec(statements).close()
  return { MILLRACE_DATA_DIR: folder.path }
}

test.for(['sqlite', 'postgres'])(
  'a %s store of format 1 opens whole, and its answers go on',
  async (kind, { skip }) => {
    skip(kind === 'postgres' && !inject('postgresUrl'))
    const mcp = await startMcp({ refund: { run: () => 'refunded' } })
    onTestFinished(() => mcp.close())
    const stack = await startStack({
      relay: false,
      env: await restore(kind),
      config: { mcpServers: { shop: { url: mcp.url } }, budgets: [{ per: 'tenant', period: 'month', tokens: 1e6 }] },
      script: (reply, { messages }) => reply.text(askedStart(messages.at(-1).content) ?? '', ' and turns.').finish(),
    })
    onTestFinished(stack.close)
    const user = await stack.user({ sub: 'user-1', tenant: 'acme' })
    const sessions = Object.fromEntries((await user.get('/v1/me/export')).sessions.map((one) => [one.title, one]))
    const answerOf = (title) => sessions[title].questions[0].answers[0].answerId
    const read = async (title, place) =>
      (await user.follow(answerOf(title), place && `${answerOf(title)}.${place}`)).closed

    const attachments = [{ name: 'order.txt', mediaType: 'text/plain', data: btoa('order 7') }]
    expect(sessions.Ended.questions).toMatchObject([
      {
        attachments,
        answers: [
          { text: 'Refunding. It is done 語🙂.', tools: [{ status: 'succeeded' }], feedback: { rating: 'up' } },
        ],
      },
      { message: 'Thanks', answers: [{ text: 'Hello' }] },
    ])
    expect((await read('Ended', '0.29')).text).toBe('It is done 語🙂.')
    const repeat = await user.ask({ message: 'Ended', attachments }, { 'idempotency-key': 'first' })
    expect(repeat.ids.answerId).toBe(answerOf('Ended'))
    const decide = (title, approve) =>
      user.send('POST', `/v1/answers/${answerOf(title)}/approvals`, { callId: 'call_0', approve })
    expect((await decide('Ended', false)).body.code).toBe('already_decided')

    expect(await read('Running', '0.19')).toMatchObject({ text: 'by the river and turns.', ending: { reason: 'stop' } })
    expect(await read('Stopped')).toMatchObject({ text: 'Never', ending: { reason: 'cancelled' } })
    expect((await decide('Waiting', true)).status).toBe(204)
    expect((await read('Waiting')).ending).toEqual({ reason: 'stop' })
    expect(mcp.calls).toMatchObject([{ input: { order: 8 } }])

    const answers = (await user.get('/v1/me/export')).sessions.flatMap(({ questions }) =>
      questions.flatMap((one) => one.answers),
    )
    const tokens = answers.reduce((sum, { usage }) => sum + usage.inputTokens + usage.outputTokens, 0)
    const { month, budgets } = await user.get('/v1/usage')
    expect([month.inputTokens + month.outputTokens, budgets[0].used, budgets[0].reserved]).toEqual([tokens, tokens, 0])
  },
)

describe.skipIf(!inject('postgresUrl'))('an upgrade of PostgreSQL', () => {
  const formatOf = async (url) => (await query(url, 'select version from schema_version')).length

  test('waits for the older release, which cannot come back afterwards', async () => {
    const { DATABASE_URL } = await restore('postgres')
    await query(DATABASE_URL, 'update instances set expires_at = expires_at + 600000')
    const reports = []
    const opening = openDatabase({ DATABASE_URL }, (message) => reports.push(message))
    await expect.poll(() => reports).toEqual([expect.stringContaining('older release has stopped')])
    expect(await formatOf(DATABASE_URL)).toBe(1)

    await query(DATABASE_URL, 'update instances set expires_at = 0')
    await (await opening).close()
    expect(await formatOf(DATABASE_URL)).toBe(2)
    const oldRenewal = `insert into instances (id, expires_at, handed_over) select id, 1, 0 from instances
      on conflict (id) do update set expires_at = 1`
    await expect(query(DATABASE_URL, oldRenewal)).rejects.toMatchObject({ code: '23502' })
  })

  test("names another program's table that is in its way, and so does a check", async () => {
    const { DATABASE_URL } = await restore('postgres')
    await query(DATABASE_URL, 'create table documents (title text)')
    const settings = { DATABASE_URL, MILLRACE_DATA_DIR: 'data' }
    for (const open of [checkStore, openDatabase])
      await expect(open(settings)).rejects.toThrow('table "documents"; the upgrade needs that name')
    expect(await formatOf(DATABASE_URL)).toBe(1)
  })

  test('that is interrupted changes nothing, and can be run again', async () => {
    const { DATABASE_URL } = await restore('postgres')
    const lock = await holdLock(DATABASE_URL, 'lock table usage')
    const failing = expect(openDatabase({ DATABASE_URL })).rejects.toThrow('cannot set up the tables')
    await lock.awaitWaiters()
    await query(DATABASE_URL, 'select pg_terminate_backend($1)', await lock.waiters())
    await failing
    await lock.release()
    expect(await query(DATABASE_URL, 'select approved from approvals')).toEqual([{ approved: 1 }])

    await (await openDatabase({ DATABASE_URL })).close()
    expect(await query(DATABASE_URL, 'select subject from inbox order by 1')).toEqual([
      { subject: 'call:call_0' },
      { subject: 'stop' },
    ])
  })
})
