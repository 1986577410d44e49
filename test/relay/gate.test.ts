import { describe, expect, test } from 'vitest'
import { startRelay } from '../support/programs.ts'
import { signToken } from '../support/tokens.ts'
import { ask, bearer, follow, metric, sendRaw, useRelay } from './support.ts'

const origin = 'https://app.test'
const pair = useRelay({ env: { MILLRACE_CORS_ORIGINS: `${origin}/, https://b.test`, MILLRACE_AUTH_COOKIE: 'sid' } })
const headers = await bearer({ sub: 'ada' })
const ticketed = `/v1/answers/abc/events?ticket=${'t'.repeat(43)}`

describe('what crosses', () => {
  test.each([
    ['GET', '/v1/models', 401],
    ['GET', `/v1/models?ticket=${'t'.repeat(43)}`, 401],
    ['GET', '/v1/answers/abc/events?ticket=short', 401],
    ['GET', ticketed.replace('abc', 'a%2Fb'), 401],
    ['POST', ticketed, 401],
    ['POST', '/', 404],
    ['PUT', '/app/main.js', 404],
    ['GET', '/metrics', 404],
    ['GET', '//v1/models', 404],
    ['GET', '/app/../v1/models', 400],
    ['GET', '/app/%2E%2e%2fv1/models', 400],
    ['GET', '/app/..;/v1/models', 400],
    ['GET', '/app/x\\..\\..\\v1/models', 400],
    ['GET', '/app/main.js?access_token=abc', 400],
  ])('without a token, %s %s is a %i', async (method, path, status) => {
    expect((await ask(pair.relay, path, { method })).status).toBe(status)
    expect(pair.upstream.seen).toEqual([])
  })

  test.each(['/v1/../readyz', '/v1/./models', '/v1/a/%2e%2e', '/v1/../healthz'])(
    '%s is refused with one too',
    async (path) => {
      expect((await ask(pair.relay, path, { headers })).code).toBe('invalid_path')
      expect(pair.upstream.seen).toEqual([])
    },
  )

  test.each(['/', '/?session=1', '/app/main.v1..js', ticketed])('%s crosses with no credentials', async (path) => {
    for (const method of ['GET', 'HEAD']) {
      const reply = await ask(pair.relay, path, {
        method,
        headers: { cookie: 'sid=stale', authorization: 'Basic eDp5' },
      })
      expect(reply.status).toBe(200)
      expect(pair.upstream.seen.at(-1).url).toBe(path)
      expect(Object.keys(pair.upstream.seen.at(-1).headers).join()).not.toMatch(/cookie|authorization/)
    }
  })

  test("a cookie's token works for GET alone, and goes on as a header", async () => {
    const token = await signToken()
    const cookie = { cookie: `other=1; sid=${token}` }
    expect((await ask(pair.relay, '/v1/x', { method: 'POST', headers: cookie })).status).toBe(401)
    expect((await ask(pair.relay, '/v1/x', { headers: cookie })).status).toBe(200)
    expect(pair.upstream.seen.map(({ headers }) => [headers.authorization, headers.cookie])).toEqual([
      [`Bearer ${token}`, undefined],
    ])
  })

  test('a bad token is challenged and counted', async () => {
    const reply = await ask(pair.relay, '/v1/x', { headers: await bearer({ aud: 'another' }) })
    expect(reply).toMatchObject({
      status: 401,
      headers: { 'www-authenticate': expect.stringContaining('invalid_token') },
    })
    expect(await metric(pair.relay, 'millrace_refusals_total{code="invalid_token"}')).toBe(1)
  })

  test('a failed health probe is not counted as a refusal', async ({ onTestFinished }) => {
    pair.upstream.isReady = false
    onTestFinished(() => {
      pair.upstream.isReady = true
    })
    await expect.poll(async () => (await ask(pair.relay, '/readyz')).status).toBe(503)
    expect(await metric(pair.relay, 'millrace_refusals_total{code="upstream_unavailable"}')).toBeFalsy()
  })

  test('malformed requests do not end the process', async () => {
    for (const line of ['\x00\xff', 'GET http://127.0.0.1/v1/x HTTP/1.1', 'OPTIONS * HTTP/1.1', 'GET /% HTTP/1.1']) {
      const reply = follow(sendRaw(pair.relay, `${line}\r\nHost: a\r\nConnection: close\r\n\r\n`))
      await expect.poll(() => reply.text).toMatch(/^HTTP\/1.1 40[04]/)
    }
    expect((await ask(pair.relay, '/healthz')).status).toBe(200)
  })
})

