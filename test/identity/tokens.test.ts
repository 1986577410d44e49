import { createPrivateKey } from 'node:crypto'
import { generateSiteKey, issueToken, signSiteToken } from '@millrace/service'
import * as fc from 'fast-check'
import { decodeJwt, SignJWT, UnsecuredJWT } from 'jose'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { authEnv, signToken } from '../support/tokens.ts'
import { checkerOf, settingsOf, stopClocks } from './support.ts'

const check = checkerOf(authEnv)
const now = Math.floor(Date.now() / 1000)
const challenge = (status, parameters) => ({
  status,
  headers: { 'WWW-Authenticate': `Bearer realm="millrace"${parameters}` },
})
const invalid = challenge(401, ', error="invalid_token"')
const malformed = challenge(400, ', error="invalid_request"')

afterEach(() => vi.restoreAllMocks())

describe('a token', () => {
  test('names its caller', async () => {
    const claims = {
      sub: 'auth0|ada',
      tenant: 7,
      scope: 'a b',
      scp: ['b', 'c'],
      aud: ['x', 'millrace'],
      exp: now + 600,
    }
    const caller = { user: 'auth0|ada', tenant: '7', scopes: ['a', 'b', 'c'], expiresAt: (now + 600) * 1000 }
    expect(await check(signToken(claims))).toEqual(caller)
  })

  test.each([
    { exp: undefined },
    { exp: now - 1 },
    { nbf: now + 600 },
    { sub: undefined },
    { sub: '' },
    { sub: 'a\u0000' },
    { sub: '\ud800' },
    { sub: 'a'.repeat(513) },
    { tenant: ['a', 'b'] },
    { aud: undefined },
    { aud: 'other millrace' },
    { iss: 'https://issuer.test/' },
  ])('is refused with claims %#', async (claims) => {
    expect(await check(signToken(claims))).toMatchObject(invalid)
  })

  test('is refused when it is unsigned, signed by another, or no JWT', async () => {
    const claims = decodeJwt(await signToken())
    const foreign = new SignJWT(claims).setProtectedHeader({ alg: 'HS256' }).sign(Buffer.alloc(32))
    for (const token of [new UnsecuredJWT(claims).encode(), foreign, 'opaque', 'a.b.c']) {
      expect(await check(token)).toMatchObject(invalid)
    }
  })

  test('may come from a clock that runs a little ahead, and is not remembered past its expiry', async () => {
    const pass = stopClocks()
    const start = Math.floor(Date.now() / 1000)
    const token = await signToken({ nbf: start + 20, exp: start + 25 })
    expect(await check(token)).toBe(await check(token))
    pass(25)
    expect(await check(token)).toMatchObject({ ...invalid, message: 'The token has expired.' })
  })

  test('needs every required scope', async () => {
    const strict = checkerOf({ ...authEnv, MILLRACE_AUTH_REQUIRED_SCOPES: 'chat, staff' })
    const refusal = challenge(403, ', error="insufficient_scope", scope="chat staff"')
    expect(await strict(signToken({ scope: 'chat' }))).toMatchObject(refusal)
    expect(await strict(signToken({ scope: 'staff chat' }))).toHaveProperty('user')
  })
})

test('a token counts in the header, in a named cookie on a GET, and nowhere else', async () => {
  const token = await signToken({ sub: 'ada' })
  const withCookie = checkerOf({ ...authEnv, MILLRACE_AUTH_COOKIE: 'sid' })
  const headers = { cookie: `sid=${token}` }
  expect(await check({ headers: { authorization: `bearer  ${token}` } })).toHaveProperty('user', 'ada')
  expect(await withCookie({ headers })).toHaveProperty('user', 'ada')
  expect(await withCookie({ headers, method: 'POST' })).toMatchObject(challenge(401, ''))
  expect(await check({ headers })).toMatchObject(challenge(401, ''))
  expect(await check({ headers: { authorization: 'Basic eDp5' } })).toMatchObject(challenge(401, ''))
  expect(await check({ headers: { authorization: 'Bearer' } })).toMatchObject(malformed)
  expect(await check({ url: `/v1/models?a=1&access_token=${token}` })).toMatchObject(malformed)
})

