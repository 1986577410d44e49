import { expect, test } from 'vitest'
import { lastPrompt } from '../../support/held-reply.ts'
import { signToken } from '../../support/tokens.ts'
import { ask, askAndHold, link, load, reload, settled, shown, stack, storage, unsent, until } from './page.ts'

export function testOutbox() {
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
    expect([chat.draft.value.message, store.unsentChats.value, unsent()]).toEqual(['And then', [], []])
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
    storage.outbox.set(
      key,
      JSON.stringify({ ...JSON.parse(storage.outbox.get(key)), queuedAt: Date.now() - 86_400_000 }),
    )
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
}
