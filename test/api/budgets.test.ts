import { usageReportSchema } from '@millrace/protocol'
import { beforeAll, expect, test } from 'vitest'
import { askAndHold, inTurn } from '../support/held-reply.ts'
import { describeEachStore } from '../support/stores.ts'

const limitOf = (body) => body.max_tokens ?? body.max_completion_tokens
const asJson = { accept: 'application/json' }
/** How long a question queues for a connection to PostgreSQL before it is turned away. */
const POOL_WAIT_MS = 5000

describeEachStore('limits and budgets', (start) => {
  let stack
  /** The estimated input of the question "Hi", with the system message that tells the date. */
  let estimated
  beforeAll(async () => {
    stack = await start({
      config: (provider) => ({
        providers: { mock: { url: `${provider.url}/v1` } },
        models: {
          small: { maxOutputTokens: 100, prices: { input: 1000, output: 2000, cachedInput: 100 } },
          large: { prices: { input: 1, output: 1 }, scopes: ['large'], tenants: ['acme'] },
        },
        // A crowd on a busy machine must meet its budget, and not the refusal of an overloaded server.
        limits: { questionsPerMinute: 4, runningAnswers: 2, streams: 3, eventLoopDelayMs: 60_000 },
        budgets: [
          { per: 'caller', period: 'day', tokens: 150, tenants: ['daily'] },
          { per: 'tenant', period: 'month', cost: 0.1, tenants: ['priced'] },
          { per: 'tenant', period: 'day', tokens: 3000, tenants: ['crowd'] },
          { per: 'tenant', period: 'day', tokens: 100_000, tenants: ['watched'] },
        ],
      }),
    })
    const user = await stack.user({ tenant: 'daily' })
    const { answer, reply } = await askAndHold(stack, user)
    estimated = (await user.get('/v1/usage')).budgets[0].reserved - 100
    expect(estimated).toBeLessThan(30)
    reply.text('Hello').finish()
    await answer.closed
    stack.provider.script = (next) => next.text('Hello').finish()
  })

  test('a model is offered only to its tenants and scopes', async () => {
    const names = async (claims) => (await (await stack.user(claims)).get('/v1/models')).data.map(({ id }) => id)
    expect(await names({ tenant: 'acme', scope: 'large' })).toEqual(['small', 'large'])
    expect(await names({ tenant: 'acme' })).toEqual(['small'])
    const outsider = await stack.user({ tenant: 'globex', scope: 'large' })
    expect((await outsider.send('POST', '/v1/chat', { message: 'Hi', model: 'large' })).body.code).toBe('unknown_model')
  })

  test('the rate says when it lifts, and a repeat does not count', async () => {
    const user = await stack.user()
    for (const key of ['a', 'a', 'b', 'c', 'd', 'a']) await user.ask('Hi', { 'idempotency-key': key })
    const { body, headers } = await user.send('POST', '/v1/chat', { message: 'Hi' })

    expect(body).toMatchObject({ status: 429, code: 'rate_limited', limit: { questionsPerMinute: 4 } })
    expect(Number(headers.get('retry-after'))).toBeGreaterThan(20)
    await stack.query('update callers set window_end = window_end - 60000')
    expect((await user.ask('Hi')).text).toBe('Hello')
  })

  test('running answers and open streams are capped for each caller', async () => {
    const user = await stack.user()
    const held = [await askAndHold(stack, user), await askAndHold(stack, user)]
    expect((await user.send('POST', '/v1/chat', { message: 'Hi' })).body.code).toBe('too_many_answers')
    const { answerId } = held[0].answer.ids
    await user.follow(answerId)
    expect((await user.send('GET', `/v1/answers/${answerId}/events`)).body.code).toBe('too_many_streams')

    stack.provider.script = (reply) => reply.text('Hello').finish()
    expect((await (await stack.user()).ask('Hi')).text).toBe('Hello')
    for (const { reply } of held) reply.finish()
    await expect.poll(async () => (await user.send('POST', '/v1/chat', { message: 'Hi' }, asJson)).status).toBe(200)
  })

  test.for(['resumes', 'repeats'])('%s by POST that arrive together are capped too', async (kind) => {
    const user = await stack.user()
    const key = { 'idempotency-key': 'once' }
    const { reply, answer } = await askAndHold(stack, user, 'Hi', key)
    const headers = kind === 'repeats' ? key : { 'last-event-id': answer.lastEventId }
    const post = () => user.fetch('POST', '/v1/chat', { message: 'Hi' }, headers)
    const responses = await Promise.all(Array.from({ length: 20 }, post))
    reply.finish()
    await Promise.all(responses.map((response) => response.text()))
    expect(responses.map(({ status }) => status).sort()).toEqual([200, 200, ...Array(18).fill(429)])
  })

  test('a budget reserves, clamps the output, settles, and then refuses until tomorrow', async () => {
    const user = await stack.user({ tenant: 'daily' })
    const standing = async () => usageReportSchema.parse(await user.get('/v1/usage')).budgets[0]
    const { answer, reply } = await askAndHold(stack, user)
    expect(await standing()).toMatchObject({ used: 0, reserved: estimated + 100, remaining: 50 - estimated })
    reply.text('Hello').finish('stop', [5, 75])
    await answer.closed
    expect(await standing()).toMatchObject({ used: 80, reserved: 0, remaining: 70 })

    stack.provider.script = (own, body) => own.text('Hello').finish('length', [estimated, limitOf(body)])
    expect(await user.ask('Hi')).toMatchObject({
      usage: { outputTokens: 70 - estimated },
      ending: { reason: 'length', cause: 'budget' },
    })
    const { body } = await user.send('POST', '/v1/chat', { message: 'Hi' })
    expect(body).toMatchObject({
      code: 'budget_exceeded',
      limit: { scope: 'caller', period: 'day', unit: 'tokens', limit: 150 },
      liftsAt: (await standing()).resetsAt,
    })
    expect((await user.get('/v1/sessions')).sessions).toHaveLength(2)
  })

  test('a budget that runs out between tool rounds ends the answer', async () => {
    stack.provider.script = inTurn((reply) => reply.calls(['nothing', {}]).finish('tool_calls', [100, 40]))
    const answer = await (await stack.user({ tenant: 'daily' })).ask('Hi')
    expect(answer).toMatchObject({ ending: { code: 'budget_exceeded' }, usage: { inputTokens: 100, outputTokens: 40 } })
  })

  test('cost follows the prices, and a tenant shares its budget', async () => {
    const usage = { prompt_tokens: 30, completion_tokens: 30, prompt_tokens_details: { cached_tokens: 10 } }
    stack.provider.script = (reply) => reply.text('Hello').frame({ choices: [], usage }).finish('stop', null)
    const first = await (await stack.user({ tenant: 'priced' })).ask('Hi')
    expect(first.usage).toMatchObject({ cachedTokens: 10, cost: 0.081 })

    const second = await (await stack.user({ tenant: 'priced' })).send('POST', '/v1/chat', { message: 'Hi' })
    expect(second.body).toMatchObject({ code: 'budget_exceeded', limit: { scope: 'tenant', unit: 'cost' } })
  })

  test('reasoning that a provider bills but leaves out of its output count is spent too', async () => {
    const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 65 }
    stack.provider.script = (reply) => reply.text('Hello').frame({ choices: [], usage }).finish('stop', null)
    const user = await stack.user()
    expect((await user.ask('Hi')).usage).toMatchObject({ outputTokens: 5, cost: 0.12 })
    expect((await user.get('/v1/usage')).day).toEqual({ inputTokens: 10, outputTokens: 55, cost: 0.12 })
  })

  test('an answer that ends while a budget is read is counted once', async () => {
    const replies = []
    stack.provider.script = (reply) => replies.push(reply.text('Hello'))
    const users = await Promise.all(Array.from({ length: 40 }, () => stack.user({ tenant: 'watched' })))
    const answers = Promise.all(users.map((user) => user.ask('Hi')))
    await expect.poll(() => replies.length).toBe(users.length)
    const taken = async () => {
      const [{ used, reserved }] = (await users[0].get('/v1/usage')).budgets
      return used + reserved
    }

    // Each answer spends just what it holds.
    for (const reply of replies) {
      reply.finish('length', [estimated, 100])
      expect(await Promise.all([taken(), taken(), taken()])).toEqual(Array(3).fill(users.length * (estimated + 100)))
    }
    await answers
  })

  test('200 questions at once pass a nearly spent budget by no more than the error of their estimates', async () => {
    stack.provider.script = (reply) => reply.text('Hello').finish('stop', [5, 1495])
    const watcher = await stack.user({ tenant: 'crowd' })
    await watcher.ask('Hi')
    const real = estimated + 3
    stack.provider.script = (reply, body) =>
      setTimeout(() => reply.text('Hello').finish('length', [real, limitOf(body)]), 50)
    const users = await Promise.all(Array.from({ length: 200 }, () => stack.user({ tenant: 'crowd' })))
    const askedAt = performance.now()
    const ask = async (user) => {
      const reply = await user.send('POST', '/v1/chat', { message: 'Hi' }, asJson)
      // On a starved machine, the last in the queue do not get as far as the budget.
      return reply.body.code === 'store_unavailable' && performance.now() - askedAt > POOL_WAIT_MS ? [] : reply
    }
    const replies = (await Promise.all(users.map(ask))).flat()

    const answered = replies.filter(({ body }) => body.status === 'done').length
    const [{ used, reserved }] = (await watcher.get('/v1/usage')).budgets
    expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([200, 429]))
    // Nobody is refused while there is room for the shortest answer.
    expect(used).toBeGreaterThan(3000 - estimated - 16)
    expect(used).toBeLessThanOrEqual(3000 + answered * (real - estimated))
    expect(reserved).toBe(0)
    expect(await stack.query('select answer_id from running')).toEqual([])
  })
})
