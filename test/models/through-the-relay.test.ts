import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { startStack } from '../support/stack.ts'
import { eventsOf, send } from './anthropic.ts'
import { endingOf, streams } from './support.ts'

const documents = makeFolder({ 'refunds.md': '# Refunds\n\nRefunds take thirty days.' })
let stack = null
let user = null

beforeAll(async () => {
  stack = await startStack({
    env: { MILLRACE_KNOWLEDGE_DIR: documents.path },
    config: ({ url }) => ({
      providers: { first: { url }, second: { url } },
      models: {
        chat: { provider: 'first' },
        responses: { provider: 'first', api: 'responses' },
        messages: { provider: 'first', api: 'messages' },
        other: { provider: 'second', model: 'chat' },
      },
    }),
  })
})

beforeEach(async () => {
  user = await stack.user()
})

afterAll(async () => {
  await stack?.close()
  documents.close()
})

/** The provider gives these replies in turn. Resolves with the answer and the request bodies that it caused. */
async function ask(body, ...replies) {
  const { provider } = stack
  const earlier = provider.requests.length
  provider.script = (reply) => replies.shift()(reply)
  const answer = await user.ask(body)
  return { answer, sent: provider.requests.slice(earlier).map((request) => request.body) }
}

const emptyReplies = {
  messages: (reply) => send(reply, eventsOf({}, [], { usage: { input_tokens: 1, output_tokens: 1 } })).end(),
  chat: (reply) => reply.finish('stop', [1, 1]),
  responses: (reply) =>
    reply.frame({ type: 'response.completed', response: { usage: { input_tokens: 1, output_tokens: 1 } } }).end(),
}

describe('through relay and API', () => {
  test.for(streams)('$file gives its expected result', async ({ api, bytes, expected }) => {
    const { answer, sent } = await ask(
      { message: 'Hi', model: api },
      (reply) => reply.raw(bytes).end(),
      emptyReplies[api],
    )
    const isRetried = endingOf(expected) === 'provider_error'
    const laterCalls = expected.toolCalls.length > 0 || isRetried ? 1 : 0
    const calls = answer.all('tool').filter((update) => update.arguments !== undefined)

    expect(sent).toHaveLength(1 + laterCalls)
    expect(answer.text).toBe(expected.text + expected.refusal)
    expect(answer.all('reasoning').reduce((joined, { text }) => joined + text, '')).toBe(expected.reasoning)
    expect(answer.all('citation').map(({ url }) => url)).toEqual(expected.citationUrls)
    expect(calls.map((call) => [call.callId, call.name, call.arguments])).toEqual(
      expected.toolCalls.map((call) => [call.id, call.name, JSON.parse(call.arguments || '{}')]),
    )
    expect(answer.ending.code ?? answer.ending.reason).toBe(isRetried ? 'stop' : endingOf(expected))
    expect(answer.usage.estimated).toBe(expected.inputTokens === null)
    if (expected.inputTokens === null) return
    expect(answer.usage).toMatchObject({
      inputTokens: expected.inputTokens + laterCalls,
      outputTokens: expected.outputTokens + laterCalls,
    })
  })
})

test('an echo goes round a tool loop and into later turns, but never to a client or another provider', async () => {
  const detail = { type: 'reasoning.encrypted', data: 'sealed-thought' }
  const extra = { google: { thought_signature: 'sealed-signature' } }
  const call = {
    id: 'a',
    function: { name: 'search_documents', arguments: '{"query":"refunds"}' },
    extra_content: extra,
  }
  const search = (reply) =>
    reply.delta({ reasoning_content: 'Look it up', reasoning_details: [detail], tool_calls: [call] }).finish()
  const conclude = (reply) => reply.text('Thirty days [1].').finish()
  const echoed = { reasoning_content: 'Look it up', reasoning_details: [detail], tool_calls: [call] }
  const firstReply = ({ messages }) => messages.find(({ role }) => role === 'assistant')

  const { answer, sent } = await ask({ message: 'Refunds?' }, search, conclude)
  const { sessionId } = answer.ids
  const later = await ask({ message: 'Sure?', sessionId }, conclude)
  const elsewhere = await ask({ message: 'Really?', sessionId, model: 'other' }, conclude)
  const history = await user.get(`/v1/sessions/${sessionId}`)

  expect(firstReply(sent[1])).toMatchObject(echoed)
  expect(firstReply(later.sent[0])).toMatchObject(echoed)
  expect(firstReply(elsewhere.sent[0]).tool_calls).toHaveLength(1)
  expect(JSON.stringify(elsewhere.sent)).not.toMatch(/sealed|Look it up/)
  expect(JSON.stringify(history)).toContain('Thirty days')
  expect(answer.raw + JSON.stringify(history)).not.toContain('sealed')
})

test('encrypted reasoning goes round a tool loop through Responses', async () => {
  const output = [
    { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'sealed' },
    { type: 'message', id: 'msg_1', phase: 'commentary', content: [{ type: 'output_text', text: 'Looking.' }] },
    { type: 'function_call', id: 'fc_1', call_id: 'a', name: 'search_documents', arguments: '{"query":"refunds"}' },
  ]
  const search = (reply) => reply.frame({ type: 'response.completed', response: { output } }).end()
  const { answer, sent } = await ask({ message: 'Refunds?', model: 'responses' }, search, emptyReplies.responses)

  expect(sent[1].input.slice(-4)).toEqual([
    ...output,
    { type: 'function_call_output', call_id: 'a', output: expect.stringContaining('thirty days') },
  ])
  expect(answer.raw).not.toContain('sealed')
})
