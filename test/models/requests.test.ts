import { randomBytes } from 'node:crypto'
import * as fc from 'fast-check'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { hear, modelsFrom, question, startModel, weatherTool } from './support.ts'

const user = (text) => ({ role: 'user', text })
const round = (id, input = '{}') => [
  { role: 'assistant', text: '', calls: [{ id, name: 'weather', arguments: input }] },
  { role: 'tool', callId: id, name: 'weather', text: 'Sunny' },
]

async function sentTo(dialect, request) {
  const { provider, model } = await startModel(undefined, { MILLRACE_MODEL_DIALECT: dialect })
  expect((await hear(model, { ...question, ...request })).finish).toBe('stop')
  return provider.requests[0]
}

describe('each dialect', () => {
  test.for([
    ['generic', 'max_tokens', true],
    ['openai', 'max_completion_tokens', true],
    ['azure', 'max_completion_tokens', true],
    ['vllm', 'max_tokens', true],
    ['llamacpp', 'max_tokens', true],
    ['ollama', 'max_tokens', true],
    ['gemini', 'max_tokens', true],
    ['anthropic', 'max_tokens', true],
    ['groq', 'max_completion_tokens', true],
    ['deepseek', 'max_tokens', true],
    ['openrouter', 'max_tokens', true],
    ['mistral', 'max_tokens', false],
    ['xai', 'max_tokens', true],
    ['perplexity', 'max_tokens', false],
  ])('%s is sent %s and nothing that it might refuse', async ([dialect, limitField, asksForUsage]) => {
    expect((await sentTo(dialect, { maxOutputTokens: 50 })).body).toEqual({
      model: 'mock',
      messages: [{ role: 'user', content: 'Hi' }],
      stream: true,
      [limitField]: 50,
      ...(asksForUsage && { stream_options: { include_usage: true } }),
    })
  })

  test.for([
    ['anthropic', []],
    ['perplexity', [weatherTool]],
  ])('%s is told of past calls in words when it is offered no tools', async ([dialect, tools]) => {
    const { body } = await sentTo(dialect, { messages: [user('Hi'), ...round('a'), user('More')], tools })
    expect(body.tools).toBeUndefined()
    expect(body.messages).toEqual([
      { role: 'user', content: 'Hi' },
      { role: 'assistant', content: '(I called the tool weather with {})' },
      { role: 'user', content: expect.stringMatching(/weather.*\nSunny\n\nMore$/) },
    ])
  })

  test('any history comes out as Mistral, the strictest, demands', async () => {
    const { provider, model } = await startModel(undefined, { MILLRACE_MODEL_DIALECT: 'mistral' })
    const id = fc.constantFrom('0', 'call00001', 'abcDEF123', 'functions.weather:0', 'x'.repeat(80))
    const step = fc.oneof(
      fc.constantFrom('system', 'user', 'assistant').map((role) => [{ role, text: 'words' }]),
      fc.tuple(id, fc.constantFrom('', '{"a":1}', '{"a', '[]', 'null')).map((call) => round(...call)),
    )
    const property = fc.asyncProperty(fc.array(step), async (steps) => {
      const messages = [...steps.flat(), user('words')]
      const before = structuredClone(messages)
      await hear(model, { messages, tools: [weatherTool] })
      const sent = provider.requests.at(-1).body.messages
      const calls = sent.flatMap((message) => message.tool_calls ?? [])
      const ids = calls.map((call) => call.id)

      expect(sent.map(({ role }) => role[0]).join('')).toMatch(/^s?u((at)*au)*$/)
      expect(sent.flatMap((message) => message.tool_call_id ?? [])).toEqual([...new Set(ids)])
      expect(ids.filter((callId) => !/^[A-Za-z0-9]{9}$/.test(callId))).toEqual([])
      for (const call of calls) expect(['{}', '{"a":1}']).toContain(call.function.arguments)
      expect(JSON.stringify(sent).match(/words/g)).toEqual(JSON.stringify(messages).match(/words/g))
      expect(messages).toEqual(before)
    })
    await fc.assert(property)
  })
})

