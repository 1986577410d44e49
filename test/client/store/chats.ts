import { Client } from '@millrace/protocol/client'
import { expect, test } from 'vitest'
import { inTurn, lastPrompt } from '../../support/held-reply.ts'
import { signToken } from '../../support/tokens.ts'
import { ask, askAndHold, link, load, other, settled, shown, stack, storage, until } from './page.ts'

export function testChats() {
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
}
