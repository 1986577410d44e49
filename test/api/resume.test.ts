import { createParser } from 'eventsource-parser'
import { beforeAll, expect, test } from 'vitest'
import { askAndHold } from '../support/held-reply.ts'
import { describeEachStore } from '../support/stores.ts'

describeEachStore('resuming', (start) => {
  let stack
  let user
  beforeAll(async () => {
    stack = await start()
    user = await stack.user()
  })

  async function askInPieces(pieces) {
    const { answer, reply } = await askAndHold(stack, user)
    for (const [index, piece] of pieces.entries()) {
      reply.text(piece)
      await answer.until(pieces.slice(0, index + 1).join(''))
    }
    return { answer, reply }
  }

  test('a stream cut at any byte goes on to the same answer', async () => {
    const pieces = ['語', '🙂 é', '\n\n', ' last']
    const { answer, reply } = await askInPieces(pieces)
    reply.finish()
    const bytes = Buffer.from((await answer.closed).raw)

    const rests = new Map()
    for (let length = 0; length < bytes.length; length++) {
      const seen = []
      createParser({ onEvent: (event) => seen.push(event) }).feed(bytes.subarray(0, length).toString())
      const cursor = seen.at(-1)?.id
      if (!rests.has(cursor)) rests.set(cursor, await (await user.follow(answer.ids.answerId, cursor)).closed)
      const rest = rests.get(cursor)
      const before = seen.filter(({ event }) => event === undefined).map(({ data }) => data)
      const named = [...seen.map(({ event }) => event), ...rest.types].filter((type) => type && type !== 'text')
      expect(before.join('') + rest.text).toBe(pieces.join(''))
      expect(named).toEqual(['session', 'metadata', 'usage', 'done'])
    }
    expect(rests.size).toBe(answer.events.length)
  })

  test('an answer goes on without a reader, and any number follow it from where they were', async () => {
    const { answer, reply } = await askInPieces(['one', ' two'])
    answer.leave()
    reply.text(' three')
    const readers = await Promise.all(answer.events.map(({ id }) => user.follow(answer.ids.answerId, id)))
    await readers[0].until('three')
    reply.text(' four').finish()

    const texts = await Promise.all(readers.map(async (reader) => (await reader.closed).text))
    expect(texts).toEqual(['one two three four', 'one two three four', ' two three four', ' three four'])
  })

  test('a repeated POST resumes, asks nothing, and needs the same body', async () => {
    const { answer, reply } = await askInPieces(['one'])
    answer.leave()
    const asked = stack.provider.requests.length
    const resume = { 'last-event-id': answer.lastEventId }
    const rest = await user.stream('POST', '/v1/chat', '{ "sessionId": null, "message": "Hi" }', resume)
    reply.text(' two').finish()

    expect((await rest.closed).text).toBe(' two')
    const other = await user.send('POST', '/v1/chat', { message: 'Another question' }, resume)
    expect(other).toMatchObject({ status: 422, body: { code: 'resume_mismatch' } })
    const atEnd = { 'last-event-id': rest.lastEventId }
    expect((await user.send('POST', '/v1/chat', { message: 'Hi' }, atEnd)).status).toBe(204)
    expect((await user.send('GET', `/v1/answers/${answer.ids.answerId}/events`, undefined, atEnd)).status).toBe(204)
    expect(stack.provider.requests).toHaveLength(asked)
  })

  test('a cursor that is malformed, foreign, ahead or from another writer is refused', async () => {
    stack.provider.script = (reply) => reply.text('Hello').finish()
    const [a, b] = [await user.ask('A'), await user.ask('B')]
    const { answerId } = b.ids
    for (const cursor of ['7', 'x.y.z', a.events[1].id, `${answerId}.0.9999`, `${answerId}.5.2`, `${answerId}.0.0`]) {
      const reply = await user.send('GET', `/v1/answers/${answerId}/events`, undefined, { 'last-event-id': cursor })
      expect(reply, cursor).toMatchObject({ status: 400, body: { code: 'invalid_cursor' } })
    }
  })

  test('one key asks once: at once, in mid-answer and after the end', async () => {
    const caller = await stack.user()
    const key = { 'idempotency-key': 'once' }
    const asked = stack.provider.requests.length
    const [{ answer, reply }, ...twins] = await Promise.all([
      askAndHold(stack, caller, 'Hi', key),
      ...Array.from({ length: 5 }, () => caller.open('Hi', key)),
    ])
    reply.text('one')
    await answer.until('one')
    twins.push(await caller.open('Hi', key))
    reply.text(' two').finish('stop', [7, 2])
    await answer.closed
    twins.push(await caller.open('Hi', key))

    for (const twin of twins) expect(await twin.closed).toMatchObject({ ids: answer.ids, text: 'one two' })
    expect(stack.provider.requests).toHaveLength(asked + 1)
    expect((await caller.get('/v1/sessions')).sessions).toHaveLength(1)
    expect((await caller.get('/v1/usage')).day).toMatchObject({ inputTokens: 7, outputTokens: 2 })
    const other = await caller.send('POST', '/v1/chat', { message: 'Other' }, key)
    expect(other).toMatchObject({ status: 422, body: { code: 'idempotency_mismatch' } })
  })

  test('a key is free again after a day', async () => {
    stack.provider.script = (reply) => reply.text('Hello').finish()
    const key = { 'idempotency-key': 'daily' }
    const { answerId } = (await user.ask('Monday', key)).ids
    await stack.query(`update answers set created_at = created_at - 86400001 where id = '${answerId}'`)
    expect((await user.ask('Tuesday', key)).ids.answerId).not.toBe(answerId)
  })

  test('a session takes no second question while its answer runs', async () => {
    const { answer, reply } = await askAndHold(stack, user)
    const { sessionId, answerId } = answer.ids
    const second = await user.send('POST', '/v1/chat', { message: 'More', sessionId })
    reply.finish()
    expect(second).toMatchObject({ status: 409, body: { code: 'answer_in_progress', answerId } })
  })

  test('a ticket opens one answer once, with no token', async () => {
    stack.provider.script = (reply) => reply.text('Hello').finish()
    const [a, b] = [(await user.ask('A')).ids.answerId, (await user.ask('B')).ids.answerId]
    const issue = async () => (await user.send('POST', `/v1/answers/${a}/tickets`)).body.ticket
    const open = (path, ticket) => fetch(`${stack.url}/v1/answers/${path}?ticket=${ticket}`)

    const ticket = await issue()
    expect(await (await open(`${a}/events`, ticket)).text()).toContain('data: Hello')
    expect((await open(`${a}/events`, ticket)).status).toBe(401)
    expect((await open(`${b}/events`, await issue())).status).toBe(401)
    expect((await open(a, await issue())).status).toBe(401)
    const old = await issue()
    await stack.query('update tickets set expires_at = expires_at - 30000')
    expect((await open(`${a}/events`, old)).status).toBe(401)
  })
})
