import { json } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { serve } from '../support/loopback.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { openToolbox, owned } from './harness.ts'

const SSE = { 'content-type': 'text/event-stream' }
const TOOL = { name: 'ask', inputSchema: { type: 'object' } }
const RESULTS = {
  initialize: { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo: { name: 'raw', version: '1' } },
  'tools/list': { tools: [TOOL] },
  'tools/call': { content: [{ type: 'text', text: '語🙂 done' }] },
}
const NOTE = { jsonrpc: '2.0', method: 'notifications/message', params: { level: 'info', data: 'noise' } }

const event = (message) => `event: message\ndata: ${JSON.stringify(message)}\n\n`
const asJson = (response, reply) =>
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply))
const asStream = (write) => (response, reply) => response.writeHead(200, SSE).end(write(reply))
const onCall = (answer) => (response, reply, request) =>
  (request.method === 'tools/call' ? answer : asJson)(response, reply, request)

/** A session-based server that leaves the bytes of each reply to `answer`, and insists on both types in `Accept`. */
async function open(
  answer,
  {
    settings,
    limits,
    onProbe = (response) => response.writeHead(400).end(),
    onGet = (_, response) => response.writeHead(405).end(),
  } = {},
) {
  const methods = []
  const server = await serve(async (request, response) => {
    if (request.method !== 'POST') return onGet(request, response)
    const { accept } = request.headers
    if (!accept.includes('application/json') || !accept.includes('text/event-stream'))
      return response.writeHead(406).end()
    const message = await json(request)
    methods.push(message.method)
    if (message.id === undefined) return response.writeHead(202).end()
    if (!RESULTS[message.method]) return onProbe(response)
    response.setHeader('mcp-session-id', 'one')
    answer(response, { jsonrpc: '2.0', id: message.id, result: RESULTS[message.method] }, message)
  })
  const count = (method) => methods.filter((name) => name === method).length
  const mcpServers = { raw: { url: owned(server).url, ...settings } }
  return { count, ...(await openToolbox({ mcpServers, tools: limits })) }
}

test.each([
  ['JSON', asJson],
  ['an event stream', asStream(event)],
  ['JSON for some requests and a stream for others', onCall(asStream(event))],
  ['data over several lines', asStream((reply) => `${JSON.stringify(reply, null, 1).replace(/^/gm, 'data: ')}\n\n`)],
  ['CRLF', asStream((reply) => event(reply).replaceAll('\n', '\r\n'))],
  ['comments, and no space after the colon', asStream((reply) => `: hi\n\ndata:${JSON.stringify(reply)}\n\n`)],
  ['notifications around the result', asStream((reply) => event(NOTE) + event(reply) + event(NOTE))],
  ['a last event without its blank line', asStream((reply) => event(reply).slice(0, -1))],
  ['a last event without any line end', asStream((reply) => event(reply).trimEnd())],
  ['a last CRLF event without its blank line', asStream((reply) => `${event(reply).trimEnd()}\r\n`)],
  ['a stream that stays open', (response, reply) => response.writeHead(200, SSE).write(event(reply))],
])('a server may answer with %s', async (_, answer) => {
  const { call } = await open(answer)
  expect(await call('raw__ask')).toMatchObject({ ok: true, text: '語🙂 done' })
})

test('progress counts before the result, and not after it', async () => {
  const { call } = await open(
    onCall((response, reply, { params }) => {
      const step = (progress) =>
        event({ ...NOTE, method: 'notifications/progress', params: { ...params._meta, progress } })
      response.writeHead(200, SSE).end(step(1) + step(2) + event(reply) + step(3))
    }),
  )
  expect(await call('raw__ask')).toMatchObject({ ok: true, progress: [{ progress: 1 }, { progress: 2 }] })
})

