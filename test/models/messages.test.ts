import { describe, expect, test } from 'vitest'
import { errorEvent, eventsOf, send, strictly } from './anthropic.ts'
import { hear, modelsFrom, question, startModel, weatherTool } from './support.ts'

const user = (text) => ({ role: 'user', text })
const call = ['toolu_01', 'weather', '{"id":12345678901234567890}']
const cached = { cache_control: { type: 'ephemeral' } }

async function startClaude(name, blocks = [{ text: 'Hello' }], options = undefined) {
  const script = strictly((reply, body) => send(reply, eventsOf(body, blocks, options)).end())
  return startModel(script, { MILLRACE_MODEL: name, MILLRACE_MODEL_API: 'messages' })
}

async function sentTo(name, request) {
  const { provider, model } = await startClaude(name)
  expect(await hear(model, { ...question, ...request })).toMatchObject({ finish: 'stop' })
  return provider.requests[0]
}

/** The messages that a reply and its tool's result become. */
const roundOf = ({ text, calls, providerState }) => [
  JSON.parse(JSON.stringify({ role: 'assistant', text, calls, providerState })),
  { role: 'tool', callId: calls[0].id, name: 'weather', text: 'Sunny' },
]

describe('a request', () => {
  test('marks what can be cached, carries images, and has no sampling', async () => {
    const image = (base64) => ({ mediaType: 'image/png', base64 })
    const source = (data) => ({ type: 'image', source: { type: 'base64', media_type: 'image/png', data } })
    const messages = [
      ...['Be brief', 'Be kind', 'It is Monday'].map((text) => ({ role: 'system', text })),
      { role: 'user', text: 'Look', images: [image('AAAA')] },
      { role: 'assistant', text: '', calls: [{ id: 'functions.weather:0', name: 'weather', arguments: '' }] },
      { role: 'tool', callId: 'functions.weather:0', name: 'weather', text: '', images: [image('BBBB')] },
      user('Well?'),
    ]
    const sent = await sentTo('claude-opus-4-7', {
      messages,
      tools: [weatherTool],
      sampling: { temperature: 0, topP: 1 },
    })

    expect(sent).toMatchObject({
      path: '/v1/messages',
      headers: { authorization: 'Bearer test-key', 'x-api-key': 'test-key' },
    })
    expect(sent.body).toEqual({
      ...cached,
      model: 'claude-opus-4-7',
      max_tokens: 32_000,
      stream: true,
      tools: [
        {
          name: 'weather',
          description: 'The weather',
          input_schema: { type: 'object' },
          eager_input_streaming: true,
          ...cached,
        },
      ],
      tool_choice: { type: 'auto' },
      system: [
        { type: 'text', text: 'Be brief', ...cached },
        { type: 'text', text: 'Be kind' },
        { type: 'text', text: 'It is Monday', ...cached },
      ],
      messages: [
        { role: 'user', content: [source('AAAA'), { type: 'text', text: 'Look' }] },
        { role: 'assistant', content: [{ type: 'tool_use', id: 'call00000', name: 'weather', input: {} }] },
        {
          role: 'user',
          content: [
            { type: 'tool_result', tool_use_id: 'call00000', content: [source('BBBB')] },
            { type: 'text', text: 'Well?' },
          ],
        },
      ],
    })
  })

  const adaptive = { type: 'adaptive', display: 'summarized' }
  const unbound = { ...adaptive, block_binding: { prefix_mismatch_behavior: 'drop_block' } }

  test.for([
    ['claude-haiku-4-5-20251001', {}, undefined, undefined],
    ['claude-haiku-4-5', { reasoningEffort: 'low' }, { type: 'enabled', budget_tokens: 2048 }, undefined],
    ['claude-haiku-4-5', { reasoningEffort: 'high', maxOutputTokens: 1000 }, undefined, undefined],
    ['claude-opus-4-7', { reasoningEffort: 'minimal' }, adaptive, { effort: 'low' }],
    ['claude-opus-5-20260901', {}, adaptive, undefined],
    ['claude-opus-5', { reasoningEffort: 'none' }, { type: 'disabled' }, undefined],
    ['anthropic/claude-opus-5.6', { reasoningEffort: 'high' }, unbound, { effort: 'high' }],
  ])('to %s with %j thinks as that model can', async ([name, options, thinking, config]) => {
    const { body } = await sentTo(name, options)
    expect([body.thinking, body.output_config]).toEqual([thinking, config])
  })

  test("offers the branches of a tool's union side by side", async () => {
    const branch = (name) => ({ type: 'object', properties: { by: { const: name }, [name]: { type: 'string' } } })
    const parameters = { oneOf: [branch('city'), branch('zip')] }
    const { body } = await sentTo('claude-opus-5-6', { tools: [{ ...weatherTool, parameters }] })
    expect(body.tools[0].input_schema).toEqual({
      type: 'object',
      description: expect.stringContaining('oneOf'),
      properties: {
        by: { anyOf: [{ const: 'city' }, { const: 'zip' }] },
        city: { type: 'string' },
        zip: { type: 'string' },
      },
    })
  })

  test('is sent again if the default limit is too high for the model', async () => {
    const { provider, model } = await startClaude('claude-3-5-haiku')
    const answer = provider.script
    const message = 'max_tokens: 32000 > 8192, which is the maximum allowed number of output tokens'
    provider.script = (reply, body) => (body.max_tokens > 8192 ? reply.refuse(400, { message }) : answer(reply, body))
    expect((await hear(model)).text).toBe('Hello')
  })

  test("adds the operator's betas to its own", async () => {
    const { provider } = await startClaude('claude-opus-5-6')
    const providers = { gateway: { url: provider.url, api: 'messages', headers: { 'Anthropic-Beta': 'other' } } }
    const [model] = modelsFrom({}, JSON.stringify({ providers, models: { 'claude-opus-5-6': {} } }))
    expect((await hear(model)).text).toBe('Hello')
    expect(provider.requests[0].headers['anthropic-beta']).toMatch(/^thinking-binding.*, other$/)
  })
})

