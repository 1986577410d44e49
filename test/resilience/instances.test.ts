import { beforeAll, inject, onTestFinished, test } from 'vitest'
import { holdLock } from '../support/locks.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { createDatabase, query } from '../support/postgres.ts'
import { startApi } from '../support/programs.ts'
import { describePostgres, describeSqlite } from '../support/stores.ts'
import { OPENING, REST, readWhole, startPair, toolStatuses, waitUntil } from './support.ts'

/** With `deaf`, the instances listen on another database, so that every notice between them is lost. */
function describePair(name, { deaf }, suite = () => {}) {
  describePostgres(name, (start) => {
    const pair = {}
    beforeAll(async () => {
      const mcp = await startMcp({
        refund: { run: () => 'refunded' },
        wait: { run: () => new Promise(() => {}), readOnly: true },
      })
      const config = { mcpServers: { shop: { url: mcp.url } }, limits: { runningAnswers: 2, questionsPerMinute: 4 } }
      const env = deaf ? { DATABASE_LISTEN_URL: inject('postgresUrl') } : {}
      Object.assign(pair, { mcp }, await startPair(start, { config, env }))
      return () => mcp.close()
    })
    async function newCaller() {
      const here = await pair.stack.user()
      return { ...pair, here, there: await here.at(pair.second.url), chat: pair.converse() }
    }

    test.concurrent('one follows and resumes what the other writes', async ({ expect }) => {
      const { here, there, chat } = await newCaller()
      const { reading, reply, answerId } = await chat.begin(here)
      reading.leave()
      const resumed = await there.follow(answerId, reading.lastEventId)
      const followed = await there.follow(answerId)
      reply.text(REST)
      await resumed.until(REST)
      reply.finish()

      expect(await resumed.closed).toMatchObject({ text: REST, ending: { reason: 'stop' } })
      expect(await followed.closed).toMatchObject({ text: OPENING + REST, lastEventId: resumed.lastEventId })
    })

    test.concurrent("a stop on one closes the other's provider request, and keeps the text", async ({ expect }) => {
      const { here, there, chat } = await newCaller()
      const { reading, reply, answerId } = await chat.begin(here)
      reading.leave()
      const resumed = await there.follow(answerId, reading.lastEventId)
      const stopped = { status: 200, body: { status: 'done', reason: 'cancelled', text: OPENING } }

      expect(await there.send('POST', `/v1/answers/${answerId}/stop`)).toMatchObject(stopped)
      expect(await here.send('POST', `/v1/answers/${answerId}/stop`)).toMatchObject(stopped)
      expect((await resumed.closed).types).toEqual(['usage', 'done'])
      await expect.poll(() => reply.response.destroyed).toBe(true)
    })

    test.concurrent("a stop on one cancels the other's tool call", async ({ expect }) => {
      const { here, there, chat, mcp } = await newCaller()
      const { reading, reply, answerId } = await chat.begin(here)
      reply.calls(['shop__wait', {}]).finish('tool_calls')
      const call = await waitUntil(() => mcp.calls.find(({ name }) => name === 'wait'))
      await there.send('POST', `/v1/answers/${answerId}/stop`)

      expect(toolStatuses(await reading.closed)).toEqual(['running', 'failed'])
      await expect.poll(() => call.cancelled).toBe(true)
    })

    test.concurrent("one approves the other's call", async ({ expect }) => {
      const { here, there, chat } = await newCaller()
      const { reading, reply, answerId } = await chat.begin(here)
      reply.calls(['shop__refund', {}]).finish('tool_calls')
      await reading.until(() => reading.all('tool').length > 0)
      const decide = (user, approve) =>
        user.send('POST', `/v1/answers/${answerId}/approvals`, { callId: 'call_0', approve })

      expect((await decide(there, true)).status).toBe(204)
      ;(await chat.next()).text(REST).finish()
      expect((await decide(here, false)).status).toBe(409)
      expect(toolStatuses(await reading.closed)).toEqual(['awaiting_approval', 'running', 'succeeded'])
    })

    suite(newCaller)
  })
}

describePair('two instances that lose every notice', { deaf: true })

