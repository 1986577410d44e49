import { Client } from '@millrace/protocol/client'
import { ChatStore, memoryStorage } from '@millrace/protocol/store'
import { beforeAll, beforeEach, expect, onTestFinished } from 'vitest'
import { startMcp } from '../../support/mock-mcp.ts'
import { startStack } from '../../support/stack.ts'
import { signToken } from '../../support/tokens.ts'
import { startLink } from '../../web/link.ts'

export let stack
export let link
export let token
export let storage
/** The same person on another device, whose network is sound. */
export let other

/** One stack behind a link, with a new person for each test. */
export function useStack() {
  beforeAll(async () => {
    const mcp = await startMcp({ refund: { run: () => 'refunded' } })
    stack = await startStack({
      relay: false,
      config: ({ url }) => ({
        providers: { mock: { url: `${url}/v1` } },
        models: { hosted: { provider: 'mock' }, private: { provider: 'mock' } },
        mcpServers: { shop: { url: mcp.url } },
        budgets: [{ per: 'caller', period: 'day', tokens: 5, tenants: ['poor'] }],
        admin: { scopes: ['admin'] },
        limits: { questionsPerMinute: 1000 },
      }),
    })
    link = await startLink(stack.url)
    return () => Promise.all([link.close(), stack.close(), mcp.close()])
  })
  beforeEach(async () => {
    link.heal()
    await newPerson()
    let count = 0
    stack.provider.script = (reply) => reply.text(`Answer ${++count}`).finish()
  })
}

export async function newPerson() {
  token = await signToken()
  storage = memoryStorage()
  other = new Client({ url: stack.url, token })
}

/** Opens a store, as a page load does. */
export function load(options) {
  const store = new ChatStore({ url: link.url, token, storage, patienceMs: 60, retries: 0, ...options })
  onTestFinished(() => store.close())
  return { store, chat: store.conversation.value }
}

export function reload({ store }) {
  store.close()
  return load({ chatId: store.conversation.value.id.value })
}

export const unsent = () => storage.outbox.keys().filter((key) => !key.startsWith('outcome/'))
export const until = (condition) => expect.poll(condition).toBeTruthy()
export const shown = (chat) => chat.turns.value.flatMap(({ question, answer }) => [question.message, answer.text])
export const settled = (chat) => until(() => !chat.busy.value && !chat.isLoading.value)
export const stored = async () => {
  const sessions = await Array.fromAsync(other.sessions(), ({ sessionId }) => other.getSession(sessionId))
  return sessions.map(({ questions }) => questions.map(({ message }) => message))
}

export async function ask(chat, message) {
  chat.send(message)
  await settled(chat)
}

export async function askAndHold(chat, message) {
  const { promise, resolve } = Promise.withResolvers()
  const { script } = stack.provider
  stack.provider.script = resolve
  chat.send(message)
  const reply = (await promise).text('So far')
  stack.provider.script = script
  await until(() => chat.live.value?.text)
  return reply
}
