import OpenAI from 'openai'
import { beforeAll, expect, test } from 'vitest'
import { askedStart } from '../../packages/engine/src/model/continue-instruction.ts'
import { inTurn } from '../support/held-reply.ts'
import { startStack } from '../support/stack.ts'
import { gate, holds, says } from './support.ts'

let stack
beforeAll(async () => {
  stack = await startStack({
    config: ({ url }) => ({
      providers: { mock: { url: `${url}/v1` }, claude: { url: `${url}/v1`, dialect: 'anthropic', apiKey: 'test-key' } },
      models: { cold: { provider: 'mock', temperature: 0, contextTokens: 4096 }, claude: { provider: 'claude' } },
      limits: { resumeSeconds: 0.3, questionsPerMinute: 3 },
    }),
  })
  return () => stack.close()
})

const messages = [{ role: 'user', content: 'Hi' }]
const create = (user, more) =>
  new OpenAI({ baseURL: `${stack.url}/v1`, apiKey: user.token }).chat.completions.create({ messages, ...more })
const post = async (user, path, body) => (await user.fetch('POST', path, body)).text()

test("a request's temperature of 1 outranks the operator's", async () => {
  await create(await stack.user(), { temperature: 1 })
  expect(stack.provider.requests.at(-1).body.temperature).toBe(1)
})

test('an option that the provider cannot honour is refused by its name', async () => {
  const refused = create(await stack.user(), { model: 'claude', presence_penalty: 1 })
  await expect(refused).rejects.toMatchObject({ status: 400, param: 'presence_penalty' })
})

test('store: false is never listed or exported, and is erased with its usage kept', async () => {
  const user = await stack.user()
  const { answerId } = (await create(user, { store: false })).millrace
  for (const path of ['sessions', 'sessions?unlisted=true', 'me/export']) {
    expect((await user.get(`/v1/${path}`)).sessions).toEqual([])
  }
  await expect.poll(async () => (await user.send('GET', `/v1/answers/${answerId}`)).status).toBe(404)
  expect((await user.get('/v1/usage')).day.outputTokens).toBe(5)
})

test('a follow-up that is over the rate limit leaves the running answer alone', async () => {
  const user = await stack.user()
  const ask = (id) =>
    post(user, '/v1/ai-sdk/chat', { id: 'chat', message: { id, role: 'user', parts: [{ type: 'text', text: id }] } })
  stack.provider.script = says('Hello')
  await ask('1')
  await ask('2')
  const [started, rest] = [gate(), gate()]
  stack.provider.script = (reply) => {
    started.open()
    return holds('First', rest, ' second')(reply)
  }
  const running = ask('3')
  await started
  expect(await ask('4')).toContain('rate_limited')
  rest.open()
  expect(await running).toContain('"finishReason":"stop"')
})

const long = [
  { id: '1', role: 'user', content: 'word '.repeat(3000) },
  { id: '2', role: 'assistant', content: 'word '.repeat(3000) },
  { id: '3', role: 'user', content: 'Hi' },
]
const asParts = ({ content: text, ...message }) => ({ ...message, parts: [{ type: 'text', text }] })

test.each([
  ['/v1/chat/completions', { messages: long, stream: true }, 'millrace'],
  ['/v1/ai-sdk/chat', { id: 'chat', messages: long.map(asParts) }, 'messageMetadata'],
  ['/v1/ag-ui', { threadId: 'thread', runId: 'run', messages: long }, 'metadata'],
])('%s ends by saying that the answer was picked up, and what was left out', async (path, body, member) => {
  stack.provider.script = inTurn(
    (reply) => reply.text('The mill stands').end(),
    (reply, { messages }) => says(`${askedStart(messages.at(-1).content)} by the river.`)(reply),
  )
  const last = (await post(await stack.user(), path, body)).match(/(?<=^data: )\{.*/gm).at(-1)
  expect(JSON.parse(last)[member]).toMatchObject({ continued: true, omitted: [{ kind: 'turns', count: 1 }] })
})
