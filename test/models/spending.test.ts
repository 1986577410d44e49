import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { askAndHold } from '../support/held-reply.ts'
import { startStack } from '../support/stack.ts'

let stack = null

beforeAll(async () => {
  stack = await startStack({
    relay: false,
    config: ({ url }) => ({
      providers: { first: { url }, second: { url } },
      models: {
        plain: { provider: 'first', prices: { input: 4, output: 20, cachedInput: 0.4 } },
        dear: { provider: 'first', prices: { input: 4, output: 20, cachedInput: 0.4, cacheWrite: 8 } },
        'gpt-5': { provider: 'first' },
        deployment: { provider: 'first' },
        generous: { provider: 'first', extraBody: { max_tokens: 100_000 } },
        shaky: { provider: 'second', fallbacks: ['plain'] },
      },
      budgets: [{ per: 'caller', period: 'day', tokens: 2000, tenants: ['limited'] }],
    }),
  })
})

afterAll(() => stack?.close())

const argumentsDelta = (text) => ({ tool_calls: [{ index: 0, id: 'a', function: { name: 'save', arguments: text } }] })

/** The usage of an answer that is stopped once `write` and then the text "done" have arrived. */
async function stoppedUsage(model, write = (reply) => reply) {
  const user = await stack.user()
  const { answer, reply } = await askAndHold(stack, user, { message: 'Hi', model })
  write(reply).text('done')
  await answer.until('done')
  return (await user.send('POST', `/v1/answers/${answer.ids.answerId}/stop`)).body.usage
}

async function finishedUsage(model, usage) {
  stack.provider.script = (reply) => reply.text('a').frame({ choices: [], usage }).finish('stop', null)
  return (await (await stack.user()).ask({ message: 'Hi', model })).usage
}

describe('a stop', () => {
  test('of an ordinary model costs what was written', async () => {
    expect(await stoppedUsage('plain')).toMatchObject({ outputTokens: 1, estimated: true })
  })

  test('counts the arguments of an unfinished call', async () => {
    const usage = await stoppedUsage('plain', (reply) => reply.delta(argumentsDelta('語'.repeat(8000))))
    expect(usage.outputTokens).toBe(6001)
  })

  test("counts what came after the provider's last count", async () => {
    const early = { choices: [], usage: { prompt_tokens: 77, completion_tokens: 1 } }
    const usage = await stoppedUsage('plain', (reply) => reply.frame(early).text('x'.repeat(400)))
    expect(usage).toMatchObject({ inputTokens: 77, outputTokens: 101, estimated: true })
  })

  test('counts the reasoning of a model that is known to hide it', async () => {
    expect((await stoppedUsage('gpt-5')).outputTokens).toBeGreaterThan(1000)
  })

  test('counts as much hidden reasoning as the model has been reporting', async () => {
    const details = { reasoning_tokens: 6000 }
    await finishedUsage('deployment', { prompt_tokens: 9, completion_tokens: 6001, completion_tokens_details: details })
    expect((await stoppedUsage('deployment')).outputTokens).toBe(6001)
  })
})

test.for([
  ['plain', (1000 * 4 + 2000 * 0.4 + 7000 * 5 + 100 * 20) / 1e6],
  ['dear', (1000 * 4 + 2000 * 0.4 + 7000 * 8 + 100 * 20) / 1e6],
])('%s prices cache reads and writes', async ([model, cost]) => {
  const details = { cached_tokens: 2000, cache_write_tokens: 7000 }
  const usage = await finishedUsage(model, {
    prompt_tokens: 10_000,
    completion_tokens: 100,
    prompt_tokens_details: details,
  })
  expect(usage.cost).toBeCloseTo(cost, 10)
})

test('a budget outranks the limit in extraBody', async () => {
  stack.provider.script = (reply) => reply.text('a').finish()
  await (await stack.user({ tenant: 'limited' })).ask({ message: 'Hi', model: 'generous' })
  expect(stack.provider.requests.at(-1).body.max_tokens).toBeLessThan(2000)
})

test.for([
  { type: 'invalid_request_error', code: 'tool_use_failed', status_code: 400 },
  { message: 'Something odd' },
  { type: 'server_error' },
])('the fallback answers after %j in the stream', async (error) => {
  stack.provider.script = (reply, { model }) =>
    model === 'shaky' ? reply.frame({ error }).end() : reply.text('Hello').finish()
  const answer = await (await stack.user()).ask({ message: 'Hi', model: 'shaky' })
  expect(answer).toMatchObject({ text: 'Hello', ending: { reason: 'stop' } })
  expect(stack.provider.requests.slice(-2).map(({ body }) => body.model)).toEqual(['shaky', 'plain'])
})

test('arguments and hidden reasoning are counted though the writer is killed', async () => {
  const user = await stack.user()
  const { answer, reply } = await askAndHold(stack, user, { message: 'Hi', model: 'gpt-5' })
  reply.delta(argumentsDelta('x'.repeat(24_000))).text('done')
  await answer.until('done')
  stack.provider.script = () => {}
  await stack.restartApi()
  const { usage } = (await user.send('POST', `/v1/answers/${answer.ids.answerId}/stop`)).body
  expect(usage.outputTokens).toBeGreaterThanOrEqual(7000)
})