describePair('two instances', { deaf: false }, (newCaller) => {
  test.concurrent('stopOnDisconnect waits for the last reader of either', async ({ expect }) => {
    const { here, there, chat, stack } = await newCaller()
    const { reading, reply, answerId } = await chat.begin(here, { stopOnDisconnect: true })
    const countReaders = async () => (await stack.query(`select from readers where answer_id = '${answerId}'`)).length
    const last = await there.follow(answerId)
    await expect.poll(countReaders).toBe(2)
    reading.leave()
    await expect.poll(countReaders).toBe(1)
    reply.text(REST)
    await last.until(REST)
    last.leave()

    await expect.poll(() => here.get(`/v1/answers/${answerId}`)).toMatchObject({ reason: 'cancelled' })
  })

  test('a stopOnDisconnect reader gets its headers only once it is recorded', async ({ expect }) => {
    const { here, there, chat, stack } = await newCaller()
    const { reading, reply, answerId } = await chat.begin(here, { stopOnDisconnect: true })
    const lock = await holdLock(stack.databaseUrl, 'lock table readers')
    let hasHeaders = false
    const following = there.follow(answerId).finally(() => {
      hasHeaders = true
    })
    await lock.awaitWaiters()
    await there.get('/v1/models')
    const hadHeaders = hasHeaders
    await lock.release()
    const last = await following
    reading.leave()
    reply.text(REST).finish()

    expect(hadHeaders).toBe(false)
    expect(await last.closed).toMatchObject({ text: OPENING + REST, ending: { reason: 'stop' } })
  })

  test.concurrent('a question sent to both at once is asked once', async ({ expect }) => {
    const { here, there, chat } = await newCaller()
    const key = { 'idempotency-key': 'once' }
    const readings = await Promise.all([here, there, here, there].map((user) => user.open(chat.message, key)))
    ;(await chat.next()).text(REST).finish()

    for (const reading of readings) expect(await reading.closed).toMatchObject({ ids: readings[0].ids, text: REST })
    expect((await there.get('/v1/sessions')).sessions).toHaveLength(1)
    expect(chat.unanswered).toEqual([])
  })

  test.concurrent('limits count the questions of both', async ({ expect }) => {
    const { here, there, chat } = await newCaller()
    const ask = (user) => user.open(chat.message).catch((error) => error.message)
    for (const code of ['too_many_answers', 'rate_limited']) {
      const outcomes = await Promise.all([here, there, here, there].map(ask))
      const refusals = outcomes.filter((outcome) => typeof outcome === 'string')
      expect(refusals).toEqual([expect.stringContaining(code), expect.stringContaining(code)])
      for (const _ of refusals) (await chat.next()).text(REST).finish()
      await Promise.all(outcomes.map((outcome) => outcome.closed))
    }
  })

  test.concurrent('a session takes no question while the other answers in it', async ({ expect }) => {
    const { here, there, chat } = await newCaller()
    const { reply, sessionId, answerId } = await chat.begin(here)
    const refused = await there.send('POST', '/v1/chat', { message: 'And?', sessionId })
    reply.finish()

    expect(refused).toMatchObject({ status: 409, body: { code: 'answer_in_progress', answerId } })
    expect((await readWhole(there, answerId)).text).toBe(OPENING)
  })

  test("one's change stream tells of the other's answers", async ({ expect }) => {
    const { here, there, chat } = await newCaller()
    const changes = await there.stream('GET', '/v1/events')
    const { reply, reading } = await chat.begin(here)
    reply.finish()
    await changes.until(() => changes.all('answer').length === 2)

    expect(changes.all('answer')).toEqual(['running', 'done'].map((status) => ({ ...reading.ids, status })))
    changes.leave()
  })

  test("one's change stream is cut when the other could not send a notice", async ({ expect }) => {
    const { here, there, chat, stack } = await newCaller()
    const { reply, reading, sessionId } = await chat.begin(here)
    reply.finish()
    await reading.closed
    const changes = await there.stream('GET', '/v1/events')
    // This takes the place of the function that notices are sent with, and fails once.
    await stack.query(`
      create sequence sendings;
      create function public.unnest(payloads text[]) returns setof text language sql as
        'select payload from pg_catalog.unnest(payloads) as payload where 1 / (nextval(''sendings'') - 1) >= 0'`)
    await here.send('PATCH', `/v1/sessions/${sessionId}`, { title: 'Mills' })

    expect((await changes.closed).aborted).toBe(true)
  })
})

describePostgres('instances that start together', () => {
  test('migrate once', async ({ expect }) => {
    const env = { DATABASE_URL: await createDatabase(inject('postgresUrl')) }
    const starts = await Promise.allSettled([1, 2, 3].map(() => startApi({ env })))
    onTestFinished(() => Promise.all(starts.map((start) => start.value?.close())))

    expect(starts.map((start) => start.reason)).toEqual([undefined, undefined, undefined])
    expect(await query(env.DATABASE_URL, 'select version from schema_version')).toEqual([
      { version: 1 },
      { version: 2 },
    ])
  })
})

describeSqlite('a second process on a SQLite folder', (start) => {
  test('is refused, and the first goes on', async ({ expect }) => {
    const stack = await start()

    await expect(stack.addApi()).rejects.toThrow(/exited with 1: MILLRACE_DATA_DIR: another process is using/)
    expect((await (await stack.user()).ask('Hi')).text).toBe('Hello')
  })
})
