import { memoryStorage } from '@millrace/protocol/store'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { inTurn, lastPrompt } from '../../support/held-reply.ts'
import { signToken } from '../../support/tokens.ts'
import {
  askAndHold,
  link,
  load,
  newPerson,
  other,
  reload,
  shown,
  stack,
  storage,
  stored,
  unsent,
  until,
} from './page.ts'

export function testWindows() {
  test('whenever the link breaks, the page reloads or a second window opens, each question is asked once, in order', async () => {
    const step = fc.tuple(fc.constantFrom('send', 'send', 'cut', 'heal', 'reload', 'window'), fc.nat(15))
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 12 }), async (steps) => {
        await newPerson()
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
        await until(() => unsent().length === 0)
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
    await until(() => unsent().length === 1)
    second.store.close()
    late.resolve()
    await until(() => asking.chat.turns.value.length > 0)
    ;(await held.promise).text('Slowly').finish()
    await expect.poll(() => lastPrompt(stack)).toEqual(['One', 'Answer 1', 'Two', 'Slowly', 'Three'])
  })

  /** Two windows on one chat, whose answer is running. */
  async function twoOnOneAnswer() {
    const first = load()
    const reply = await askAndHold(first.chat, 'One')
    const second = load({ chatId: first.chat.id.value })
    await until(() => second.chat.live.value)
    return { first, second, reply }
  }

  test('questions that wait in two windows follow one another, and neither becomes a version of the other', async () => {
    const { first, second, reply } = await twoOnOneAnswer()
    first.chat.send('Two')
    second.chat.send('Three')
    reply.finish()
    for (const { chat } of [first, second])
      await expect.poll(() => shown(chat)).toEqual(['One', 'So far', 'Two', 'Answer 1', 'Three', 'Answer 2'])
  })

  test('a window sends the question that a closed one left waiting in its chat', async () => {
    const { first, second, reply } = await twoOnOneAnswer()
    first.chat.send('Two')
    first.store.close()
    reply.finish()
    await expect.poll(() => shown(second.chat)).toEqual(['One', 'So far', 'Two', 'Answer 1'])
  })

  /** A window that cannot ask, and so leaves its questions to another. */
  function loadCutOff(options) {
    const flaky = (url, init) => (init.body ? Promise.reject(new TypeError('fetch failed')) : fetch(url, init))
    return load({ fetch: flaky, ...options })
  }

  test("a window shows its new chat, though another window sent that chat's only question", async () => {
    const { chat } = loadCutOff()
    chat.send('One')
    chat.type('And then')
    load()
    await expect.poll(() => shown(chat)).toEqual(['One', 'Answer 1'])
    expect(chat.draft.value.message).toBe('And then')
  })

  test('so does a page that was closed meanwhile, and what it asked next stays in that chat', async () => {
    const page = loadCutOff({ patienceMs: 60_000 })
    page.store.setActive(false)
    page.chat.send('One')
    await until(() => page.chat.outgoing.value[0].status === 'retrying')
    load()
    await until(() => unsent().length === 0)
    page.chat.send('Two')
    const { chat } = reload(page)
    await expect.poll(() => shown(chat)).toEqual(['One', 'Answer 1', 'Two', 'Answer 2'])
  })

  test('a question is not given back because the window that sent it has dropped its file', async () => {
    const [reading, sent] = [Promise.withResolvers(), Promise.withResolvers()]
    const first = loadCutOff()
    await first.chat.attach([new File(['The code is 4711'], 'notes.txt')])
    first.chat.send('Read this')
    first.store.close()
    const get = (id) => {
      reading.resolve()
      return sent.promise.then(() => storage.files.get(id))
    }
    const { chat } = load({ chatId: first.chat.id.value, storage: { ...storage, files: { ...storage.files, get } } })
    await reading.promise
    load()
    await until(() => unsent().length === 0)
    sent.resolve()
    await expect.poll(() => shown(chat)).toEqual(['Read this', 'Answer 1'])
  })

  test('a window gets its question back, with the reason, though it was refused in another', async () => {
    const poor = await signToken({ tenant: 'poor' })
    const { chat } = loadCutOff({ token: poor })
    chat.send('Too dear')
    load({ token: poor })
    await until(() => chat.isBlank.value)
    expect(chat.draft.value).toMatchObject({ message: 'Too dear', problem: expect.stringContaining('budget') })
  })

  test('so does a window that was reloaded after it asked', async () => {
    const { sessionId } = await other.ask('One').finished()
    const before = loadCutOff({ chatId: sessionId })
    before.chat.chooseModel('withdrawn')
    before.chat.send('Two')
    before.store.close()
    const drafts = memoryStorage().drafts
    const { chat } = loadCutOff({ chatId: sessionId, storage: { ...storage, drafts } })
    expect(chat.draft.value.message).toBe('')
    load()
    await until(() => !chat.busy.value)
    expect(chat.draft.value).toMatchObject({ message: 'Two', problem: expect.stringContaining('no longer offered') })
  })
}
