import { problemSchema } from '@millrace/protocol'
import * as fc from 'fast-check'
import { beforeAll, expect, test } from 'vitest'
import { askAndHold } from '../support/held-reply.ts'
import { describeEachStore } from '../support/stores.ts'
import { createUser } from '../support/user.ts'

describeEachStore('a request', (start) => {
  let stack
  let user
  beforeAll(async () => {
    stack = await start({ config: { limits: { bodyBytes: 1_000_000, questionsPerMinute: 1000 } } })
    user = await stack.user()
  })
  const hi = { message: 'Hi' }
  const file = (mediaType, data) => ({ ...hi, attachments: [{ name: 'a', mediaType, data }] })

  test.each([
    ['GET', '/v1/chat', 405, 'POST'],
    ['PUT', '/v1/sessions/a', 405, 'GET, HEAD, PATCH, DELETE'],
    ['GET', '/v1/nothing', 404, null],
  ])('of %s %s is a %i', async (method, path, status, allowed) => {
    const reply = await user.send(method, path)
    expect([reply.status, reply.headers.get('allow')]).toEqual([status, allowed])
  })

  test.each([
    ['no body', '', {}, 400, 'invalid_request', 'empty'],
    ['broken JSON', '{"message": "Hi",}', {}, 400, 'invalid_request', 'not JSON'],
    ['a list', '[]', {}, 400, 'invalid_request', 'object'],
    ['Latin-1', Buffer.from('{"message":"é"}', 'latin1'), {}, 400, 'invalid_request', 'not UTF-8'],
    ['UTF-16', Buffer.from('{"message":"Hi"}', 'utf16le'), {}, 400, 'invalid_request', 'not UTF-8'],
    ['no message', {}, {}, 400, 'invalid_request', 'message'],
    ['a blank message', { message: ' \n' }, {}, 400, 'invalid_request', 'message'],
    ['an empty message with no files', { message: '', attachments: [] }, {}, 400, 'invalid_request', 'blank'],
    ['a mistyped field', { ...hi, session_id: 'a' }, {}, 400, 'invalid_request', 'session_id'],
    ['regenerate with a message', { ...hi, regenerate: 'a' }, {}, 400, 'invalid_request', 'regenerate'],
    ['an unknown model', { ...hi, model: 'other' }, {}, 400, 'unknown_model', 'mock'],
    ['an unknown session', { ...hi, sessionId: 'a\0' }, {}, 404, 'not_found', 'session'],
    ['an unknown question', { ...hi, edit: 'a' }, {}, 404, 'not_found', 'question'],
    ['a file that is not base64', file('text/plain', 'not base64!?'), {}, 400, 'invalid_attachment', 'base64'],
    ['plain text as a file', file('text/plain', 'hello world'), {}, 400, 'invalid_attachment', 'base64'],
    ['an empty id', { ...hi, sessionId: '' }, {}, 400, 'invalid_request', 'sessionId: must not be empty'],
    ['a long id', { ...hi, edit: 'a'.repeat(201) }, {}, 400, 'invalid_request', 'must have at most 200 characters'],
    ['a broken PDF', file('application/pdf', btoa('%PDF-1.7')), {}, 400, 'invalid_attachment', 'damaged'],
    ['a false image', file('image/png', btoa('text')), {}, 400, 'invalid_attachment', 'PNG'],
    ['a binary file', file('text/plain', btoa('a\0b')), {}, 400, 'invalid_attachment', 'neither text'],
    ['a question past the context', { message: 'x'.repeat(600_000) }, {}, 413, 'question_too_large', '128000'],
    ['a body past the limit', { message: 'x'.repeat(1_000_000) }, {}, 413, 'body_too_large', '1000000'],
    ['too many long numbers', `[${'9007199254740993,'.repeat(50_001)}0]`, {}, 413, 'body_too_large', 'as strings'],
    ['too many values', `[${'0,'.repeat(400_000)}0]`, {}, 413, 'body_too_large', 'values'],
    ['thousands of faults', { ...hi, tools: Array(9000).fill({}) }, {}, 400, 'invalid_request', 'tools[0].name'],
    ['deep nesting', '['.repeat(201), {}, 400, 'invalid_request', 'nested'],
    [
      'too many files',
      { ...hi, attachments: Array(21).fill(file('', '').attachments[0]) },
      {},
      400,
      'invalid_request',
      '20',
    ],
    ['a file for an unknown session', { ...file('', btoa('a')), sessionId: 'a' }, {}, 404, 'not_found', 'session'],
    ['gzip', hi, { 'content-encoding': 'gzip' }, 415, 'unsupported_encoding', 'Content-Encoding'],
    ['Accept: text/html', hi, { accept: 'text/html' }, 406, 'not_acceptable', 'Accept'],
    ['a long key', hi, { 'idempotency-key': 'k'.repeat(256) }, 400, 'invalid_request', 'Idempotency-Key'],
    ['a bad cursor', hi, { 'last-event-id': '12' }, 400, 'invalid_cursor', 'Last-Event-ID'],
    ['a bad token', hi, { authorization: 'Bearer a.b.c' }, 401, 'invalid_token', ''],
  ])('with %s is refused by name, and stores nothing', async (_, body, headers, status, code, named) => {
    const reply = await user.send('POST', '/v1/chat', body, headers)

    expect(reply.headers.get('content-type')).toBe('application/problem+json')
    expect(problemSchema.parse(reply.body)).toMatchObject({ status, code, detail: expect.stringContaining(named) })
    expect(reply.status).toBe(status)
    for (const table of ['sessions', 'callers', 'file_pieces', 'loose_files']) {
      expect(await stack.query(`select 1 from ${table}`)).toEqual([])
    }
  })

  test('with no length is refused once it passes the limit', async () => {
    const body = ReadableStream.from(Array(20).fill(Buffer.alloc(100_000, ' ')))
    const headers = { authorization: `Bearer ${user.token}` }
    expect((await fetch(`${stack.url}/v1/chat`, { method: 'POST', headers, body, duplex: 'half' })).status).toBe(413)
  })

  test.each([
    ['a BOM and a form type', '\ufeff{"message":"Hi"}', { 'content-type': 'application/x-www-form-urlencoded' }],
    ['brackets and quotes in its text', { message: '\\"['.repeat(300) }, {}],
    ['nulls', { ...hi, sessionId: null, model: null, attachments: null, stopOnDisconnect: null }, {}],
    ['a wide Accept', hi, { accept: 'application/json, text/plain, */*' }],
    ['an empty Last-Event-ID', hi, { 'last-event-id': '' }],
  ])('with %s is answered', async (_, body, headers) => {
    expect((await (await user.stream('POST', '/v1/chat', body, headers)).closed).text).toBe('Hello')
  })

  test('that rules the stream out gets JSON', async () => {
    const reply = await user.send('POST', '/v1/chat', hi, { accept: 'text/event-stream;q=0, */*' })
    expect(reply.body.text).toBe('Hello')
  })

  test('of any shape never gets a 5xx', async () => {
    const field = fc.constantFrom('message', 'sessionId', 'model', 'attachments', 'edit', 'regenerate', 'title')
    const anyText = fc.string({
      unit: fc.oneof(fc.constantFrom('\0', '\ud83d', "'", '%'), fc.string({ unit: 'binary' })),
    })
    const anyBody = fc.oneof(fc.dictionary(field, fc.oneof(anyText, fc.jsonValue()), { maxKeys: 2 }), fc.uint8Array())
    await fc.assert(
      fc.asyncProperty(anyBody, anyText, async (body, text) => {
        const id = encodeURIComponent(text.toWellFormed())
        const replies = await Promise.all([
          user.send('POST', '/v1/chat', body, { accept: 'application/json' }),
          user.send('GET', `/v1/answers/${id}`),
          user.send('GET', `/v1/sessions?q=${id}`),
          user.send('GET', `/v1/sessions?cursor=${id}`),
        ])
        for (const { status } of replies) expect(status).toBeLessThan(500)
      }),
      { numRuns: 60 },
    )
  })

  test.each([
    ['another user', { sub: 'other', tenant: 'acme' }],
    ['the same user name in another tenant', { sub: 'owner', tenant: 'globex' }],
  ])('from %s finds nothing of a caller’s', async (name, claims) => {
    const owner = await stack.user({ sub: 'owner', tenant: 'acme' })
    const other = await createUser(stack.url, claims)
    const key = { 'idempotency-key': name }
    const { answer, reply } = await askAndHold(stack, owner, file('text/plain', btoa('private')), key)
    const tries = ({ sessionId, questionId, answerId }) => [
      ['GET', `/v1/answers/${answerId}`],
      ['GET', `/v1/answers/${answerId}/events`],
      ['POST', `/v1/answers/${answerId}/stop`],
      ['POST', `/v1/answers/${answerId}/tickets`],
      ['POST', `/v1/answers/${answerId}/approvals`, { callId: 'a', approve: true }],
      ['POST', `/v1/answers/${answerId}/feedback`, { rating: 'up' }],
      ['GET', `/v1/sessions/${sessionId}`],
      ['PATCH', `/v1/sessions/${sessionId}`, { title: 'Mine' }],
      ['DELETE', `/v1/sessions/${sessionId}`],
      ['GET', `/v1/questions/${questionId}/attachments/0`],
      ['POST', '/v1/chat', { ...hi, sessionId }],
      ['POST', '/v1/chat', { ...hi, edit: questionId }],
      ['POST', '/v1/chat', { regenerate: questionId }],
      ['POST', '/v1/chat', hi, { 'last-event-id': `${answerId}.0.1` }],
    ]
    const bodies = (ids) => Promise.all(tries(ids).map(async (request) => (await other.send(...request)).body))

    const refused = await bodies(answer.ids)
    expect(refused.map((body) => body.status)).toEqual(refused.map(() => 404))
    expect(refused).toEqual(await bodies({ sessionId: 'none', questionId: 'none', answerId: 'none' }))
    expect((await other.get('/v1/sessions')).sessions).toEqual([])

    stack.provider.script = (own) => own.text('Hello').finish()
    expect((await other.ask('Hi', key)).ids.answerId).not.toBe(answer.ids.answerId)
    await other.send('DELETE', '/v1/me')
    reply.text('Still mine').finish()
    expect(await answer.closed).toMatchObject({ text: 'Still mine', ending: { reason: 'stop' } })
  })
})