test.each([
  [{ PRESET: 'entra' }, { oid: 'u', tid: 't', scp: 'a', roles: ['b'] }, 't'],
  [{ PRESET: 'keycloak' }, { sub: 'u', scope: 'a', realm_access: { roles: ['b'] } }, ''],
  [{ PRESET: 'okta' }, { sub: 'u', scp: ['a'], groups: ['b'] }, ''],
  [{ PRESET: 'Auth0' }, { sub: 'u', org_id: 't', scope: 'a', permissions: ['b'] }, 't'],
  [{ PRESET: 'cognito' }, { sub: 'u', aud: undefined, client_id: 'millrace', scope: 'a', 'cognito:groups': ['b'] }, ''],
  [
    { USER_CLAIM: 'who.id', TENANT_CLAIM: 'https://a.test/t', SCOPE_CLAIMS: 'r' },
    { who: { id: 'u' }, 'https://a.test/t': 't', r: 'a b' },
    't',
  ],
])('claims are found with %o, and an issued token has them', async (settings, claims, tenant) => {
  const named = Object.entries(settings).map(([name, value]) => [`MILLRACE_AUTH_${name}`, value])
  const env = { ...authEnv, ...Object.fromEntries(named) }
  const caller = { user: 'u', tenant, scopes: ['a', 'b'] }
  expect(await checkerOf(env)(signToken(claims))).toMatchObject(caller)
  expect(await checkerOf(env)(issueToken(settingsOf(env), { ...caller, lifetimeSeconds: 600 }))).toMatchObject(caller)
})

describe('several issuers and sites', () => {
  const [key, nextKey] = [generateSiteKey(), generateSiteKey()]
  const listed = (name, more) => ({
    name,
    issuer: name,
    audience: 'millrace',
    secret: authEnv.MILLRACE_AUTH_SECRET,
    ...more,
  })
  const site = { tenant: 't', publicKey: [nextKey.publicKey, key.publicKey], scopes: ['a'] }
  const config = { auth: { issuers: [listed('a'), listed('site', { tenant: 't' })] }, sites: { a: site, b: site } }
  const checkAny = checkerOf(authEnv, config)
  const vouch = (name, caller) =>
    signSiteToken(name, createPrivateKey(key.privateKey), {
      tenant: '',
      scopes: [],
      expiresAt: (now + 600) * 1000,
      ...caller,
    })

  test("adding them changes nobody's identity, and gives them no way into the first issuer's tenants", async () => {
    const token = await signToken({ sub: 'ada', tenant: 'acme' })
    expect(await checkAny(token)).toEqual(await check(token))
    expect(await checkAny(signToken({ iss: 'a', sub: 'ada', tenant: 'acme' }))).toMatchObject({
      user: '@a/ada',
      tenant: '@a/acme',
    })
    expect(await checkAny(signToken({ iss: 'site', tenant: 'acme' }))).toHaveProperty('tenant', 't')
  })

  test('no two users share an identity, whatever they are called', async () => {
    const name = fc.array(fc.constantFrom('', '@', 'a', '/', '@a/', '@site:a/', '@site:a:a/', ':a'), { maxLength: 2 })
    const source = fc.constantFrom(authEnv.MILLRACE_AUTH_ISSUER, 'a', 'site', 'site a', 'site b')
    const owners = new Map()
    const property = fc.asyncProperty(
      source,
      name,
      fc.constantFrom('', 'a', 'a/a'),
      async (iss, parts, localTenant) => {
        const sub = `${parts.join('')}u`
        const siteName = iss.split(' ')[1]
        const { user } = await checkAny(
          siteName ? vouch(siteName, { user: sub, tenant: localTenant }) : signToken({ iss, sub }),
        )
        const owner = JSON.stringify([iss, sub, siteName && localTenant])
        expect([typeof user, owners.get(user) ?? owner]).toEqual(['string', owner])
        owners.set(user, owner)
      },
    )
    await fc.assert(property, { numRuns: 400 })
  })

  test("a site's token keeps the user's expiry, and only the tenant and scopes that the API allows it", async () => {
    const token = await vouch('a', {
      user: 'ada',
      tenant: 'acme',
      scopes: ['a', 'admin'],
      expiresAt: (now + 600) * 1000 + 999,
    })
    const caller = { site: 'a', tenant: 't', user: '@site:a:acme/ada', scopes: ['a'], expiresAt: (now + 600) * 1000 }
    expect(await checkAny(token)).toEqual(caller)
    expect(await checkerOf({}, { sites: config.sites })(token)).toEqual(caller)
    expect(await checkerOf(authEnv, config, { acceptSites: false })(token)).toMatchObject(invalid)
  })
})
