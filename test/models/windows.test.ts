import { json } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { serve } from '../support/loopback.ts'
import { startStack } from '../support/stack.ts'
import { modelsFrom } from './support.ts'

const REPLY = 'data: {"choices":[{"delta":{"content":"Hello"},"finish_reason":"stop"}]}\n\ndata: [DONE]\n\n'

/** A model server with these routes of its own. `chats` holds the requests for an answer. */
async function startServer(routes) {
  const chats = []
  const server = await serve(async (request, response) => {
    const body = request.method === 'POST' ? await json(request) : undefined
    if (request.url === '/v1/chat/completions') {
      chats.push(body)
      return response.writeHead(200, { 'content-type': 'text/event-stream' }).end(REPLY)
    }
    const reply = await routes[request.url]?.(body)
    response.writeHead(reply ? 200 : 404).end(reply ? JSON.stringify(reply) : '404 page not found')
  })
  onTestFinished(() => server.close())
  return { chats, env: { OPENAI_BASE_URL: server.url, MILLRACE_MODEL: 'qwen3' } }
}

/** As Ollama does, it lists the model only once something has loaded it. */
function ollama(entry) {
  const models = []
  return {
    '/api/ps': () => ({ models }),
    '/api/generate': ({ model }) => models.push({ name: `${model}:latest`, ...entry }) && { done_reason: 'load' },
    '/v1/models': () => ({ object: 'list', data: [{ id: 'qwen3:latest' }] }),
  }
}

const llamacpp = { '/props': () => ({ default_generation_settings: { n_ctx: 2048 } }) }
const vllm = {
  '/v1/models': () => ({
    data: [
      { id: 'other', max_model_len: 512 },
      { id: 'qwen3', max_model_len: 262_144 },
    ],
  }),
}

test.each([
  ['llama.cpp', llamacpp, undefined, 2048],
  ['vLLM', vllm, undefined, 262_144],
  ['vLLM, above what was declared', vllm, '9000', 9000],
  ['Ollama', ollama({ context_length: 32_768 }), undefined, 32_768],
  ['Ollama, below what was declared', ollama({ context_length: 4096 }), '9000', 4096],
  ['an Ollama that does not tell', ollama({}), undefined, 4096],
  ['a server with no such route', {}, undefined, 128_000],
])('the window of %s', async (_, routes, declared, expected) => {
  const { env } = await startServer(routes)
  const [model] = modelsFrom({ ...env, MILLRACE_MODEL_CONTEXT_TOKENS: declared })
  await expect
    .poll(async () => {
      await model.capacity.server.confirm(5000, new AbortController().signal)
      return model.contextTokens
    })
    .toBe(expected)
})

test("a server's models share one request, and each finds its own window in the reply", async () => {
  let requests = 0
  const { env } = await startServer({ '/v1/models': () => ++requests && vllm['/v1/models']() })
  const providers = { own: { url: env.OPENAI_BASE_URL } }
  const models = modelsFrom({}, JSON.stringify({ providers, models: { other: {}, qwen3: {} } }))
  for (const { capacity } of models) capacity.server.discover()
  await expect.poll(() => models.map((model) => model.contextTokens)).toEqual([512, 262_144])
  expect(requests).toBe(1)
})

async function startAt(routes) {
  const { env, chats } = await startServer(routes)
  const stack = await startStack({ offline: true, relay: false, env })
  onTestFinished(() => stack.close())
  return { chats, user: await stack.user() }
}

test('Ollama is never sent more than its window, even in the very first request', async () => {
  const { user, chats } = await startAt(ollama({ context_length: 4096 }))
  const refused = await user.ask('word '.repeat(5000))
  expect(refused.ending.code).toBe('context_overflow')
  expect(chats).toEqual([])

  const turn = ['user', 'assistant'].map((role) => ({ role, content: 'word '.repeat(300) }))
  const messages = [...Array(20).fill(turn).flat(), { role: 'user', content: 'And now?' }]
  await user.send('POST', '/v1/chat/completions', { model: 'qwen3', messages })
  expect(JSON.stringify(chats[0].messages).length / 4).toBeLessThan(4096)
  expect(chats[0].messages.at(-1).content).toBe('And now?')
})

test('a server that never answers those routes still answers questions', async () => {
  const never = () => new Promise(() => {})
  const { user } = await startAt({ '/props': never, '/api/ps': never, '/v1/models': never })
  expect((await user.ask('word '.repeat(5000))).text).toBe('Hello')
})
