import { Client } from '@millrace/protocol/client'
import { ChatStore, memoryStorage } from '@millrace/protocol/store'
import * as fc from 'fast-check'
import { beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest'
import { inTurn, lastPrompt } from '../support/held-reply.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { startStack } from '../support/stack.ts'
import { signToken } from '../support/tokens.ts'
import { startLink } from '../web/link.ts'

let stack
let link
let token
let storage
/** The same person on another device, whose network is sound. */
let other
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
  token = await signToken()
  storage = memoryStorage()
  other = new Client({ url: stack.url, token })
  let count = 0
  stack.provider.script = (reply) => reply.text(`Answer ${++count}`).finish()
})

/** Opens a store, as a page load does. */
function load(options) {
  const store = new ChatStore({ url: link.url, token, storage, patienceMs: 60, retries: 0, ...options })
  onTestFinished(() => store.close())
  return { store, chat: store.conversation.value }
}

function reload({ store }) {
  store.close()
  return load({ chatId: store.conversation.value.id.value })
}

const until = (condition) => expect.poll(condition).toBeTruthy()
const shown = (chat) => chat.turns.value.flatMap(({ question, answer }) => [question.message, answer.text])
const settled = (chat) => until(() => !chat.busy.value && !chat.isLoading.value)
const stored = async () => {
  const sessions = await Array.fromAsync(other.sessions(), ({ sessionId }) => other.getSession(sessionId))
  return sessions.map(({ questions }) => questions.map(({ message }) => message))
}

async function ask(chat, message) {
  chat.send(message)
  await settled(chat)
}

async function askAndHold(chat, message) {
  const { promise, resolve } = Promise.withResolvers()
  const { script } = stack.provider
  stack.provider.script = resolve
  chat.send(message)
  const reply = (await promise).text('So far')
  stack.provider.script = script
  await until(() => chat.live.value?.text)
  return reply
}

test('questions wait their turn, each after the answer before it, though their chat is left and the page reloaded', async () => {
  const page = load()
  const reply = await askAndHold(page.chat, 'One')
  page.chat.send('Two')
  page.chat.send('Never mind')
  page.chat.withdraw(page.chat.outgoing.value[1])
  expect(page.chat.draft.value.message).toBe('Never mind')
  page.chat.send('Three')
  expect(page.chat.outgoing.value.map(({ status }) => status)).toEqual(['waiting', 'waiting'])
  page.store.open()
  reload(page)
  reply.finish()
  await expect.poll(() => lastPrompt(stack)).toEqual(['One', 'So far', 'Two', 'Answer 1', 'Three'])
})

test('a question and its file outlast a dead network and a reload, and stay out of other chats', async () => {
  link.cut()
  const page = load()
  await page.chat.attach([new File(['The code is 4711'], 'notes.txt')])
  page.chat.send('Read this')
  page.chat.type('And then')
  await until(() => page.chat.outgoing.value[0].status === 'retrying')
  expect(page.store.open().draft.value).toEqual({ message: '', files: [] })
  page.store.open(page.store.unsentChats.value[0].chatId)

  const { chat, store } = reload(page)
  link.heal()
  await settled(chat)
  expect(shown(chat)).toEqual(['Read this', 'Answer 1'])
  expect(lastPrompt(stack)[0]).toContain('The code is 4711')
  expect([chat.draft.value.message, store.unsentChats.value, storage.outbox.keys()]).toEqual(['And then', [], []])
})

test('whenever the link breaks, the page reloads or a second window opens, each question is asked once, in order', async () => {
  const step = fc.tuple(fc.constantFrom('send', 'send', 'cut', 'heal', 'reload', 'window'), fc.nat(15))
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 12 }), async (steps) => {
      token = await signToken()
      storage = memoryStorage()
      other = new Client({ url: stack.url, token })
      const { sessionId } = await other.ask('Start').finished()
      const sent = ['Start']
      const windows = []
      let page = load({ chatId: sessionId })
      for (const [action, pause] of steps) {
        if (action === 'send') page.chat.send(sent[sent.push(`Question ${sent.length}`) - 1])
        else if (action === 'reload') page = reload(page)
        else if (action === 'window') windows.push(load({ chatId: sessionId }))
        else link[action]()
        await new Promise((resolve) => setTimeout(resolve, pause))
      }
      link.heal()
      await until(() => storage.outbox.keys().length === 0)
      expect(await stored()).toEqual([sent])
      for (const { store } of [page, ...windows]) store.close()
    }),
    { numRuns: 5 },
  )
})

test('a question follows the one before it into its session, though a window that never saw it sends that one', async () => {
  const asking = load({ fetch: () => Promise.reject(new TypeError('fetch failed')) })
  link.cut()
  asking.chat.send('One')
  load()
  asking.chat.send('Two')
  link.heal()
  await expect.poll(stored).toEqual([['One', 'Two']])
  await until(() => asking.store.unsentChats.value.length === 0)
})

