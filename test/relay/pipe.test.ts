import { once } from 'node:events'
import { buffer } from 'node:stream/consumers'
import { gzipSync } from 'node:zlib'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { nginxPath, startNginx } from '../support/nginx.ts'
import { ask, bearer, begin, flood, follow, forTest, metric, open, sendRaw, startEvents, useRelay } from './support.ts'

const pair = useRelay()
const headers = await bearer()
const post = { method: 'POST', headers }

describe('bytes', () => {
  test('any bytes, split anywhere, cross unchanged in both directions', async () => {
    const chunks = fc.array(fc.uint8Array({ maxLength: 3000, size: 'max' }), { maxLength: 40 })
    const property = fc.asyncProperty(chunks, chunks, fc.boolean(), async (up, down, hasLength) => {
      let received: Buffer
      pair.upstream.handle = async (request, response) => {
        received = await buffer(request)
        for (const chunk of down) response.write(chunk)
        response.end()
      }
      const length = hasLength ? { 'content-length': Buffer.concat(up).length } : {}
      const sent = begin(pair.relay, '/v1/x', { method: 'POST', headers: { ...headers, ...length } })
      for (const chunk of up) sent.write(chunk)
      expect((await buffer(await sent.end().reply)).equals(Buffer.concat(down))).toBe(true)
      expect(received.equals(Buffer.concat(up))).toBe(true)
    })
    await fc.assert(property, { numRuns: 50 })
  })

  test('a compressed body keeps its bytes, and the reply its status and headers', async () => {
    const body = gzipSync('hello '.repeat(100))
    const sent = { 'content-encoding': 'gzip', 'content-length': `${body.length}`, 'set-cookie': ['a=1', 'b=2'] }
    pair.upstream.handle = (_, response) => response.writeHead(418, { ...sent, 'x-name': 'café' }).end(body)
    const reply = await ask(pair.relay, '/v1/a%20b?q=%2F..%2F&r', { headers })
    expect(reply).toMatchObject({ status: 418, headers: { ...sent, 'x-name': 'café' }, body })
    expect(pair.upstream.seen[0].url).toBe('/v1/a%20b?q=%2F..%2F&r')
    expect(pair.upstream.seen[0].headers['accept-encoding']).toBeUndefined()
  })

  test.each([
    ['HEAD', 200],
    ['GET', 204],
    ['GET', 304],
    ['DELETE', 307],
  ])('%s answered with %i has no body, and is not followed', async (method, status) => {
    pair.upstream.handle = (_, response) => {
      response.writeEarlyHints({ link: '</a>; rel=preload' })
      response.writeHead(status, { location: '/v1/other' }).end()
    }
    expect(await ask(pair.relay, '/v1/x', { method, headers })).toMatchObject({ status, text: '' })
    expect(pair.upstream.seen).toHaveLength(1)
  })

  test('the headers, and then each event, arrive before the upstream sends more', async () => {
    pair.upstream.handle = (_, response) =>
      response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders()
    const response = await open(pair.relay, '/v1/chat', post)
    expect(response.headers['x-accel-buffering']).toBe('no')
    for (const event of ['data: 1\n\n', 'data: 2\n\n']) {
      pair.upstream.seen[0].response.write(event)
      expect(String(await once(response, 'data'))).toBe(event)
    }
    response.destroy()
  })
})

describe('backpressure', () => {
  const mostBuffered = 64 * 1024 * 1024

  test('a reader that stops holds the upstream back, and then gets everything', async () => {
    let source: ReturnType<typeof flood>
    pair.upstream.handle = (_, response) => {
      source = flood(response)
    }
    const response = await open(pair.relay, '/v1/x', { headers })
    await expect.poll(source.blocked, { interval: 150 }).toBe(true)
    expect(source.bytes).toBeLessThan(mostBuffered)
    source.stop()
    expect((await buffer(response)).length).toBe(source.bytes)
  })

  test('an upstream that stops reading holds the upload back, and then gets everything', async () => {
    pair.upstream.handle = () => {}
    const sent = begin(pair.relay, '/v1/x', post)
    const source = flood(sent)
    await expect.poll(() => pair.upstream.seen.length).toBe(1)
    await expect.poll(source.blocked, { interval: 150 }).toBe(true)
    expect(source.bytes).toBeLessThan(25 * 1024 * 1024)
    source.stop()
    expect((await buffer(pair.upstream.seen[0].request)).length).toBe(source.bytes)
    sent.destroy()
  })
})

