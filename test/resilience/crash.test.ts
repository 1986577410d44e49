import { test } from 'vitest'
import { startMcp } from '../support/mock-mcp.ts'
import { describeEachStore, describeSqlite } from '../support/stores.ts'
import { askAgain, OPENING, REST, readWhole, seams, startPlayed, toolStatuses, waitUntil } from './support.ts'

const INTERRUPTED = { text: OPENING, ending: { code: 'interrupted', retryable: true } }

async function startShop(start, onTestFinished) {
  const mcp = await startMcp({
    quick: { run: () => 'in stock', readOnly: true },
    slow: { run: () => new Promise(() => {}), readOnly: true },
    refund: { run: () => 'refunded' },
  })
  onTestFinished(() => mcp.close())
  return { mcp, ...(await startPlayed(start, { config: { mcpServers: { shop: { url: mcp.url } } } })) }
}

/** Resolves once no statement that the API had sent can still change the store. */
async function kill(stack) {
  await stack.api.close()
  const backends = "select from pg_stat_activity where datname = current_database() and application_name ~ '^millrace'"
  if (stack.databaseUrl) await waitUntil(async () => (await stack.query(backends)).length === 0)
}

describeEachStore('after kill -9', (start) => {
  test.concurrent('the answer goes on from its text, and usage covers both attempts', async ({ expect }) => {
    const { stack, user, converse } = await startPlayed(start)
    const chat = converse()
    const { reading, answerId } = await chat.begin(user)
    await stack.restartApi()
    expect(await reading.closed).toMatchObject({ aborted: true, ending: undefined })

    const reply = await chat.next()
    expect(reply.body.messages.slice(-2)).toMatchObject([{ role: 'assistant', content: OPENING }, { role: 'user' }])
    reply.text(REST).finish('stop', [1000, 100])
    const rest = await readWhole(user, answerId, reading.lastEventId)

    expect(rest.types).toEqual(['metadata', 'text', 'usage', 'done'])
    expect([seams(rest), rest.text]).toEqual([['restart'], REST])
    expect((await readWhole(user, answerId)).text).toBe(OPENING + REST)
    const { inputTokens, outputTokens, estimated } = rest.usage
    expect([inputTokens > 1000, outputTokens > 100, estimated]).toEqual([true, true, true])
    expect((await user.get('/v1/usage')).month).toMatchObject({ inputTokens, outputTokens })
  })

  test.concurrent('no call that ran, or may have, runs again', async ({ expect, onTestFinished }) => {
    const { stack, user, converse, mcp } = await startShop(start, onTestFinished)
    const chat = converse()
    const { reading, reply, answerId } = await chat.begin(user)
    reply.calls(['shop__quick', {}], ['shop__slow', {}]).finish('tool_calls')
    await waitUntil(() => toolStatuses(reading).includes('succeeded') && mcp.calls.length === 2)
    await stack.restartApi()

    const next = await chat.next()
    next.text(REST).finish()
    const results = next.body.messages.filter(({ role }) => role === 'tool').map(({ content }) => content)
    expect(results).toEqual(['in stock', expect.stringContaining('outcome is unknown')])
    expect(toolStatuses(await readWhole(user, answerId))).toEqual(['running', 'running', 'succeeded', 'failed'])
    expect(mcp.calls).toHaveLength(2)
  })

  test.concurrent('a stop that nobody was there to hear still ends the answer', async ({ expect }) => {
    const { stack, user, converse } = await startPlayed(start)
    const chat = converse()
    const { answerId } = await chat.begin(user)
    await kill(stack)
    await stack.query(`insert into inbox select answer_id, 'stop', '', '{"kind":"stop"}', 0 from running`)
    await stack.restartApi()

    expect(await readWhole(user, answerId)).toMatchObject({ text: OPENING, ending: { reason: 'cancelled' } })
    expect(chat.unanswered).toEqual([])
  })

  test.concurrent("the answer is picked up even if its instance's lease was never stored", async ({ expect }) => {
    const { stack, user, converse } = await startPlayed(start)
    const chat = converse()
    const { answerId } = await chat.begin(user)
    await kill(stack)
    await stack.query('delete from instances')
    await stack.restartApi()
    ;(await chat.next()).text(REST).finish()

    expect((await readWhole(user, answerId)).text).toBe(OPENING + REST)
  })

  test.concurrent('an answer that has been dead for minutes ends, and frees its session', async ({ expect }) => {
    const { stack, user, converse } = await startPlayed(start)
    const { answerId, sessionId } = await converse().begin(user)
    await kill(stack)
    await stack.query('update instances set expires_at = expires_at - 600000')
    await stack.restartApi()

    expect(await readWhole(user, answerId)).toMatchObject(INTERRUPTED)
    expect(await askAgain(user, converse, sessionId)).toEqual({ reason: 'stop' })
  })
})

describeSqlite('after crash upon crash', (start) => {
  test.concurrent('an answer is given up on, and a wait for approval is not', async ({ expect, onTestFinished }) => {
    const { stack, user, converse, mcp } = await startShop(start, onTestFinished)
    const [poisonous, patient] = [converse(), converse()]
    const failing = await poisonous.begin(user)
    const waiting = await patient.begin(user)
    waiting.reply.calls(['shop__refund', {}]).finish('tool_calls')
    await waiting.reading.until((reading) => reading.all('tool').length > 0)
    for (let pickUps = 0; pickUps < 3; pickUps++) {
      await stack.restartApi()
      await poisonous.next()
    }
    await stack.restartApi()

    const failed = await readWhole(user, failing.answerId)
    expect(failed).toMatchObject(INTERRUPTED)
    expect(seams(failed)).toEqual(['restart', 'restart', 'restart'])
    expect(await askAgain(user, converse, failing.sessionId)).toEqual({ reason: 'stop' })

    await user.send('POST', `/v1/answers/${waiting.answerId}/approvals`, { callId: 'call_0', approve: true })
    ;(await patient.next()).text(REST).finish()
    const approved = await readWhole(user, waiting.answerId)
    expect([approved.text, ...toolStatuses(approved)]).toEqual([
      OPENING + REST,
      'awaiting_approval',
      'running',
      'succeeded',
    ])
    expect(mcp.calls).toHaveLength(1)
  })
})
