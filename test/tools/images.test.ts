import { afterAll, beforeAll, expect, test } from 'vitest'
import { startMcp } from '../support/mock-mcp.ts'
import { startStack } from '../support/stack.ts'

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=='
const LARGE = btoa(atob(PNG).padEnd(3_600_000))
const showing = (data) => ({
  readOnly: true,
  run: () => ({ content: [{ type: 'image', mimeType: 'image/png', data }] }),
})

let mcp
let stack
beforeAll(async () => {
  mcp = await startMcp({ chart: showing(PNG), poster: showing(LARGE) })
  stack = await startStack({
    relay: false,
    config: (provider) => ({
      mcpServers: { draw: mcp.url },
      providers: { mock: { url: `${provider.url}/v1` } },
      models: { seeing: { provider: 'mock' }, blind: { provider: 'mock' } },
    }),
    script(reply, { model, messages }) {
      if (model === 'blind' && imagesIn(messages).length > 0) {
        return reply.refuse(400, { message: 'This model does not support image input' })
      }
      const { content } = messages.at(-1)
      if (!/^draw__/.test(content)) return reply.text('Done').finish()
      reply.calls(...content.split(' ').map((name) => [name, {}])).finish('tool_calls')
    },
  })
})
afterAll(() => Promise.all([stack.close(), mcp.close()]))

const imagesIn = (messages) =>
  messages.flatMap(({ content }) => content ?? []).flatMap((part) => part.image_url?.url ?? [])
const lastPrompt = () => stack.provider.requests.at(-1).body.messages

async function ask(request, user = stack.user()) {
  await expect.poll(() => stack.api.lines.join()).toContain('tool server ready')
  return (await user).ask(request)
}

test('an image in a result reaches the model, also in the next turn', async () => {
  const user = await stack.user()
  const { ids, raw } = await ask({ message: 'draw__chart', model: 'seeing' }, user)
  expect(imagesIn(lastPrompt())).toEqual([`data:image/png;base64,${PNG}`])
  expect(raw).not.toContain(PNG)
  await ask({ message: 'And its colour?', model: 'seeing', sessionId: ids.sessionId }, user)
  expect(imagesIn(lastPrompt())).toHaveLength(1)
})

test('a model that takes no images answers without it, and both it and the client are told', async () => {
  const reading = await ask({ message: 'draw__chart', model: 'blind' })
  expect(reading.text).toBe('Done')
  expect(lastPrompt().at(-1).content).toContain('you cannot see it')
  expect(reading.all('metadata').at(-1).omitted).toMatchObject([{ kind: 'images', names: ['draw__chart image 1'] }])
})

test("images past an answer's limit are left out, with a word", async () => {
  const reading = await ask({ message: Array(4).fill('draw__poster').join(' '), model: 'seeing' })
  expect(imagesIn(lastPrompt())).toHaveLength(3)
  expect(reading.all('tool').filter(({ result }) => result?.includes('no room for more'))).toHaveLength(1)
})
