import { once } from 'node:events'
import { copyFileSync, readFileSync } from 'node:fs'
import { connect, constants } from 'node:http2'
import { createServer, get } from 'node:https'
import { connect as connectTcp } from 'node:net'
import { join } from 'node:path'
import { pipeline } from 'node:stream'
import { buffer, text } from 'node:stream/consumers'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { makeCertificate, openssl } from '../support/certificates.ts'
import { makeFolder } from '../support/folders.ts'
import { serve } from '../support/loopback.ts'
import { startRelay } from '../support/programs.ts'
import { ask, bearer, flood, follow, forTest, metric, startEvents, startUpstream, useRelay } from './support.ts'

const headers = await bearer()

describe.skipIf(!openssl)('TLS', () => {
  const folder = makeFolder()
  const file = (name) => join(folder.path, name)
  const read = (name) => readFileSync(file(name))
  const install = (name, part) => copyFileSync(file(`${name}.${part}`), file(`live.${part}`))
  const env = { MILLRACE_TLS_CERT_FILE: file('live.crt'), MILLRACE_TLS_KEY_FILE: file('live.key') }

  beforeAll(() => {
    makeCertificate(folder.path, { name: 'ca' })
    for (const name of ['first', 'second']) {
      makeCertificate(folder.path, { name, signer: 'ca', altNames: 'IP:127.0.0.1,DNS:api.test' })
    }
    for (const part of ['crt', 'key']) install('first', part)
  })
  afterAll(folder.close)

  async function connectTo(relay) {
    const session = connect(relay.url, { ca: read('ca.crt') }).on('error', () => {})
    onTestFinished(() => session.destroy())
    await once(session, 'connect')
    const send = (method, options) => session.request({ ':path': '/v1/x', ':method': method, ...headers }, options)
    return { session, send, subject: session.socket.getPeerCertificate().subject.CN }
  }

  describe('towards browsers', () => {
    const pair = useRelay({ env, config: { relay: { stalledReaderSeconds: 0.3, maxBodyBytes: 200_000 } } })

    test('one HTTP/2 connection carries many streams, with and without bodies', async () => {
      pair.upstream.handle = async (request, response) => {
        const body = await buffer(request)
        response.writeHead(200, { connection: 'keep-alive' }).write(`${body.length}`)
      }
      const { send } = await connectTo(pair.relay)
      const sizes = Array.from({ length: 20 }, (_, index) => index * 5000)
      const replies = sizes.map((size) =>
        follow(size ? send('POST').end(Buffer.alloc(size)) : send('POST', { endStream: true })),
      )
      await expect.poll(() => replies.map((reply) => reply.text)).toEqual(sizes.map(String))
      for (const { response } of pair.upstream.seen) response.end()
      expect(await Promise.all(replies.map(({ ending }) => ending))).toEqual(sizes.map(() => 'end'))
      expect(pair.upstream.seen[0].headers['x-forwarded-proto']).toBe('https')
    })

    test('hundreds of cookies pass over either version of HTTP', async () => {
      pair.upstream.handle = (_, response) => response.end('ok')
      const cookie = Array.from({ length: 300 }, (_, index) => `c${index}=${'x'.repeat(100)}`)
      const { session } = await connectTo(pair.relay)
      expect(await text(session.request({ ':path': '/v1/x', ...headers, cookie }))).toBe('ok')
      const request = get(`${pair.relay.url}/v1/x`, { ca: read('ca.crt'), headers: { ...headers, cookie } })
      expect(await text((await once(request, 'response'))[0])).toBe('ok')
    })

    test('HTTP/1.1 works on the same port', async () => {
      const [response] = await once(get(`${pair.relay.url}/v1/x`, { ca: read('ca.crt'), headers }), 'response')
      expect([await text(response), response.headers['keep-alive']]).toEqual(['ok', 'timeout=75'])
    })

    test('refusals and replies without a body work over HTTP/2', async () => {
      const { send } = await connectTo(pair.relay)
      const statusOf = async (stream) =>
        (
          await once(
            stream.on('error', () => {}),
            'response',
          )
        )[0][':status']
      pair.upstream.handle = (request, response) => request.resume().on('end', () => response.writeHead(204).end())
      expect(await statusOf(send('HEAD'))).toBe(204)
      expect(await statusOf(send('GET'))).toBe(204)
      expect(await statusOf(send('POST').end(Buffer.alloc(300_000)))).toBe(413)
      // HTTP/2 cannot carry two of these.
      pair.upstream.handle = (_, response) => response.writeHead(200, { etag: ['"a"', '"b"'] }).end('body')
      expect(await statusOf(send('POST').end())).toBe(502)
    })

    test('an upstream that dies resets its stream with an error, after the bytes that came', async () => {
      pair.upstream.handle = (request, response) => response.write('data: half', () => request.socket.destroy())
      const stream = (await connectTo(pair.relay)).send('GET').on('error', () => {})
      const reply = follow(stream)
      await expect.poll(() => stream.rstCode).toBe(constants.NGHTTP2_INTERNAL_ERROR)
      expect(reply.text).toBe('data: half')
    })

    test('a cancelled upload and a stalled stream close their upstream requests, and no other', async () => {
      pair.upstream.handle = (request) => request.resume()
      const { send } = await connectTo(pair.relay)
      const cancel = new AbortController()
      send('POST', { signal: cancel.signal })
        .on('error', () => {})
        .write('{')
      await expect.poll(() => pair.upstream.seen.length).toBe(1)
      cancel.abort()
      pair.upstream.handle = (_, response) => flood(response)
      send('GET').on('error', () => {})
      await expect.poll(() => pair.upstream.seen.map(({ closed }) => closed)).toEqual([true, true])
      expect(pair.upstream.seen[0].request.complete).toBe(false)
      await expect.poll(() => metric(pair.relay, 'millrace_open_streams')).toBe(0)
      pair.upstream.handle = (_, response) => response.end('ok')
      expect(await text(send('GET'))).toBe('ok')
    })

    test('a new certificate is served once its key is there too, and open streams go on to the end of a drain', async () => {
      pair.upstream.handle = startEvents
      const reply = follow((await connectTo(pair.relay)).send('GET'))
      install('second', 'crt')
      await expect.poll(() => pair.relay.lines.join()).toContain('certificate not reloaded')
      expect((await connectTo(pair.relay)).subject).toBe('first')
      install('second', 'key')
      await expect.poll(async () => (await connectTo(pair.relay)).subject, { interval: 100 }).toBe('second')

      pair.relay.signal('SIGTERM')
      await expect.poll(() => pair.relay.lines.join()).toContain('draining')
      pair.upstream.seen[0].response.end('data: 2\n\n')
      expect([await reply.ending, reply.text, await pair.relay.exited]).toEqual(['end', 'data: 1\n\ndata: 2\n\n', 0])
      await expect.poll(() => pair.relay.lines.at(-1)).toContain('stopped')
    })
  })

  test('an upstream with a private CA is reached through a forward proxy, and only if that CA is trusted', async () => {
    const api = createServer({ cert: read('first.crt'), key: read('first.key') }, (_, response) =>
      response.end('private'),
    )
    await once(api.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => api.close())
    const tunnels = []
    const proxy = await forTest(serve())
    proxy.server.on('connect', (request, client) => {
      tunnels.push([request.url, request.headers['proxy-authorization']])
      client.write('HTTP/1.1 200 OK\r\n\r\n')
      pipeline(client, connectTcp(api.address().port, '127.0.0.1'), client, () => {})
    })
    const HTTPS_PROXY = `http://user:pass@127.0.0.1:${proxy.port}`
    const [trusting, wary] = await Promise.all(
      [{ NODE_EXTRA_CA_CERTS: file('ca.crt') }, {}].map((ca) =>
        forTest(startRelay('https://api.test', { env: { HTTPS_PROXY, ...ca } })),
      ),
    )
    expect((await ask(trusting, '/v1/x', { headers })).text).toBe('private')
    expect(tunnels).toEqual([['api.test:443', `Basic ${btoa('user:pass')}`]])
    expect((await ask(wary, '/v1/x', { headers })).status).toBe(502)
  })
})

test('a forward proxy carries plain HTTP but never loopback, and its own refusal is a 502', async () => {
  const proxy = await forTest(startUpstream((_, response) => response.end('proxied')))
  const local = await forTest(startUpstream())
  const env = { http_proxy: `127.0.0.1:${proxy.port}` }
  const [far, near] = await Promise.all(['http://api.test', local.url].map((url) => forTest(startRelay(url, { env }))))
  expect([(await ask(far, '/v1/x', { headers })).text, (await ask(near, '/v1/x', { headers })).text]).toEqual([
    'proxied',
    'ok',
  ])
  expect(proxy.seen.map(({ url }) => url)).toEqual(['http://api.test/v1/x'])
  proxy.handle = (_, response) => response.writeHead(407).end('who are you?')
  expect((await ask(far, '/v1/x', { headers })).code).toBe('upstream_failed')
})