test('a window whose reply comes late does not move later questions back to an earlier answer', async () => {
  const [late, held] = [Promise.withResolvers(), Promise.withResolvers()]
  const slowly = (url, init) => fetch(url, init).then((reply) => (init.body ? late.promise.then(() => reply) : reply))
  const asking = load({ fetch: slowly })
  const { script } = stack.provider
  stack.provider.script = inTurn(script, held.resolve, script)
  for (const message of ['One', 'Two', 'Three']) asking.chat.send(message)
  const second = load()
  await until(() => storage.outbox.keys().length === 1)
  second.store.close()
  late.resolve()
  await until(() => asking.chat.turns.value.length > 0)
  ;(await held.promise).text('Slowly').finish()
  await expect.poll(() => lastPrompt(stack)).toEqual(['One', 'Answer 1', 'Two', 'Slowly', 'Three'])
})

test('a question that is taken back and sent again goes to the model that is chosen then', async () => {
  const { store, chat } = load()
  await until(() => chat.model.value)
  link.cut()
  chat.send('Secret')
  await until(() => chat.outgoing.value[0].status === 'retrying')
  chat.withdraw(chat.outgoing.value[0])
  chat.chooseModel('private')
  link.heal()
  await ask(chat)
  expect(chat.turns.value[0].answer.model).toBe('private')
  expect(store.open().model.value).toBe('private')
})

test('a question that has waited for hours is given back, not sent', async () => {
  link.cut()
  const page = load()
  page.chat.send('Yesterday')
  page.store.close()
  const [key] = storage.outbox.keys()
  storage.outbox.set(key, JSON.stringify({ ...JSON.parse(storage.outbox.get(key)), queuedAt: Date.now() - 86_400_000 }))
  link.heal()
  expect(reload(page).chat.draft.value).toMatchObject({ message: 'Yesterday', problem: expect.any(String) })
})

test("a refusal gives the question back to its own chat, in the user's words and time", async () => {
  const { store, chat } = load({ token: await signToken({ tenant: 'poor' }) })
  chat.send('Too dear')
  await until(() => chat.draft.value.problem)
  const midnight = new Date(new Date().setUTCHours(24, 0, 0, 0)).toLocaleString(undefined, {
    dateStyle: 'medium',
    timeStyle: 'short',
  })
  expect(chat.draft.value).toMatchObject({
    message: 'Too dear',
    problem: `Your daily budget has too little left. Try again after ${midnight}.`,
  })
  expect([chat.isBlank.value, store.unsentChats.value]).toEqual([true, []])
})

test("a question that is sent before its chat is read goes to that chat's model", async () => {
  const { sessionId } = await other.ask({ message: 'Secret', model: 'private' }).finished()
  await ask(load({ chatId: sessionId }).chat, 'More')
  expect(stack.provider.requests.at(-1).body.model).toBe('private')
})

test('a follow-up lands on the branch that is shown, whatever the link or another device does', async () => {
  const { chat } = load()
  await ask(chat, 'One')
  const [{ answer: first }] = chat.turns.value
  chat.regenerate(chat.turns.value[0])
  await settled(chat)
  const [{ answer: second }] = chat.turns.value

  chat.type('Two')
  await other.updateSession(chat.id.value, { currentAnswerId: first.answerId })
  await until(() => chat.session.value.currentAnswerId === first.answerId)
  await ask(chat)
  expect(lastPrompt(stack)).toEqual(['One', 'Answer 2', 'Two'])

  link.cut()
  chat.showVersion([first.answerId])
  expect(shown(chat)).toEqual(['One', 'Answer 1'])
  chat.send('Three')
  link.heal()
  await settled(chat)
  expect(lastPrompt(stack)).toEqual(['One', 'Answer 1', 'Three'])

  await other.updateSession(chat.id.value, { currentAnswerId: second.answerId })
  await expect.poll(() => shown(chat)).toEqual(['One', 'Answer 2', 'Two', 'Answer 3'])
})

test('a stop gets through once the link is back, also after a reload', async () => {
  const page = load()
  await askAndHold(page.chat, 'Go on')
  link.cut()
  page.chat.stop()
  await until(() => page.store.connection.status.value === 'reconnecting')
  expect(page.chat.stopping.value).toBe(true)
  const { chat } = reload(page)
  await until(() => chat.loadProblem.value)
  link.heal()
  await settled(chat)
  expect(chat.turns.value[0].answer).toMatchObject({ text: 'So far', reason: 'cancelled' })
})

