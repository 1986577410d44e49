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

test.for(['', 'a'])('a request that is sent in slices has no character cut in two, after "%s"', async (start) => {
  const text = start + '😀'.repeat(150_000)
  const { body } = await sentTo('generic', { messages: [user(text)] })
  expect(body.messages[0].content === text).toBe(true)
})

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
  ])('%s is sent %s and nothing that it might refuse', async ([dialect, limitField, asksForUsage]) => {
    expect((await sentTo(dialect, { maxOutputTokens: 50 })).body).toEqual({
      model: 'mock',
      messages: [{ role: 'user', content: 'Hi' }],
      stream: true,
      [limitField]: 50,
      ...(asksForUsage && { stream_options: { include_usage: true } }),
    })
  })

  test('Gemini is told of past calls in words when it is offered no tools', async () => {
    const { body } = await sentTo('gemini', { messages: [user('Hi'), ...round('a'), user('More')] })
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
    const { text, reasoning, calls, providerState } = await hear(model)
    const results = calls.map(({ id, name }) => ({ role: 'tool', callId: id, name, text: 'Sunny' }))
    const stored = JSON.parse(JSON.stringify({ role: 'assistant', text, reasoning, calls, providerState }))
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
    expect((await echoed(thinking('reasoning'), 'groq')).own).not.toHaveProperty('reasoning_content')
  })

  test.for(['ollama', 'vllm', 'groq', 'generic'])(
    '%s gets reasoning back under the name that it used',
    async (dialect) => {
      const { own, foreign } = await echoed(thinking('reasoning'), dialect)
      expect([own.reasoning, foreign.reasoning]).toEqual(['Hmm', undefined])
    },
  )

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

describe('a parameter that the model refuses', () => {
  const sampled = { ...question, sampling: { temperature: 1, topP: 1 } }
  const unsupported = (param) => ({
    message: `Unsupported parameter: '${param}' is not supported with this model.`,
    type: 'invalid_request_error',
    param,
    code: 'unsupported_parameter',
  })

  test('is dropped if it is a sampling parameter, for calls under way and for later ones', async () => {
    const { provider, model } = await startModel((reply, body) => {
      const refused = ['temperature', 'top_p'].find((name) => name in body)
      return refused ? reply.refuse(400, unsupported(refused)) : reply.text('Hello').finish()
    })
    const outcomes = await Promise.all([hear(model, sampled), hear(model, sampled)])
    expect(outcomes.map(({ text }) => text)).toEqual(['Hello', 'Hello'])
    provider.requests.length = 0
    expect([(await hear(model, sampled)).text, provider.requests.length]).toEqual(['Hello', 1])
  })

  test('is dropped if it is the summary of the reasoning', async () => {
    const message = 'Your organization must be verified to generate reasoning summaries.'
    const { provider } = await startModel((reply, body) =>
      body.reasoning.summary
        ? reply.refuse(400, { message, param: 'reasoning.summary', code: 'unsupported_value' })
        : reply.frame({ type: 'response.completed', response: {} }).end(),
    )
    const [model] = modelsFrom(provider.env, 'models: { mock: { api: responses, reasoningEffort: low } }')
    expect((await hear(model)).finish).toBe('stop')
    expect(provider.requests[1].body.reasoning).toEqual({ effort: 'low' })
  })

  test('is named if only its value is wrong, and stays for other callers', async () => {
    const { provider, model } = await startModel((reply) => reply.refuse(400, { message: 'temperature: range: 0..1' }))
    expect((await hear(model, sampled)).error.message).toMatch(/does not accept this temperature/)
    await hear(model, sampled)
    expect(provider.requests.map(({ body }) => body.temperature)).toEqual([1, 1])
  })

  test('is named if dropping it does not help', async () => {
    const { provider, model } = await startModel((reply) => reply.refuse(400, unsupported('top_p')))
    expect((await hear(model, sampled)).error.message).toMatch(/top_p/)
    await hear(model, sampled)
    expect(provider.requests.map(({ body }) => body.top_p)).toEqual([1, undefined, 1, undefined])
  })
})

test.for([
  [{ max_tokens: 9000 }, 50, { max_tokens: 50 }],
  [{ max_tokens: 20 }, 50, { max_tokens: 20 }],
  [{ max_tokens: 9000 }, undefined, { max_tokens: 9000 }],
  [{ max_tokens: null }, 50, { max_tokens: 50 }],
  [{ max_completion_tokens: '9000' }, 50, { max_tokens: 50, max_completion_tokens: 50 }],
  [{ n_predict: -1, max_output_tokens: 9000 }, 50, { max_tokens: 50, n_predict: 50, max_output_tokens: 50 }],
])('extraBody %j cannot raise a limit of %s', async ([extraBody, maxOutputTokens, expected]) => {
  const { provider } = await startModel()
  const [model] = modelsFrom(provider.env, JSON.stringify({ models: { mock: { extraBody } } }))
  await hear(model, { ...question, maxOutputTokens })
  expect(provider.requests[0].body).toMatchObject(expected)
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
