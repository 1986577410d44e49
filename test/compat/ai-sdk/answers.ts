import { expect, test } from 'vitest'
import { calls, fails, gate, hangsAfter, holds, PNG, says } from '../support.ts'
import { chatIn, message, PATH } from './chat.ts'

export function testAnswers(shop) {
  const { open, post, history } = chatIn(shop)

  test('holds a conversation with reasoning, a tool call and a source', async () => {
    const lookUp = calls('Looking.', ['shop__lookup', { order: 7 }])
    shop.script((reply) => lookUp(reply.delta({ reasoning_content: 'Hm.' })), says('It "shipped"\n[1].'))
    const chat = open()
    await chat.sendMessage({ text: 'Where is it?' })
    expect(chat.error).toBeUndefined()
    expect(chat.lastMessage.parts).toMatchObject([
      { type: 'step-start' },
      { type: 'reasoning', text: 'Hm.', state: 'done' },
      { type: 'text', text: 'Looking.', state: 'done' },
      { toolName: 'shop__lookup', input: { order: 7 }, output: expect.stringContaining('shipped') },
      { type: 'source-url', sourceId: '1', url: 'https://shop.example/orders/7' },
      { type: 'step-start' },
      { type: 'text', text: 'It "shipped"\n[1].', state: 'done' },
    ])
    expect(chat.lastMessage.metadata).toMatchObject({ answerId: chat.lastMessage.id, usage: { inputTokens: 20 } })

    await chat.sendMessage({ text: 'Thanks' })
    expect(chat.texts).toEqual(['Re: Thanks'])
    expect(shop.prompt().map((line) => line.split(':')[0])).toEqual(['user', 'assistant', 'tool', 'assistant', 'user'])
  })

  test('reports a failed answer and a refusal as errors', async () => {
    shop.script(fails)
    const chat = open()
    await chat.sendMessage({ text: 'Hi' })
    const stored = await shop.user.get(`/v1/answers/${chat.lastMessage.id}`)
    expect([chat.status, chat.error.message, chat.texts]).toEqual(['error', stored.error.message, ['Half']])

    const refused = open({ body: { model: 'other' } })
    await refused.sendMessage({ text: 'Hi' })
    expect(refused.error.message).toBe('model must be one of those offered: mock (unknown_model)')
  })

  test('resumes a running answer with no text doubled', async () => {
    const rest = gate()
    shop.script(holds('First', rest, ' second'))
    const chat = open()
    void chat.sendMessage({ text: 'Go' })
    await expect.poll(() => chat.texts).toEqual(['First'])
    await chat.stop()

    const reloaded = open({ messages: structuredClone(chat.messages) })
    const resumed = reloaded.resumeStream()
    await expect.poll(() => reloaded.status).toBe('streaming')
    rest.open()
    await resumed
    expect([reloaded.messages.length, reloaded.texts, shop.requests.length]).toEqual([2, ['First second'], 1])
    expect((await shop.user.fetch('GET', `${PATH}/another/stream`)).status).toBe(204)
  })

  test('resumes to the whole answer, though it ended meanwhile', async () => {
    const rest = gate()
    shop.script(holds('First', rest, ' second'))
    const chat = open()
    void chat.sendMessage({ text: 'Go' })
    await expect.poll(() => chat.texts).toEqual(['First'])
    await chat.stop()
    expect(await history()).toMatchObject([{ role: 'user' }])
    rest.open()
    await (await shop.user.follow(chat.lastMessage.id)).closed

    for (const messages of [chat.messages, await history()]) {
      const reloaded = open({ messages })
      await reloaded.resumeStream()
      expect([reloaded.messages.length, reloaded.texts]).toEqual([2, ['First second']])
    }
  })

  test('takes structured output', async () => {
    shop.script(says('[]'), says('{}'))
    const chat = open({ body: { responseFormat: { name: 'list', schema: { type: 'array' } } } })
    await chat.sendMessage({ text: 'A' })
    expect([chat.error, chat.texts]).toEqual([undefined, ['[]']])
    await chat.sendMessage({ text: 'B' })
    expect(chat.error.message).toContain('must be array')
  })

  test('leaves the running answer alone when the next question is refused', async () => {
    const rest = gate()
    shop.script(holds('First', rest, ' second'))
    const chat = open()
    const sent = chat.sendMessage({ text: 'Go' })
    await expect.poll(() => chat.texts).toEqual(['First'])
    expect(await post({ message: message('2', 'B'), model: 'other' })).toContain('unknown_model')
    rest.open()
    await sent
    expect(chat.texts).toEqual(['First second'])
  })

  test.each([
    ['the next question', {}],
    ['hanging up, with stopOnDisconnect', { stopOnDisconnect: true }],
  ])('stop() takes effect at %s', async (_name, body) => {
    shop.script(hangsAfter('Long'))
    const chat = open({ body })
    void chat.sendMessage({ text: 'A' })
    await expect.poll(() => chat.texts).toEqual(['Long'])
    await chat.stop()
    if (body.stopOnDisconnect) await expect.poll(() => shop.requests[0].closed).toBe(true)
    await chat.sendMessage({ text: 'B' })
    expect(shop.prompt()).toEqual(['user: A', 'assistant: Long', 'user: B'])
    expect(await shop.user.get(`/v1/answers/${chat.messages[1].id}`)).toMatchObject({ reason: 'cancelled' })
  })

  test('passes files to the model, and a refused one does not spoil the chat', async () => {
    const chat = open()
    const file = (mediaType, url) => ({ type: 'file', mediaType, url, filename: 'f' })
    await chat.sendMessage({ text: 'See', files: [file('image/png', `${shop.stack.provider.url}/a.png`)] })
    expect(chat.error.message).toContain('data: URL')

    const image = `data:image/png;base64,${PNG}`
    await chat.sendMessage({
      files: [file('image/png', image), file('text/plain', `data:text/plain;base64,${btoa('hi')}`)],
    })
    expect(shop.requests.at(-1).body.messages.at(-1).content).toMatchObject([
      { text: expect.stringContaining('<file name="f">\nhi\n</file>') },
      { image_url: { url: image } },
    ])
    expect((await shop.user.get('/v1/sessions?limit=1')).sessions).toMatchObject([{ title: 'f' }])
  })
}