test('notices a silent link, and replaces a connection that has died', async () => {
  const { store, chat } = load()
  const reply = await askAndHold(chat, 'Go on')
  link.silence()
  await until(() => store.connection.status.value === 'slow')
  link.heal()
  reply.text(',')
  await until(() => chat.live.value.text === 'So far,' && store.connection.status.value === 'open')

  // Only the answer's own stream stays silent, as when a router has forgotten it.
  store.close()
  let streams = 0
  const deaf = load({
    chatId: chat.id.value,
    fetch: (url, init) =>
      /answers.*events/.test(url) && streams++ === 0
        ? Promise.resolve(new Response(new ReadableStream(), { headers: { 'content-type': 'text/event-stream' } }))
        : fetch(url, init),
  }).chat
  await until(() => deaf.live.value?.text === 'So far,')
  reply.text(' so good')
  await until(() => deaf.live.value.text === 'So far, so good')
  reply.finish()
})

test('a notice that the server was not reached goes when it is, and a failed search shows no list', async () => {
  const { store, chat } = load()
  await ask(chat, 'Is the café open?')
  await until(() => store.list.sessions.value?.length)
  link.cut()
  expect(await store.attempt(chat.rate(chat.turns.value[0].answer, { rating: 'up' }))).toBe(false)
  expect(store.problems.notice.value.message).toBe('The server could not be reached.')
  store.list.search('"open café"?')
  await until(() => store.list.problem.value)
  expect(store.list.sessions.value).toBeUndefined()
  link.heal()
  await until(() => !store.problems.notice.value && store.list.sessions.value?.length === 1)
})

test('an approval that waits in another chat is noticed, and decided there', async () => {
  stack.provider.script = inTurn(
    (reply) => reply.calls(['shop__refund', {}, 'pay']).finish('tool_calls'),
    (reply) => reply.text('Done').finish(),
  )
  const stream = other.ask('Refund it')
  for await (const { type } of stream) if (type === 'tool') break
  const { sessionId, answerId } = stream.answer
  const { store } = load()
  await until(() => store.activity.sessions.value.get(sessionId) === 'awaiting_approval')
  const chat = store.open(sessionId)
  await chat.decide(answerId, 'pay', true)
  await expect.poll(() => shown(chat)).toEqual(['Refund it', 'Done'])
  await until(() => store.activity.sessions.value.size === 0)
})

test('the open chat loses its mark, though its ending was never announced', async () => {
  const { sessionId, answerId } = await other.ask('One').finished()
  const { store, chat } = load({ chatId: sessionId })
  await settled(chat)
  store.activity.note(sessionId, answerId, 'running')
  await until(() => store.activity.sessions.value.size === 0)
})

test('what is typed in a chat is erased with it, but kept where another device deletes the chat', async () => {
  const { store, chat } = load()
  await ask(chat, 'One')
  chat.type('Private')
  await store.delete(chat.id.value)
  expect(storage.drafts.keys()).toEqual([])

  const next = store.conversation.value
  await ask(next, 'Two')
  next.type('Still mine')
  await other.deleteSession(next.id.value)
  await until(() => store.conversation.value.isBlank.value)
  expect(store.conversation.value.draft.value.message).toBe('Still mine')
})

test('a block ends what runs and gives back what waits, and the store goes on once it is lifted', async () => {
  const { admin } = new Client({ url: stack.url, token: await signToken({ scope: 'admin' }) })
  const { store, chat } = load({ token: await signToken({ sub: 'blocked' }) })
  await askAndHold(chat, 'One')
  chat.send('Two')
  await admin.setBlocked('blocked', true)
  await until(() => store.problems.blocked.value && !chat.busy.value)
  expect(chat.turns.value[0].answer).toMatchObject({ text: 'So far', reason: 'cancelled' })
  expect([chat.draft.value.message, store.activity.sessions.value.size]).toEqual(['Two', 0])
  await admin.setBlocked('blocked', false)
  await until(() => !store.problems.notice.value)
  await ask(chat)
  expect(shown(chat)).toEqual(['One', 'So far', 'Two', 'Answer 1'])
})

test('with no room in storage it says so, and still sends', async () => {
  storage.outbox.set = () => {
    throw new Error('The quota has been exceeded.')
  }
  const { store, chat } = load()
  await ask(chat, 'Hi')
  expect(shown(chat)).toEqual(['Hi', 'Answer 1'])
  expect(store.problems.notice.value.message).toContain('no room')
})

test('when the sign-in runs out it stops, and the next store sends what was left', async () => {
  const page = load({ token: await signToken({ exp: 1 }) })
  page.chat.send('Hi')
  await until(() => page.store.problems.signedOut.value)
  expect(page.store.closed.aborted).toBe(true)
  const { chat } = reload(page)
  await settled(chat)
  expect(shown(chat)).toEqual(['Hi', 'Answer 1'])
})
