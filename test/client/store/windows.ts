import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { inTurn, lastPrompt } from '../../support/held-reply.ts'
import { link, load, newPerson, other, reload, stack, storage, stored, until } from './page.ts'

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
}
