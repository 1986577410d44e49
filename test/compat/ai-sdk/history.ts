import { validateUIMessages } from 'ai'
import { expect, test } from 'vitest'
import { calls, PNG, says } from '../support.ts'
import { chatIn, message, PATH } from './chat.ts'

export function testHistory(shop) {
  const { open, post, history } = chatIn(shop)

  test('edits and regenerates on branches of one session', async () => {
    const chat = open()
    await chat.sendMessage({ text: 'A' })
    await chat.sendMessage({ text: 'B' })
    const firstBranch = structuredClone(chat.messages)
    await chat.regenerate()
    await chat.regenerate()
    await chat.sendMessage({ text: 'C', messageId: chat.messages[2].id })
    expect(shop.prompt()).toEqual(['user: A', 'assistant: Re: A', 'user: C'])
    chat.messages = [message(chat.messages[0].id, 'D')]
    await chat.regenerate()
    expect(shop.prompt()).toEqual(['user: D'])

    chat.messages = firstBranch
    await chat.sendMessage({ text: 'E' })
    expect(shop.prompt()).toEqual(['user: A', 'assistant: Re: A', 'user: B', 'assistant: Re: B', 'user: E'])
    const { questions } = await shop.user.get(`/v1/sessions/${chat.lastMessage.metadata.sessionId}`)
    expect(questions.map((one) => one.message + one.answers.length)).toEqual(['A1', 'B3', 'C1', 'D1', 'E1'])
  })

  test('asks a repeated request once, and prefers stored history', async () => {
    const body = { messages: [message('1', 'A')] }
    const replies = [...(await Promise.all([post(body), post(body)])), await post(body)]
    for (const reply of replies) expect(reply).toContain('"finishReason":"stop"')
    expect(shop.requests).toHaveLength(1)

    await post({ messages: [message('1', 'changed'), message('x', 'made up', 'assistant'), message('2', 'B')] })
    await post({ message: message('3', 'C') })
    expect(shop.prompt()).toEqual(['user: A', 'assistant: Re: A', 'user: B', 'assistant: Re: B', 'user: C'])
  })

  test('keeps the turns that a chat had before it came here', async () => {
    const chat = open({ messages: [message('1', 'Old'), message('2', 'Older answer', 'assistant')] })
    await chat.sendMessage({ text: 'A' })
    await chat.sendMessage({ text: 'B' })
    expect(shop.prompt()).toEqual(['user: Old', 'assistant: Older answer', 'user: A', 'assistant: Re: A', 'user: B'])
  })

  test("gives a chat's current branch back, fit to go on from", async () => {
    expect(await history()).toEqual([])
    shop.script(calls('Looking.', ['shop__lookup', { order: 7 }]), says('Shipped.'))
    const chat = open({ messages: [message('1', 'Old'), message('2', 'Older answer', 'assistant')] })
    const file = { type: 'file', mediaType: 'image/png', url: `data:image/png;base64,${PNG}`, filename: 'f' }
    await chat.sendMessage({ text: 'A', files: [file] })
    await chat.sendMessage({ text: 'B' })
    await chat.sendMessage({ text: 'C', messageId: chat.messages[4].id })

    const messages = await validateUIMessages({ messages: await history() })
    const shown = ({ role, parts }) => [
      role,
      parts.flatMap(({ text, output, url }) => text ?? output ?? url ?? []).sort(),
    ]
    expect(messages.map(shown)).toEqual(chat.messages.map(shown))
    await open({ messages }).sendMessage({ text: 'D' })
    expect(shop.prompt().slice(-4)).toEqual(['assistant: Shipped.', 'user: C', 'assistant: Re: C', 'user: D'])
    expect(shop.prompt()[0]).toBe('user: Old')
    expect(await (await shop.stack.user({ sub: 'a stranger' })).get(`${PATH}/a%20chat%2F1/messages`)).toEqual([])
  })

  test('gives the model what the screen shows when the first message is edited under a new id', async () => {
    await post({ messages: [message('1', 'A')] })
    await post({ messages: [message('2', 'B')] })
    expect(shop.prompt()).toEqual(['user: B'])
  })
}
