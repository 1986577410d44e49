import { randomUUID } from 'node:crypto'
import { afterAll, beforeAll, beforeEach } from 'vitest'
import { startMcp } from '../support/mock-mcp.ts'

export const PNG = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex').toString('base64')

/** A promise that a test resolves with `open()`. */
export function gate() {
  const { promise, resolve } = Promise.withResolvers()
  return Object.assign(promise, { open: resolve })
}

/**
 * A stack behind the relay, with a shop whose `lookup` runs unasked and whose `refund` needs approval. Each test gets
 * a new caller, and a model that answers `Re: <question>` until `script(...replies)` gives it one reply for each call.
 */
export function useShop(start, config = {}) {
  const shop = {
    script(...replies) {
      shop.stack.provider.script = (reply, body) => (replies.shift() ?? echo)(reply, body)
    },
    /** The last prompt, as `role: text` lines, without the date. */
    prompt: () =>
      shop.requests
        .at(-1)
        .body.messages.map(({ role, content }) => `${role}: ${content}`.replace(/(\n\n)?Today is .*\.$/, ''))
        .filter((line) => line !== 'system: '),
  }
  beforeAll(async () => {
    const link = { type: 'resource_link', uri: 'https://shop.example/orders/7', name: 'Order 7' }
    shop.mcp = await startMcp({
      lookup: {
        readOnly: true,
        async run() {
          await shop.lookupMayEnd
          return { content: [{ type: 'text', text: 'shipped' }, link] }
        },
      },
      refund: { run: ({ order }) => `refunded ${order}` },
    })
    shop.stack = await start({ relay: {}, config: { mcpServers: { shop: { url: shop.mcp.url } }, ...config } })
    shop.requests = shop.stack.provider.requests
  })
  beforeEach(async () => {
    shop.user = await shop.stack.user({ sub: randomUUID() })
    shop.requests.length = 0
    shop.mcp.calls.length = 0
    shop.lookupMayEnd = undefined
    shop.script()
  })
  afterAll(() => shop.mcp.close())
  return shop
}

const echo = (reply, { messages }) => reply.text('Re: ', String(messages.at(-1).content)).finish()

export const says = (text) => (reply) => reply.text(...text.split(/(?= )/)).finish()
export const calls =
  (text, ...list) =>
  (reply) =>
    reply
      .text(text)
      .calls(...list)
      .finish('tool_calls')
export const hangsAfter = (text) => (reply) => reply.text(text)
export const holds = (first, until, rest) => async (reply) => {
  reply.text(first)
  await until
  reply.text(rest).finish()
}
export const fails = (reply) =>
  reply
    .text('Half')
    .frame({ error: { code: 'insufficient_quota', message: 'no credit' } })
    .end()
