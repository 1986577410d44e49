import { ChatStore, memoryStorage } from '@millrace/protocol/store'
import { beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { startStack } from '../support/stack.ts'
import { signToken } from '../support/tokens.ts'

let stack
let token
let storage
beforeAll(async () => {
  stack = await startStack({ relay: false })
  return () => stack.close()
})
beforeEach(async () => {
  token = await signToken()
  storage = memoryStorage()
  stack.provider.script = callThenRepeat
})

function callThenRepeat(reply, { messages }) {
  const { role, content } = messages.at(-1)
  if (role === 'tool') reply.text(content).finish()
  else reply.calls(['add_to_cart', { sku: 'A1' }]).finish('tool_calls')
}

/** Opens a store, as a page load does. */
function load(run, options) {
  const tools = () => [{ name: 'add_to_cart', description: 'Adds an item', run }]
  const store = new ChatStore({ url: stack.url, token, storage, patienceMs: 60, retries: 0, tools, ...options })
  onTestFinished(() => store.close())
  return { store, chat: store.conversation.value }
}

const until = (condition) => expect.poll(condition).toBeTruthy()
const untilCalled = (mock) => until(() => mock.mock.calls.length > 0)
const answerIn = (chat) => expect.poll(() => !chat.busy.value && chat.turns.value.at(-1)?.answer.text)
const never = () => new Promise(() => {})

test('a call runs once, though another device shows the chat, and leaves nothing of itself in storage', async () => {
  const { promise, resolve } = Promise.withResolvers()
  const [here, there] = [vi.fn(() => promise), vi.fn()]
  const { chat } = load(here)
  chat.send('Add it')
  await untilCalled(here)
  const other = load(there, { storage: memoryStorage(), chatId: chat.id.value })
  await until(() => other.chat.live.value?.tools.length)
  resolve({ items: 1 })
  await answerIn(chat).toBe('{"items":1}')
  await answerIn(other.chat).toBe('{"items":1}')
  expect(here.mock.calls).toMatchObject([[{ sku: 'A1' }, {}]])
  expect(there).not.toHaveBeenCalled()
  await expect.poll(() => storage.outbox.keys()).toEqual([expect.stringMatching(/^outcome\//)])
})

test('a call runs in the window that asked, though another sends the question', async () => {
  const lock = (name, signal, work) => navigator.locks.request(name, { signal }, work)
  const [here, there] = [vi.fn(() => 'added here'), vi.fn(() => 'added there')]
  const cutOff = (url, init) => (/chat$/.test(url) ? Promise.reject(new TypeError('fetch failed')) : fetch(url, init))
  const { chat } = load(here, { lock, fetch: cutOff })
  chat.send('Add it')
  load(there, { lock })
  await answerIn(chat).toBe('added here')
  expect(there).not.toHaveBeenCalled()
})

test('a call that is made during a reload runs after it', async () => {
  const asked = new Promise((resolve) => {
    stack.provider.script = (...request) => resolve(request)
  })
  const run = vi.fn(() => 'added')
  const { store, chat } = load(run)
  chat.send('Add it')
  await until(() => chat.live.value)
  store.close()
  const request = await asked
  stack.provider.script = callThenRepeat
  callThenRepeat(...request)
  await answerIn(load(run, { chatId: chat.id.value }).chat).toBe('added')
  expect(run).toHaveBeenCalledOnce()
})

test('a call that a reload cuts short is not run again, and the model is told so', async () => {
  const run = vi.fn(never)
  const { store, chat } = load(run)
  chat.send('Add it')
  await untilCalled(run)
  store.close()
  await answerIn(load(run, { chatId: chat.id.value }).chat).toContain('Whether it took effect is unknown')
  expect(run).toHaveBeenCalledOnce()
})

test('a result that did not get through is tried again, also after a reload, without a second run', async () => {
  const run = vi.fn(() => 'added')
  const lose = vi.fn(() => Promise.reject(new TypeError('fetch failed')))
  const { store, chat } = load(run, { fetch: (url, init) => (/tool-results/.test(url) ? lose() : fetch(url, init)) })
  chat.send('Add it')
  await until(() => lose.mock.calls.length > 1)
  store.close()
  await answerIn(load(run, { chatId: chat.id.value }).chat).toBe('added')
  expect(run).toHaveBeenCalledOnce()
})

test('a hidden page still runs calls, and the model is told what one throws', async () => {
  const run = vi.fn(() => Promise.reject(new Error('The cart is full')))
  const { store, chat } = load(run)
  store.setActive(false)
  chat.send('Add it')
  await untilCalled(run)
  store.setActive(true)
  await answerIn(chat).toContain('The cart is full')
})

test('stopping the answer aborts a call', async () => {
  const run = vi.fn(never)
  const { chat } = load(run)
  chat.send('Add it')
  await untilCalled(run)
  chat.stop()
  await until(() => run.mock.calls[0][1].signal.aborted)
})

test('an answer to a question with page context can be regenerated', async () => {
  let count = 0
  stack.provider.script = (reply) => reply.text(`Answer ${++count}`).finish()
  const { chat } = load(never, { withQuestion: () => ({ context: [{ name: 'Order', text: 'No. 7' }] }) })
  chat.send('Where is it?')
  await answerIn(chat).toBe('Answer 1')
  chat.regenerate(chat.turns.value[0])
  await answerIn(chat).toBe('Answer 2')
})
