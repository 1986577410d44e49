import { checkIssuers } from '@millrace/service'
import { exportJWK, generateKeyPair, SignJWT } from 'jose'
import { HttpResponse, http } from 'msw'
import { setupServer } from 'msw/node'
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest'
import { signToken } from '../support/tokens.ts'
import { checkerOf, settingsOf, stopClocks } from './support.ts'

const env = { MILLRACE_AUTH_ISSUER: 'https://issuer.test/', MILLRACE_AUTH_AUDIENCE: 'millrace' }
const keysUrl = 'https://keys.test/jwks'

async function makeKey(kid) {
  const { publicKey, privateKey } = await generateKeyPair('ES256')
  const sign = (header = { kid }, claims = {}) =>
    new SignJWT({
      iss: env.MILLRACE_AUTH_ISSUER,
      aud: 'millrace',
      sub: 'ada',
      exp: Date.now() / 1000 + 86_400,
      ...claims,
    })
      .setProtectedHeader({ alg: 'ES256', ...header })
      .sign(privateKey)
  return { jwk: { ...(await exportJWK(publicKey)), kid }, sign }
}

const [first, second] = await Promise.all([makeKey('first'), makeKey('second')])
const issuer = {}
const server = setupServer(
  http.get('https://issuer.test/.well-known/openid-configuration', () => HttpResponse.json(issuer.discovery)),
  http.get(keysUrl, () => {
    issuer.fetches++
    return issuer.fail?.() ?? HttpResponse.json({ keys: issuer.keys.map(({ jwk }) => jwk) })
  }),
)

beforeAll(() => server.listen({ onUnhandledFrame: 'error' }))
beforeEach(() => {
  const discovery = { issuer: env.MILLRACE_AUTH_ISSUER, jwks_uri: keysUrl }
  Object.assign(issuer, { discovery, keys: [first], fetches: 0, fail: undefined })
})
afterEach(() => vi.restoreAllMocks())
afterAll(() => server.close())

function statusChecker(more) {
  const check = checkerOf({ ...env, ...more })
  return async (token) => (await check(token)).status ?? 200
}

test('keys are discovered, and fetched once for many tokens', async () => {
  const status = statusChecker()
  expect(await Promise.all([first.sign(), first.sign(), first.sign()].map(status))).toEqual([200, 200, 200])
  expect(await status(signToken({ iss: env.MILLRACE_AUTH_ISSUER }))).toBe(401)
  expect(issuer.fetches).toBe(1)
})

const viaWeb = { MILLRACE_WEB_CLIENT_ID: 'millrace' }
test.each([
  [401, viaWeb, {}],
  [401, { MILLRACE_COMMAND_CLIENT_ID: 'millrace' }, { aud: ['millrace'] }],
  [401, { MILLRACE_AUTH_PRESET: 'auth0' }, {}],
  [401, {}, { iss: 'https://acme.eu.auth0.com/' }],
  [401, {}, { iss: 'https://login.microsoftonline.com/t/v2.0' }],
  [401, {}, { iss: 'https://accounts.google.com', azp: 'millrace' }],
  [200, { ...viaWeb, MILLRACE_AUTH_ACCEPT_ID_TOKENS: 'true' }, {}],
  [200, viaWeb, { scope: 'openid' }],
  [200, viaWeb, { azp: 'millrace' }],
  [200, viaWeb, { aud: ['millrace', 'project'] }],
  [200, { MILLRACE_WEB_CLIENT_ID: 'web' }, { amr: ['pwd'], auth_time: 1 }],
  [200, {}, { iss: 'https://acme.eu.auth0.com/', azp: 'machine' }],
])(
  'a token with no label gets %i, where its issuer or audience tells its kind: %j %j',
  async (status, more, claims) => {
    const settings = {
      MILLRACE_AUTH_JWKS_URL: keysUrl,
      ...(claims.iss && { MILLRACE_AUTH_ISSUER: claims.iss }),
      ...more,
    }
    expect(await statusChecker(settings)(first.sign(undefined, claims))).toBe(status)
  },
)

test('a key set can be named directly, and a token need not name its key', async () => {
  Object.assign(issuer, { discovery: {}, keys: [first, second] })
  expect(await statusChecker({ MILLRACE_AUTH_JWKS_URL: keysUrl })(second.sign({}))).toBe(200)
})

test('a new key works within 10 s, however many unknown ones are tried', async () => {
  const pass = stopClocks()
  const status = statusChecker()
  for (let count = 0; count < 30; count++) expect(await status(second.sign({ kid: `${count}` }))).toBe(401)
  expect(issuer.fetches).toBe(1)
  issuer.keys = [first, second]
  pass(10.1)
  expect([await status(second.sign()), issuer.fetches]).toEqual([200, 2])
})

test('a withdrawn key stops working, even for a token that was accepted before', async () => {
  const pass = stopClocks()
  const status = statusChecker()
  const token = await first.sign()
  expect(await status(token)).toBe(200)
  issuer.keys = [second]
  pass(301)
  expect(await status(token)).toBe(401)
})

test.each([
  ['a 500', () => new HttpResponse(null, { status: 500 })],
  ['a web page', () => HttpResponse.html('<p>Sign in</p>')],
  ['other JSON', () => HttpResponse.json({ error: 'busy' })],
  ['a network error', () => HttpResponse.error()],
])('while the issuer gives %s, the last keys serve for an hour, and then the reply is 503', async (_, fail) => {
  const pass = stopClocks()
  const status = statusChecker()
  expect(await status(first.sign())).toBe(200)
  issuer.fail = fail
  pass(3500)
  expect([await status(first.sign()), await status(first.sign()), await status(second.sign())]).toEqual([200, 200, 503])
  expect(issuer.fetches).toBe(2)
  pass(101)
  expect(await status(first.sign())).toBe(503)
  issuer.fail = undefined
  pass(10.1)
  expect(await status(first.sign())).toBe(200)
})

test.each([
  [{ issuer: 'https://issuer.test' }, 'the issuer calls itself https://issuer.test; the setting must match exactly'],
  [{ jwks_uri: 'http://keys.test/jwks' }, 'names keys without TLS'],
  [{ jwks_uri: undefined }, 'is not an OIDC discovery document'],
])('discovery with %o is not trusted, and a check says why', async (change, reason) => {
  expect(await checkIssuers(settingsOf(env))).toEqual([{ issuer: env.MILLRACE_AUTH_ISSUER }])
  Object.assign(issuer.discovery, change)
  expect(await checkerOf(env)(first.sign())).toMatchObject({ status: 503, headers: { 'Retry-After': '10' } })
  expect((await checkIssuers(settingsOf(env)))[0].error.message).toContain(reason)
})