describe('headers', () => {
  test("a client's forwarding, identity and hop-by-hop headers are replaced or dropped", async () => {
    const names =
      `forwarded x-forwarded-for x_forwarded_for x-forwarded-host x-forwarded-proto x-forwarded-user x-real-ip
      x_real_ip true-client-ip x-original-url x-http-method-override x-user-id x_tenant_id remote-user x-auth-request-email
      x-request-id x-millrace-resume cookie proxy-authorization te x-private`.split(/\s+/)
    const forged = Object.fromEntries(names.map((name) => [name, 'forged-value']))
    const kept = { 'last-event-id': 'a1', 'idempotency-key': 'k', 'x-stainless-lang': 'js', ...headers }
    const reply = await ask(pair.relay, '/v1/x', { headers: { ...forged, ...kept, connection: 'close, X-Private' } })
    expect(pair.upstream.seen[0].headers).toEqual({
      ...kept,
      host: `127.0.0.1:${pair.upstream.port}`,
      connection: 'keep-alive',
      'x-request-id': reply.headers['x-request-id'],
      'x-millrace-resume': expect.stringMatching(/^[\da-f-]{36}$/),
      'x-forwarded-for': '127.0.0.1',
      'x-forwarded-host': `127.0.0.1:${pair.relay.port}`,
      'x-forwarded-proto': 'http',
    })
    expect(reply.headers['x-request-id']).not.toBe('forged-value')
  })

  test("the upstream's CORS and hop-by-hop headers stay behind", async () => {
    const sent = { 'access-control-allow-origin': '*', connection: 'x-hop', 'x-hop': '1', vary: 'Accept' }
    pair.upstream.handle = (_, response) => response.writeHead(200, sent).end()
    const reply = await ask(pair.relay, '/v1/x', { headers: { ...headers, origin: 'https://stranger.test' } })
    expect(Object.keys(reply.headers).join()).not.toMatch(/access-control|x-hop/)
    expect(reply.headers.vary).toBe('Accept, Origin')
  })

  test('a preflight for a resume is answered without a token, for allowed origins only', async () => {
    const asked = {
      'access-control-request-method': 'GET',
      'access-control-request-headers': 'authorization,last-event-id',
    }
    const preflight = (origin) =>
      ask(pair.relay, '/v1/answers/a/events', { method: 'OPTIONS', headers: { origin, ...asked } })
    expect(await preflight(origin)).toMatchObject({
      status: 204,
      headers: { 'access-control-allow-origin': origin, 'access-control-allow-headers': 'authorization,last-event-id' },
    })
    const refused = await preflight('https://app.test.stranger.test')
    expect([refused.status, refused.headers['access-control-allow-origin']]).toEqual([403, undefined])
    expect(pair.upstream.seen).toEqual([])
  })

  test('a browser may read both a piped reply and a 401', async () => {
    for (const credentials of [headers, {}]) {
      expect((await ask(pair.relay, '/v1/x', { headers: { origin, ...credentials } })).headers).toMatchObject({
        'access-control-allow-origin': origin,
        'access-control-expose-headers': expect.stringContaining('WWW-Authenticate'),
      })
    }
  })
})

test('each request is one log line, without its query or token', async () => {
  const id = (await ask(pair.relay, '/v1/sessions?q=private', { headers })).headers['x-request-id']
  const logged = () => pair.relay.lines.filter((line) => line.includes(id)).map((line) => JSON.parse(line))
  await expect.poll(logged).toMatchObject([{ method: 'GET', path: '/v1/sessions', status: 200, user: 'ada' }])
  expect(pair.relay.lines.join()).not.toMatch(/private|eyJ|tttt/)
})

test('a bad setting, or a port in use, is one line and exit code 1', async () => {
  const failure = (url, env) => startRelay(url, { env }).catch(({ message }) => message)
  const { url, port } = pair.upstream
  expect(await Promise.all([failure('', {}), failure(url, { PORT: `${port}` })])).toEqual([
    'site-relay exited with 1: MILLRACE_UPSTREAM_URL: is required',
    `site-relay exited with 1: HOST, PORT: cannot listen on port ${port} of 127.0.0.1 (it is in use)`,
  ])
})