test.each([
  ['ends without a result', asStream(() => event(NOTE))],
  ['ends in the middle of the result', asStream((reply) => event(reply).slice(0, -9))],
  ['is reset', (response) => response.writeHead(200, SSE).write(event(NOTE), () => response.destroy())],
  ['never starts', (response) => response.destroy()],
  ['is an HTML page', (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>secret</h1>')],
  ['is a 502', (response) => response.writeHead(502).end('secret')],
])('a call whose reply %s fails without waiting, and is not repeated', async (_, answer) => {
  const { call, count, logs } = await open(onCall(answer), { settings: { timeoutSeconds: 300 } })
  const result = await call('raw__ask')
  expect(result).toMatchObject({ ok: false, text: expect.stringContaining('outcome is unknown') })
  expect(JSON.stringify([result, logs])).not.toMatch(/secret|127\.0\.0\.1/)
  expect(count('tools/call')).toBe(1)
})

test('a broken stream with event ids is resumed, not asked again', async () => {
  let result = ''
  const cutShort = (reply) => {
    result = event(reply)
    return 'retry: 10\nid: 1\ndata:\n\n'
  }
  const onGet = ({ headers }, response) =>
    headers['last-event-id'] === '1' ? response.writeHead(200, SSE).end(result) : response.writeHead(405).end()
  const { call, count } = await open(onCall(asStream(cutShort)), { onGet })
  expect(await call('raw__ask')).toMatchObject({ ok: true, text: '語🙂 done' })
  expect(count('tools/call')).toBe(1)
})

/** Forgets its session at each call, and refuses everything in this way until the next `initialize`. */
function forgetful(status, body) {
  let isKnown = false
  return (response, reply, { method }) => {
    isKnown = method === 'initialize' || (isKnown && method !== 'tools/call')
    return isKnown ? asJson(response, reply) : response.writeHead(status).end(body)
  }
}

test.each([
  [404, ''],
  [400, '{"error":{"code":-32000,"message":"Bad Request: No valid session ID provided"}}'],
])('a session that is refused with %i is renewed once, and no more', async (status, body) => {
  const { call, count } = await open(forgetful(status, body))
  expect((await call('raw__ask')).text).toBe(`The tool was not run: the server answered HTTP ${status}.`)
  expect([count('initialize'), count('tools/call')]).toEqual([2, 2])
})

test.each([
  ['a plain 400', onCall((response) => response.writeHead(400).end())],
  ['a plain 400, as is all that follows', forgetful(400, 'Bad Request')],
  ['a 400 about some other session', onCall((response) => response.writeHead(400).end('No such training session'))],
  ['a 404, in a session that lives on', onCall((response) => response.writeHead(404).end())],
])('a call that is answered with %s is sent only once', async (_, answer) => {
  const { call, count } = await open(answer)
  expect((await call('raw__ask')).text).toContain('outcome is unknown')
  expect(count('tools/call')).toBe(1)
})

test.each([
  ...[202, 401, 403, 500, 503].map((status) => [status, (response) => response.writeHead(status).end()]),
  ['a page', (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Hello')],
  ['a reset', (response) => response.destroy()],
  ['silence', () => {}],
])('a server that answers discovery with %s is initialized', async (_, onProbe) => {
  const { names } = await open(asJson, { onProbe, settings: { connectTimeoutSeconds: 1 } })
  await expect.poll(() => names()).toEqual(['raw__ask'])
})

test.each(['application/json', 'text/event-stream'])('an endless %s reply is hung up on', async (type) => {
  let closed = false
  const endless = (response) => {
    const more = () => response.write('x'.repeat(10_000), (error) => error || setImmediate(more))
    response.on('close', () => {
      closed = true
    })
    response.writeHead(200, { 'content-type': type }).write('data: ', more)
  }
  const { call } = await open(onCall(endless), { limits: { maxResponseBytes: 100_000 } })
  expect((await call('raw__ask')).text).toContain('truncated at the limit of 100000 bytes')
  await expect.poll(() => closed).toBe(true)
})

test('a call that runs out of time is cancelled, and its socket closed', async () => {
  const sockets = []
  const { call, count } = await open(
    onCall((response) => sockets.push(response.socket)),
    { settings: { maxCallSeconds: 0.5 } },
  )
  expect(await call('raw__ask')).toMatchObject({ ok: false })
  await expect.poll(() => count('notifications/cancelled')).toBe(1)
  await expect.poll(() => sockets.every((socket) => socket.destroyed)).toBe(true)
})

test('a server that never answers costs only its own tools', async () => {
  const [hung, working] = [owned(await serve(() => {})), owned(await startMcp({ echo: { run: () => 'hi' } }))]
  const mcpServers = { hung: { url: hung.url, connectTimeoutSeconds: 0.1 }, working: { url: working.url } }
  const { names, logs } = await openToolbox({ mcpServers })
  expect(names()).toEqual(['working__echo'])
  expect(logs).toContainEqual(expect.objectContaining({ detail: 'the server did not answer in time' }))
})

test('a redirect does not carry the headers to another origin', async () => {
  const elsewhere = owned(await startMcp({}))
  const server = owned(await serve((_, response) => response.writeHead(307, { location: elsewhere.url }).end()))
  const { logs } = await openToolbox({ mcpServers: { moved: { url: server.url, headers: { 'X-Api-Key': 'secret' } } } })
  expect(logs[0].detail).toContain('redirect')
  expect(elsewhere.requests).toEqual([])
})
