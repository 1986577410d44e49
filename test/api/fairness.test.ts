import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import Sqlite from 'better-sqlite3'
import { beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest'
import { askAndHold, inTurn } from '../support/held-reply.ts'
import { holdLock } from '../support/locks.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { describeEachStore, describePostgres, describeSqlite } from '../support/stores.ts'

const hello = (reply) => reply.text('Hello').finish()
const asJson = { accept: 'application/json' }
const fileOf = (bytes) => [
  { name: 'a.png', mediaType: 'image/png', data: Buffer.from('\x89PNG'.padEnd(bytes), 'latin1').toString('base64') },
]

/** A request that is left open, with its reply unread. */
function openRequest(stack, user, method, path, headers) {
  const open = request(stack.url + path, { method, headers: { authorization: `Bearer ${user.token}`, ...headers } })
  onTestFinished(() => void open.destroy())
  open.on('error', () => {}).flushHeaders()
  return open
}

describePostgres('the connections', (start) => {
  let stack
  beforeAll(async () => {
    const limits = { runningAnswers: 200, streams: 200, eventLoopDelayMs: 60_000 }
    stack = await start({
      config: { limits, budgets: [{ per: 'tenant', period: 'day', tokens: 1e9, tenants: ['acme'] }] },
    })
  })

  test.for([
    ['another tenant', 'globex'],
    ['others who share their budget', 'acme'],
  ])("are not taken by one caller's questions from %s", async ([, tenant]) => {
    const greedy = await stack.user({ sub: `greedy-${tenant}`, tenant: 'acme' })
    await greedy.ask('Hi')
    const lock = await holdLock(
      stack.databaseUrl,
      `select from callers where owner like '%greedy-${tenant}%' for update`,
    )
    const asked = Array.from({ length: 30 }, () => greedy.ask('Hi'))
    await lock.awaitWaiters()
    const others = await Promise.all(Array.from({ length: 15 }, async () => (await stack.user({ tenant })).ask('Hi')))

    expect(await lock.waiters()).toHaveLength(1)
    await lock.release()
    expect(new Set([...others, ...(await Promise.all(asked))].map(({ text }) => text))).toEqual(new Set(['Hello']))
  })

  test("are not taken by one caller's reads, and a wait for one is overload", async () => {
    const lock = await holdLock(stack.databaseUrl, 'lock table contexts, sessions')
    const greedy = await stack.user()
    const listings = Array.from({ length: 30 }, () => greedy.send('GET', '/v1/sessions'))
    await lock.awaitWaiters(3)
    expect((await (await stack.user()).send('GET', '/v1/usage')).status).toBe(200)

    const crowd = Array.from({ length: 10 }, async () => (await stack.user()).send('GET', '/v1/sessions'))
    expect((await Promise.race(crowd)).body).toMatchObject({ status: 503, code: 'overloaded' })
    await lock.release()
    await Promise.all([...listings, ...crowd])
  })
})

describeSqlite('the heap', (start) => {
  test('outlasts a hundred readers of a large session who read nothing', async () => {
    const stack = await start({
      env: { NODE_OPTIONS: '--max-old-space-size=300' },
      config: { limits: { eventLoopDelayMs: 60_000 } },
    })
    const user = await stack.user()
    const message = 'mill '.repeat(90_000)
    const { ids } = await user.ask(message)
    for (let count = 1; count < 24; count++) await user.ask({ message, edit: ids.questionId })
    const readers = Array.from({ length: 100 }, () =>
      openRequest(stack, user, 'GET', `/v1/sessions/${ids.sessionId}`).end(),
    )
    const replies = await Promise.all(readers.map(async (reader) => (await once(reader, 'response'))[0]))

    expect((await (await stack.user()).ask('Hi')).text).toBe('Hello')
    expect(JSON.parse(Buffer.concat(await replies.at(-1).toArray())).questions).toHaveLength(24)
  })

  test("holds only some of a caller's tool results at a time", async () => {
    let [running, most] = [0, 0]
    async function run() {
      most = Math.max(most, ++running)
      await sleep(50)
      running--
      return 'Found'
    }
    const mcp = await startMcp({ look: { run, readOnly: true } })
    onTestFinished(() => mcp.close())
    const lookUp = (reply) => reply.calls(...Array(64).fill(['shop__look', {}])).finish('tool_calls')
    const stack = await start({ config: { mcpServers: { shop: { url: mcp.url } } }, script: inTurn(lookUp, hello) })
    const answer = await (await stack.user()).ask('Hi')

    expect(answer.all('tool').filter(({ status }) => status === 'succeeded')).toHaveLength(64)
    expect(most).toBeLessThanOrEqual(16)
  })
})

describeEachStore('uploads, the disk and the log', (start) => {
  let stack
  let user
  beforeAll(async () => {
    const limits = { bodyBytes: 1_000_000, storedBytes: 1_000_000, questionsPerMinute: 5 }
    stack = await start({
      config: { limits, budgets: [{ per: 'caller', period: 'day', tokens: 0, tenants: ['spent'] }] },
    })
    const refuse = (table, condition) =>
      stack.query(
        stack.databaseUrl
          ? `alter table ${table} add check (not (${condition.replace('new.', '')}))`
          : `create trigger refuse_${table} before insert on ${table} when ${condition} begin select raise(abort, 'no'); end`,
      )
    await refuse('log_parts', "new.entries like '%poison%'")
    await refuse('file_pieces', 'length(new.data) = 1234')
    if (!stack.databaseUrl) await refuse('journal', "new.parts like '%poison%'")
  })
  beforeEach(async () => {
    stack.provider.script = hello
    user = await stack.user()
  })
  const upload = (from, bytes) => from.send('POST', '/v1/chat', { message: 'Hi', attachments: fileOf(bytes) }, asJson)

  test("one caller's open uploads leave room for others', and for their own short requests", async () => {
    const uploads = Array.from({ length: 25 }, () =>
      openRequest(stack, user, 'POST', '/v1/chat', { 'content-length': 1e6 }),
    )
    const statuses = []
    for (const open of uploads)
      open.on('response', ({ statusCode }) => statuses.push(statusCode)).write(' '.repeat(990_000))
    await expect.poll(() => statuses).toEqual(Array(21).fill(429))

    expect((await upload(user, 100_000)).body.code).toBe('too_many_uploads')
    expect((await upload(await stack.user(), 600_000)).body.text).toBe('Hello')
    expect((await user.ask('Hi')).text).toBe('Hello')
  })

  test('the files of a question that is refused are never written', async () => {
    // The store rejects a file of this size.
    expect((await upload(user, 1234)).status).toBe(500)
    expect((await upload(await stack.user({ tenant: 'spent' }), 1234)).body.code).toBe('budget_exceeded')
  })

  test('a caller who has stored their share is refused until they erase something', async () => {
    const first = await upload(user, 600_000)
    expect((await upload(user, 600_000)).body).toMatchObject({
      status: 413,
      code: 'storage_full',
      limit: { storedBytes: 1e6 },
    })
    await user.send('DELETE', `/v1/sessions/${first.body.sessionId}`)
    expect((await upload(user, 600_000)).body.text).toBe('Hello')
  })

  test.for(['on the way', 'at its end'])('text that the store rejects %s fails its own answer alone', async (when) => {
    const [bad, good] = [await askAndHold(stack, user), await askAndHold(stack, user)]
    bad.reply.text('Fine. ')
    await bad.answer.until('Fine. ')
    bad.reply.text('poison')
    if (when === 'at its end') bad.reply.finish()
    good.reply.text('Hello')

    expect(await bad.answer.closed).toMatchObject({ text: 'Fine. ', ending: { code: 'internal_error' } })
    good.reply.finish()
    expect(await good.answer.closed).toMatchObject({ text: 'Hello', ending: { reason: 'stop' } })
  })

  test('a clock that is put back locks nobody out', async () => {
    for (let count = 0; count < 5; count++) await user.ask('Hi')
    await stack.query('update callers set window_end = window_end + 3600000')
    expect((await user.ask('Hi')).text).toBe('Hello')
  })
})

describeSqlite('while a backup reads the store', (start) => {
  test('an erasure does not wait for it, and the text is gone once the backup is', async () => {
    const stack = await start()
    const user = await stack.user()
    await user.ask('xyzzy')
    const path = join(stack.dataDir, 'millrace.db')
    const backup = new Sqlite(path, { readonly: true })
    backup.exec('begin').prepare('select * from questions').all()
    const isOnDisk = () => readFileSync(`${path}-wal`).includes('xyzzy')

    expect((await user.send('DELETE', '/v1/me')).status).toBe(204)
    expect((await user.ask('Hi')).text).toBe('Hello')
    expect(backup.prepare('select message from questions').all()).toEqual([{ message: 'xyzzy' }])
    backup.close()
    await expect.poll(() => isOnDisk() || readFileSync(path).includes('xyzzy')).toBe(false)
  })
})
