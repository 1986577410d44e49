import { Client } from '@millrace/protocol/client'
import { beforeAll, beforeEach, expect, test, vi } from 'vitest'
import { inTurn } from '../support/held-reply.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { startStack } from '../support/stack.ts'
import { signToken } from '../support/tokens.ts'

let stack
let client
beforeAll(async () => {
  const mcp = await startMcp({ refund: { run: () => 'refunded' } })
  stack = await startStack({ config: { mcpServers: { shop: { url: mcp.url } } } })
  return () => Promise.all([stack.close(), mcp.close()])
})
beforeEach(async () => {
  client = new Client({ url: stack.url, token: await signToken() })
  stack.provider.script = (reply) => reply.text('Hel', 'lo').finish()
})

test('what it reads from the stream is what the server stored', async () => {
  const stream = client.ask('Hi', { idempotencyKey: 'mine' })
  for await (const { type } of stream) if (type === 'metadata') break
  const { lastEventId } = stream
  const answer = await stream.finished()
  expect(answer).toMatchObject({ text: 'Hello', reason: 'stop' })
  expect(await client.getAnswer(answer.answerId)).toEqual(answer)
  expect(await client.ask('Hi', { idempotencyKey: 'mine' }).finished()).toEqual(answer)
  for (const cursor of [undefined, lastEventId, stream.lastEventId]) {
    expect(await client.follow(answer.answerId, { lastEventId: cursor }).finished()).toEqual(answer)
  }
  const { url } = await client.createTicket(answer.answerId)
  expect(await (await fetch(url)).text()).toContain('event: done')
})

test("stays out of the browser's cache, where Firefox makes two tabs take turns at one address", async () => {
  const spy = vi.fn(fetch)
  const watched = new Client({ url: stack.url, token: await signToken(), fetch: spy })
  await watched.follow((await watched.ask('Hi').finished()).answerId).finished()
  expect(spy.mock.calls.map(([, { cache }]) => cache)).toEqual(['no-store', 'no-store'])
})

test('approves a call, is refused a second question, and stops', async () => {
  stack.provider.script = inTurn(
    (reply) => reply.calls(['shop__refund', {}]).finish('tool_calls'),
    (reply) => reply.text('Refunded, and'),
  )
  const stream = client.ask('Refund it')
  for await (const { type, data } of stream) {
    const { answerId, sessionId } = stream.answer
    if (data.status === 'awaiting_approval') await client.decide(answerId, { callId: data.callId, approve: true })
    if (type !== 'text') continue
    const second = client.ask({ message: 'And?', sessionId }).finished()
    await expect(second).rejects.toMatchObject({ code: 'answer_in_progress', problem: { answerId } })
    expect((await client.stop(answerId)).reason).toBe('cancelled')
  }
  expect(stream.answer).toMatchObject({ reason: 'cancelled', tools: [{ status: 'succeeded' }] })
})

test('history, files, feedback, usage and erasure', async () => {
  const attachments = [{ name: 'a.txt', mediaType: 'text/plain', data: btoa('Plums') }]
  const { answerId, questionId, sessionId } = await client.ask({ message: 'Apples & pears', attachments }).finished()
  const other = await client.ask('Other').finished()
  expect(await (await client.getAttachment(questionId, 0)).text()).toBe('Plums')
  expect(await Array.fromAsync(client.sessions({ limit: 1 }))).toHaveLength(2)
  expect((await client.listSessions({ q: '& pears' })).sessions).toMatchObject([{ sessionId }])

  await client.sendFeedback(answerId, { rating: 'up' })
  expect((await client.getSession(sessionId)).questions[0].answers[0].feedback).toEqual({ rating: 'up' })
  expect((await client.listModels()).data).toMatchObject([{ id: 'mock', default: true }])
  expect((await client.getUsage()).day.outputTokens).toBe(10)

  for await (const { type, data } of client.changes()) {
    if (type === 'ready') expect((await client.updateSession(sessionId, { title: 'Fruit' })).title).toBe('Fruit')
    if (type === 'session' && data.sessionId === sessionId) break
  }
  await client.deleteSession(other.sessionId)
  expect((await client.exportData()).sessions).toMatchObject([{ title: 'Fruit' }])
  await client.eraseData()
  await expect(client.getSession(sessionId)).rejects.toMatchObject({ code: 'not_found' })
})
