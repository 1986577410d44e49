import { describe, expect, test } from 'vitest'
import { hear, question, startModel, weatherTool } from './support.ts'

const schema = {
  type: 'object',
  properties: { degrees: { type: 'integer', maximum: 60 }, days: { type: 'array', items: { type: 'object' } } },
  required: ['degrees'],
}
const responseFormat = { name: 'forecast', schema }
const common = { responseFormat, toolChoice: { name: 'weather' }, parallelToolCalls: false, reasoningEffort: 'high' }
const all = { ...common, stop: ['END'], seed: 7, presencePenalty: 0.5, frequencyPenalty: 0.25 }
const defaults = { toolChoice: 'auto', parallelToolCalls: true, stop: [], presencePenalty: 0, frequencyPenalty: 0 }

const start = (api, dialect) => startModel(undefined, { MILLRACE_MODEL_API: api, MILLRACE_MODEL_DIALECT: dialect })

async function bodyOf(api, dialect, request) {
  const { provider, model } = await start(api, dialect)
  await hear(model, { ...question, tools: [weatherTool], ...request })
  return provider.requests[0].body
}

describe('options reach', () => {
  test('Chat Completions', async () => {
    expect(await bodyOf('chat', 'openai', all)).toMatchObject({
      response_format: { type: 'json_schema', json_schema: responseFormat },
      tool_choice: { type: 'function', function: { name: 'weather' } },
      parallel_tool_calls: false,
      reasoning_effort: 'high',
      stop: ['END'],
      seed: 7,
      presence_penalty: 0.5,
      frequency_penalty: 0.25,
    })
    expect(await bodyOf('chat', 'mistral', { seed: 0, responseFormat: 'json', toolChoice: 'required' })).toMatchObject({
      random_seed: 0,
      response_format: { type: 'json_object' },
      tool_choice: 'required',
    })
  })

  test('Responses', async () => {
    expect(await bodyOf('responses', 'openai', common)).toMatchObject({
      text: { format: { type: 'json_schema', ...responseFormat, strict: false } },
      tool_choice: { type: 'function', name: 'weather' },
      parallel_tool_calls: false,
      reasoning: { effort: 'high' },
    })
  })

  test('Messages', async () => {
    const body = await bodyOf('messages', 'anthropic', { ...common, stop: ['END'] })
    expect(body).toMatchObject({
      tool_choice: { type: 'tool', name: 'weather', disable_parallel_tool_use: true },
      output_config: { effort: 'high', format: { type: 'json_schema' } },
      stop_sequences: ['END'],
    })
    expect(body.output_config.format.schema).toEqual({
      ...schema,
      additionalProperties: false,
      properties: {
        degrees: { type: 'integer', description: 'Must satisfy: {"maximum":60}' },
        days: { type: 'array', items: { type: 'object', additionalProperties: false } },
      },
    })
  })
})

test.for(['chat', 'responses', 'messages'])('%s is sent no default, and no choice without tools', async (api) => {
  expect(await bodyOf(api, 'generic', defaults)).toEqual(await bodyOf(api, 'generic', {}))
  const toolless = await bodyOf(api, 'generic', { tools: [], toolChoice: 'required', parallelToolCalls: false })
  expect(JSON.stringify(toolless)).not.toMatch(/tool/)
})

test('a server that ignores tool_choice is offered no tools in place of "none"', async () => {
  expect(await bodyOf('chat', 'ollama', { toolChoice: 'none' })).not.toHaveProperty('tools')
  expect(await bodyOf('chat', 'openai', { toolChoice: 'none' })).toMatchObject({ tool_choice: 'none' })
})

test.for([
  ['chat', 'openai', all, []],
  ['chat', 'ollama', all, ['toolChoice', 'parallelToolCalls']],
  ['chat', 'deepseek', { responseFormat: 'json' }, []],
  ['chat', 'deepseek', { responseFormat }, ['responseFormat']],
  ['responses', 'openai', all, ['stop', 'seed', 'presencePenalty', 'frequencyPenalty']],
  ['messages', 'anthropic', all, ['seed', 'presencePenalty', 'frequencyPenalty']],
  ['messages', 'anthropic', { responseFormat: 'json' }, ['responseFormat']],
])('%s at %s names what it cannot honour of %j, and sends nothing then', async ([api, dialect, options, names]) => {
  const { provider, model } = await start(api, dialect)
  expect([model.cannotHonour(options), model.cannotHonour(defaults)]).toEqual([names, []])
  const { error } = await hear(model, { ...question, ...options })
  expect(provider.requests).toHaveLength(names.length > 0 ? 0 : 1)
  if (names.length > 0) expect(error.message).toContain(names[0])
})

describe("images in tools' results", () => {
  const calls = ['a', 'b'].map((id) => ({ id, name: 'weather', arguments: '{}' }))
  const messages = [
    { role: 'user', text: 'Maps?', images: [{ mediaType: 'image/png', base64: 'uuuu' }] },
    { role: 'assistant', text: '', calls },
    ...calls.map(({ id }) => ({
      role: 'tool',
      callId: id,
      name: 'weather',
      text: 'A map',
      images: [{ mediaType: 'image/png', base64: id.repeat(4) }],
    })),
  ]
  const urls = (parts) =>
    parts.flatMap((part) => part.image_url?.url ?? part.image_url ?? []).map((url) => url.slice(-4))

  test.for([
    ['openai', 'uattu'],
    ['mistral', 'uattau'],
  ])('follow all the results in Chat Completions at %s', async ([dialect, roles]) => {
    const body = await bodyOf('chat', dialect, { messages })
    expect(body.messages.map(({ role }) => role[0]).join('')).toBe(roles)
    expect(urls(body.messages.at(-1).content)).toEqual(['aaaa', 'bbbb'])
  })

  test('are part of each result in Responses', async () => {
    const { input } = await bodyOf('responses', 'openai', { messages })
    expect(input.slice(-2).map(({ output }) => urls(output))).toEqual([['aaaa'], ['bbbb']])
  })
})

test('OpenRouter is asked to cache for Claude alone', async () => {
  for (const [name, expected] of [
    ['anthropic/claude-opus-5.6', { type: 'ephemeral' }],
    ['openai/gpt-5', undefined],
  ]) {
    const { provider, model } = await startModel(undefined, {
      MILLRACE_MODEL: name,
      MILLRACE_MODEL_DIALECT: 'openrouter',
    })
    await hear(model)
    expect(provider.requests[0].body.cache_control).toEqual(expected)
  }
})
