import * as fc from 'fast-check'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { startStack } from '../support/stack.ts'
import { errorEvent, eventsOf, send, strictly } from './anthropic.ts'

const documents = makeFolder({ 'tides.md': '# Tides\n\nHigh tide is at noon.' })
let stack = null

beforeAll(async () => {
  const claude = { provider: 'anthropic', contextTokens: 2400 }
  stack = await startStack({
    relay: false,
    env: { MILLRACE_KNOWLEDGE_DIR: documents.path },
    config: ({ url }) => ({
      providers: { anthropic: { url: `${url}/v1/messages` }, other: { url } },
      models: {
        new: { ...claude, model: 'claude-opus-5-6', systemPrompt: 'Be brief.' },
        old: { ...claude, model: 'claude-haiku-4-5', reasoningEffort: 'low' },
        other: { provider: 'other' },
        priced: { ...claude, model: 'claude-sonnet-4-5', prices: { input: 3, output: 15, cachedInput: 0.3 } },
      },
      limits: { toolRounds: 2, eventLoopDelayMs: 60_000 },
    }),
  })
})

afterAll(async () => {
  await stack?.close()
  documents.close()
})

test('cost is the arithmetic of a real usage block', async () => {
  // As claude-sonnet-4-5 reported them in Pydantic AI's recording test_anthropic_cache_real_api.
  const usage = { input_tokens: 3, cache_creation_input_tokens: 418, cache_read_input_tokens: 1111, output_tokens: 33 }
  stack.provider.script = strictly((reply, body) => send(reply, eventsOf(body, [{ text: 'Hello' }], { usage })).end())
  const answer = await (await stack.user()).ask({ message: 'Hi', model: 'priced' })

  expect(answer.usage).toMatchObject({ inputTokens: 1532, cachedTokens: 1111, outputTokens: 33, estimated: false })
  expect(answer.usage.cost).toBeCloseTo((3 * 3 + 418 * 3.75 + 1111 * 0.3 + 33 * 15) / 1e6, 12)
})

const replies = fc.record({
  thought: fc.constantFrom({ thinking: 'Let me see.' }, { thinking: '' }, { redacted: 'c2VhbGVk' }),
  text: fc.constantFrom(undefined, '\n\n', 'High tide. ', 'Noon. '.repeat(150)),
  inputs: fc.array(fc.constantFrom('{"query":"tide"}', '', '{"que', '[]'), { maxLength: 2 }),
  ending: fc.constantFrom('whole', 'whole', 'whole', 'max_tokens', 'refusal', 'stopped', 'overloaded', 'cut'),
  at: fc.nat(),
})
const questions = fc.record({
  model: fc.constantFrom('new', 'new', 'old', 'old', 'other'),
  padding: fc.constantFrom(0, 3000),
  plan: fc.array(replies, { minLength: 1, maxLength: 3 }),
})

test('no prompt is refused, wherever sessions are stopped, broken, trimmed or moved between models', async () => {
  const sessions = await fc.sample(fc.array(questions, { minLength: 4, maxLength: 4 }), 25)
  const asked = new Map()
  const faults = []
  const questionIn = (body) =>
    asked.get(
      JSON.stringify(body.messages)
        .match(/Question [\d.]+/g)
        .at(-1),
    )
  const claude = strictly((reply, body) => {
    const { plan, stop } = questionIn(body)
    const { thought, text, inputs, ending, at } = plan.shift() ?? { text: 'That is all.', inputs: [], ending: 'whole' }
    const start = /<start>(.*)<\/start>/s.exec(body.messages.at(-1).content.at(-1).text ?? '')?.[1]
    const blocks = [
      ...(body.thinking ? [thought ?? { thinking: 'Done.' }] : []),
      ...(start || text ? [{ text: (start ?? '') + (text ?? '') }] : []),
      ...(body.tools ? inputs : []).map((input, index) => ({ call: [`toolu_${index}`, 'search_documents', input] })),
    ]
    const events = eventsOf(body, blocks, {
      stopReason: ['max_tokens', 'refusal'].includes(ending) ? ending : undefined,
    })
    if (!['stopped', 'overloaded', 'cut'].includes(ending)) return send(reply, events).end()
    send(reply, events.slice(0, at % (events.length - 1)))
    if (ending === 'stopped') return stop()
    send(reply, ending === 'cut' ? [] : [errorEvent('overloaded_error')]).end()
  }, faults)
  const other = (reply, body) =>
    body.tools && questionIn(body).plan.shift()
      ? reply.calls(['search_documents', { query: 'tide' }, 'functions.search:0']).finish()
      : reply.text('Noon.').finish()
  stack.provider.script = (reply, body) => (body.model === 'other' ? other : claude)(reply, body)

  const answers = []
  const converse = async (session, sessionIndex) => {
    const user = await stack.user()
    let sessionId
    for (const [index, { model, padding, plan }] of session.entries()) {
      const name = `Question ${sessionIndex}.${index}`
      const stop = async () => user.send('POST', `/v1/answers/${(await opened).ids.answerId}/stop`)
      asked.set(name, { plan: [...plan], stop })
      const opened = user.open({ message: `${name} ${'~'.repeat(padding)}`, model, sessionId })
      const answer = await (await opened).closed
      sessionId = answer.ids.sessionId
      answers.push(answer)
    }
  }
  await Promise.all(sessions.map(converse))

  expect(faults).toEqual([])
  expect(answers.map(({ ending }) => ending.code).filter((code) => /rejected|internal/.test(code))).toEqual([])
  const reached = {
    stopped: answers.some(({ ending }) => ending.reason === 'cancelled'),
    trimmed: answers.some((answer) => answer.all('metadata').some(({ droppedTurns }) => droppedTurns)),
    pickedUp: stack.provider.requests.some(({ body }) => JSON.stringify(body).includes('<start>')),
    signed: stack.provider.requests.some(({ body }) => JSON.stringify(body).includes('"signature"')),
  }
  expect(reached).toEqual({ stopped: true, trimmed: true, pickedUp: true, signed: true })
})