describe('thinking', () => {
  const blocks = [{ thinking: 'Ask it.' }, { text: 'Checking.' }, { redacted: 'c2VhbGVk' }, { thinking: '' }, { call }]
  const tools = [weatherTool]

  test('goes back unchanged and in its place', async () => {
    const { provider, model } = await startClaude('claude-opus-5-6', blocks)
    const first = await hear(model, { ...question, tools })
    expect(first).toMatchObject({
      reasoning: 'Ask it.',
      text: 'Checking.',
      calls: [{ id: 'toolu_01', arguments: call[2] }],
    })
    expect((await hear(model, { messages: [user('Hi'), ...roundOf(first)], tools })).finish).toBe('stop')
    expect(provider.requests[1].body.messages[1].content).toMatchObject([
      { type: 'thinking', thinking: 'Ask it.' },
      { type: 'text', text: 'Checking.' },
      { type: 'redacted_thinking', data: 'c2VhbGVk' },
      { type: 'thinking', thinking: '' },
      { type: 'tool_use', id: 'toolu_01' },
    ])
  })

  test.for([
    ['claude-opus-5-6', 2],
    ['an-alias', 3],
  ])('does not void a request to %s after the prompt has changed', async ([name, requests]) => {
    const { provider, model } = await startClaude(name, blocks)
    const first = await hear(model, { ...question, tools })
    expect((await hear(model, { messages: [user('Changed'), ...roundOf(first)], tools })).finish).toBe('stop')
    expect(provider.requests).toHaveLength(requests)
  })

  test('is not kept without its signature', async () => {
    const { provider, model } = await startClaude('claude-opus-5-6')
    provider.script = (reply, body) =>
      send(
        reply,
        eventsOf(body, [{ thinking: 'Hmm' }, { text: 'a' }]).filter(({ delta }) => !delta?.signature),
      ).end()
    expect(await hear(model)).toMatchObject({ reasoning: 'Hmm', text: 'a', providerState: undefined })
  })
})

describe('an ending', () => {
  test.for([
    ['stop_sequence', { finish: 'stop' }],
    ['max_tokens', { finish: 'length', calls: [] }],
    ['model_context_window_exceeded', { finish: 'length', calls: [] }],
    ['refusal', { finish: 'filtered', calls: [] }],
    ['schema_enforcement_failed', { error: { code: 'provider_error' } }],
  ])('by %s', async ([stopReason, expected]) => {
    const { model } = await startClaude('claude-opus-5-6', [{ text: 'a' }, { call }], { stopReason })
    expect(await hear(model)).toMatchObject({ text: 'a', ...expected })
  })

  test('that comes before the stop reason is a break', async () => {
    const { provider, model } = await startClaude('claude-opus-5-6')
    const events = eventsOf(question, [{ text: 'Hello' }, { call }])
    for (let length = 0; length < events.length - 1; length++) {
      provider.script = (reply) => send(reply, events.slice(0, length)).end()
      expect((await hear(model)).error.code).toBe('provider_truncated')
    }
  })

  test.for([
    [529, 'overloaded_error', 'Overloaded', 'provider_unavailable'],
    [500, 'api_error', 'Internal server error', 'provider_unavailable'],
    [429, 'rate_limit_error', 'Number of requests has exceeded your rate limit', 'provider_rate_limited'],
    [401, 'authentication_error', 'invalid x-api-key', 'provider_auth'],
    [402, 'billing_error', 'Check your payment details', 'provider_quota'],
    [400, 'invalid_request_error', 'prompt is too long: 210000 tokens > 200000 maximum', 'context_overflow'],
    [413, 'request_too_large', 'Request exceeds the maximum size', 'context_overflow'],
    [404, 'not_found_error', 'model: claude-nine', 'provider_rejected'],
  ])('in %i %s is the same as a status and as an event', async ([status, type, message, code]) => {
    const { provider, model } = await startClaude('claude-opus-5-6')
    provider.script = (reply) => reply.refuse(status, { type, message })
    expect((await hear(model)).error.code).toBe(code)
    provider.script = (reply) => send(reply, [errorEvent(type, message)]).end()
    expect((await hear(model)).error.code).toBe(code)
  })
})
