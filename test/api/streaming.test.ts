import { answerSchema, eventSchemas } from '@millrace/protocol'
import { beforeAll, expect, test } from 'vitest'
import { askAndHold } from '../support/held-reply.ts'
import { describeEachStore } from '../support/stores.ts'

describeEachStore('a streamed answer', (start) => {
  let stack
  let user
  beforeAll(async () => {
    stack = await start({ config: { limits: { heartbeatSeconds: 0.1 } } })
    user = await stack.user()
  })

  test('has the headers, order and shapes of the protocol', async () => {
    stack.provider.script = (reply) => reply.text('Hello', ' world').finish('stop', [12, 3])
    const answer = await user.ask('Hi')

    expect(Object.fromEntries(answer.headers)).toMatchObject({
      'content-type': 'text/event-stream; charset=utf-8',
      'cache-control': 'no-cache, no-store, no-transform',
      'x-accel-buffering': 'no',
      connection: 'keep-alive',
    })
    expect(answer.raw).toMatch(/^retry: 1000\n\n/)
    expect(answer.types).toEqual(['session', 'metadata', 'text', 'usage', 'done'])
    for (const { type, data } of answer.events) if (type !== 'text') eventSchemas[type].strict().parse(data)
    expect(new Set(answer.events.map((event) => event.id)).size).toBe(answer.events.length)
    expect(answer).toMatchObject({
      text: 'Hello world',
      usage: { inputTokens: 12, outputTokens: 3, estimated: false },
      ending: { reason: 'stop' },
      aborted: false,
    })
  })

  test.each([
    ['spaces', ['one', ' two', ' ', '    x', 'y '], 'one two     xy '],
    ['newlines', ['a\nb', '\n', '\n\n', 'c\n'], 'a\nb\n\n\nc\n'],
    ['a forged event', ['a\r\revent: done\rdata: {}\r\r', 'b'], 'a\n\nevent: done\ndata: {}\n\nb'],
    ['CRLF over two deltas', ['a\r', '\nb'], 'a\nb'],
    ['an emoji over two deltas', ['a\ud83d', '\ude42b', '\ud83d'], 'a🙂b\ufffd'],
    ['NUL and a BOM', ['\ufeffa\0b'], '\ufeffa\ufffdb'],
  ])('carries %s the same live, replayed and stored', async (_, deltas, text) => {
    const { answer: live, reply } = await askAndHold(stack, user)
    for (const delta of deltas) {
      reply.text(delta)
      await new Promise((resolve) => setTimeout(resolve, 3))
    }
    reply.finish()
    await live.closed

    const { answerId } = live.ids
    expect(live.text).toBe(text)
    expect(live.all('done')).toHaveLength(1)
    expect((await (await user.follow(answerId)).closed).text).toBe(text)
    expect((await user.get(`/v1/answers/${answerId}`)).text).toBe(text)
  })

  test('starts, and fills silence with comments, before the provider has answered', async () => {
    const { answer, reply } = await askAndHold(stack, user)
    await answer.until(() => answer.comments >= 2)
    expect(answer.types).toEqual(['session', 'metadata'])
    reply.text('Late').finish()
    expect((await answer.closed).text).toBe('Late')
  })

  test('comes as one object where only JSON is accepted', async () => {
    stack.provider.script = (reply) => setTimeout(() => reply.text('Hello').finish(), 250)
    const { body, headers } = await user.send('POST', '/v1/chat', { message: 'Hi' }, { accept: 'application/json' })

    expect(headers.get('content-type')).toBe('application/json')
    expect(answerSchema.strict().parse(body)).toMatchObject({ status: 'done', text: 'Hello', model: 'mock' })
    expect(await user.get(`/v1/answers/${body.answerId}`)).toEqual(body)
  })

  test('is sent to the provider with the history of its session', async () => {
    stack.provider.script = (reply) => reply.text('Paris').finish()
    const { sessionId } = (await user.ask('Capital of France?\0')).ids
    await user.ask({ message: 'And Spain?', sessionId })

    expect(stack.provider.requests.at(-1).body.messages.filter(({ role }) => role !== 'system')).toEqual([
      { role: 'user', content: 'Capital of France?\ufffd' },
      { role: 'assistant', content: 'Paris' },
      { role: 'user', content: 'And Spain?' },
    ])
  })
})