describe('a side that closes', () => {
  test.each([
    ['before', () => {}],
    ['after', startEvents],
  ])('a client that leaves %s the headers closes the upstream request', async (when, handle) => {
    pair.upstream.handle = handle
    const sent = begin(pair.relay, '/v1/chat', post).end('{}')
    await expect.poll(() => pair.upstream.seen.length).toBe(1)
    if (when === 'after') await sent.reply
    sent.destroy()
    await expect.poll(() => pair.upstream.seen[0].closed).toBe(true)
  })

  test('an upload that is cut off does not reach the upstream as whole', async () => {
    pair.upstream.handle = () => {}
    const sent = begin(pair.relay, '/v1/chat', post)
    sent.write('{"mess')
    await expect.poll(() => pair.upstream.seen.length).toBe(1)
    const body = follow(pair.upstream.seen[0].request)
    sent.destroy()
    expect(await body.ending).toBe('aborted')
  })

  test.each([
    ['POST', 1],
    ['DELETE', 1],
    ['GET', 2],
  ])('an upstream that dies before the headers is a 502; %s is sent %i time(s)', async (method, times) => {
    pair.upstream.handle = (request) => request.socket.destroy()
    expect(await ask(pair.relay, '/v1/x', { method, headers })).toMatchObject({ status: 502, code: 'upstream_failed' })
    expect(pair.upstream.seen).toHaveLength(times)
  })

  test('an upstream that dies after the headers aborts the reply, with every byte and no other', async () => {
    pair.upstream.handle = (request, response) => response.write('data: half', () => request.socket.destroy())
    const reply = follow(await open(pair.relay, '/v1/x', { headers }))
    expect([await reply.ending, reply.text]).toEqual(['aborted', 'data: half'])
    expect(pair.upstream.seen).toHaveLength(1)
  })

  test('to an HTTP/1.0 client, for which a close is an end, the abort is a reset', async () => {
    pair.upstream.handle = startEvents
    const reply = follow(sendRaw(pair.relay, `GET /v1/x HTTP/1.0\r\nAuthorization: ${headers.authorization}\r\n\r\n`))
    await expect.poll(() => reply.text).toContain('data: 1')
    pair.upstream.seen[0].response.destroy()
    expect(await reply.ending).toBe('aborted')
  })

  test.skipIf(!nginxPath)('so nginx with default settings passes the abort on', async () => {
    pair.upstream.handle = startEvents
    const reply = follow(await open(await forTest(startNginx(pair.relay.url)), '/v1/x', { headers }))
    await expect.poll(() => reply.text).toBe('data: 1\n\n')
    pair.upstream.seen[0].response.destroy()
    expect(await reply.ending).toBe('aborted')
  })

  test('a refusal that comes while the body is still on its way reaches the client', async () => {
    pair.upstream.handle = (_, response) => response.writeHead(409).end('no')
    const sent = begin(pair.relay, '/v1/chat', post)
    sent.write('{"mess')
    const response = await sent.reply
    expect([response.statusCode, String(await buffer(response))]).toEqual([409, 'no'])
    sent.destroy()
  })

  test('clients that vanish at any point leave no stream, socket or timer behind', async () => {
    pair.upstream.handle = startEvents
    const head = (method) => `${method} /v1/x HTTP/1.1\r\nHost: a\r\nAuthorization: ${headers.authorization}\r\n`
    const requests = [`${head('GET')}\r\n`, `${head('GET')}\r\n`.repeat(3), `${head('POST')}Content-Length: 9\r\n\r\n{`]
    for (let round = 0; round < 30; round++) {
      const sockets = requests.map((text) => sendRaw(pair.relay, text))
      await Promise.all(sockets.map((socket) => once(socket, round % 2 ? 'data' : 'connect')))
      for (const socket of sockets) socket.destroy()
    }
    const count = (type) => metric(pair.relay, `nodejs_active_resources{type="${type}"}`)
    await expect.poll(() => metric(pair.relay, 'millrace_open_streams')).toBe(0)
    await expect.poll(() => pair.upstream.seen.every(({ closed }) => closed)).toBe(true)
    await expect.poll(() => count('Timeout')).toBe(0)
    // The connections that fetch these metrics.
    await expect.poll(() => count('TCPSocketWrap')).toBeLessThanOrEqual(2)
  })
})