describe('echoes', () => {
  /** The assistant message that the model's own reply becomes, as sent back to it and as sent to a stranger. */
  async function echoed(script, dialect = 'generic') {
    const { provider, model } = await startModel(script, { MILLRACE_MODEL_DIALECT: dialect })
    const { text, reasoning, calls, echo } = await hear(model)
    const results = calls.map(({ id, name }) => ({ role: 'tool', callId: id, name, text: 'Sunny' }))
    const stored = JSON.parse(JSON.stringify({ role: 'assistant', text, reasoning, calls, echo }))
    const request = { messages: [user('Hi'), stored, ...results], tools: [weatherTool] }
    await hear(model, request)
    const stranger = await sentTo(dialect, request)
    return { own: provider.requests[1].body.messages[1], foreign: stranger.body.messages[1] }
  }

  const thinking = (field) => (reply) =>
    reply
      .delta({ [field]: 'Hmm' })
      .calls(['weather', {}])
      .finish('tool_calls')

  test('reasoning_content goes back to its sender alone', async () => {
    const { own, foreign } = await echoed(thinking('reasoning_content'))
    expect([own.reasoning_content, foreign.reasoning_content]).toEqual(['Hmm', undefined])
  })

  test('DeepSeek always gets reasoning_content, and Groq never', async () => {
    expect((await echoed(thinking('reasoning_content'), 'deepseek')).foreign.reasoning_content).toBe('')
    expect(Object.keys((await echoed(thinking('reasoning'), 'groq')).own)).toEqual(['role', 'content', 'tool_calls'])
  })

  test('reasoning_details go back as whole, signed blocks', async () => {
    const block = { type: 'reasoning.text', format: 'anthropic-claude-v1', index: 0 }
    const sealed = { type: 'reasoning.encrypted', data: 'c2VhbGVk', index: 0 }
    const { own, foreign } = await echoed((reply) => {
      for (const part of [{ text: 'Let me' }, { text: ' see' }, { signature: 'c2ln' }]) {
        reply.delta({ reasoning_details: [{ ...block, ...part }] })
      }
      reply.delta({ reasoning_details: [sealed] })
      reply.calls(['weather', {}]).finish('tool_calls')
    })
    expect(own.reasoning_details).toEqual([{ ...block, text: 'Let me see', signature: 'c2ln' }, sealed])
    expect(foreign.reasoning_details).toBeUndefined()
  })

  test("Gemini gets its thought signature back, and a stand-in for another model's call", async () => {
    const signed = { google: { thought_signature: 'c2ln' } }
    const call = (id) => ({ id, type: 'function', function: { name: 'weather', arguments: '{}' } })
    const script = (reply) => reply.delta({ tool_calls: [{ ...call('a'), extra_content: signed }, call('b')] }).finish()
    const { own, foreign } = await echoed(script, 'gemini')
    expect(own.tool_calls).toEqual([{ ...call('a'), extra_content: signed }, call('b')])
    expect(foreign.tool_calls[0].extra_content.google.thought_signature).toBe('skip_thought_signature_validator')
  })

  test('an id of unusual form is kept for its author alone', async () => {
    const { own, foreign } = await echoed((reply) => reply.calls(['weather', {}, 'functions.weather:0']).finish())
    expect([own.tool_calls[0].id, foreign.tool_calls[0].id]).toEqual(['functions.weather:0', 'call00000'])
  })
})

describe('images', () => {
  test('arrive whole and in order, however large', async () => {
    const images = [randomBytes(3_000_000), randomBytes(10)].map((bytes) => ({
      mediaType: 'image/png',
      base64: bytes.toString('base64'),
    }))
    const messages = images.map((image, index) => ({ role: 'user', text: index ? '語' : '', images: [image] }))
    const [text, ...parts] = (await sentTo('generic', { messages })).body.messages[0].content
    expect(text).toEqual({ type: 'text', text: '語' })
    expect(parts.map((part, i) => part.image_url.url === `data:image/png;base64,${images[i].base64}`)).toEqual([
      true,
      true,
    ])
  })

  test('cannot break out of their JSON string', async () => {
    const images = [{ mediaType: 'image/png', base64: 'AA"}}]}],"model":"other語\\' }]
    const { body } = await sentTo('generic', { messages: [{ role: 'user', text: 'Look', images }] })
    expect(body.model).toBe('mock')
  })
})

describe('headers', () => {
  test('Azure takes its key in api-key', async () => {
    const { headers } = await sentTo('azure')
    expect([headers['api-key'], headers.authorization]).toEqual(['test-key', undefined])
  })

  test('a configured provider gets its own key and headers, and nothing from OPENAI_* variables', async () => {
    const names = ['API_KEY', 'ADMIN_KEY', 'ORG_ID', 'PROJECT_ID'].map((name) => `OPENAI_${name}`)
    const ambient = {
      ...Object.fromEntries(names.map((name) => [name, 'ambient'])),
      OPENAI_CUSTOM_HEADERS: 'x-a: ambient',
    }
    for (const [name, value] of Object.entries(ambient)) vi.stubEnv(name, value)
    onTestFinished(() => vi.unstubAllEnvs())
    const { provider } = await startModel()
    const yaml = `
providers:
  keyless: { url: "${provider.url}" }
  keyed: { url: "${provider.url}/ai/?api-version=1", apiKey: own, headers: { X-Team: blue }, streamUsage: false }
models:
  a: { provider: keyless }
  b: { provider: keyed, model: big, temperature: 0, reasoningEffort: low, extraBody: { seed: 1 } }`
    for (const model of modelsFrom(ambient, yaml)) await hear(model)

    const [keyless, keyed] = provider.requests
    expect(JSON.stringify(provider.requests)).not.toContain('ambient')
    expect([keyless.path, keyless.headers.authorization]).toEqual(['/v1/chat/completions', undefined])
    expect(keyed).toMatchObject({
      path: '/ai/chat/completions?api-version=1',
      headers: { authorization: 'Bearer own', 'x-team': 'blue' },
      body: { model: 'big', temperature: 0, reasoning_effort: 'low', seed: 1 },
    })
    expect(keyed.body.stream_options).toBeUndefined()
  })
})
