import { readWebSignIn } from '@millrace/service'
import { decodeJwt, SignJWT } from 'jose'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { authEnv, signToken } from '../support/tokens.ts'
import { checkerOf, settingsOf } from './support.ts'

afterEach(() => vi.useRealTimers())

async function check(preset, claims, typ = 'JWT', env = {}) {
  const token = new SignJWT(decodeJwt(await signToken({ sub: 'u', ...claims })))
    .setProtectedHeader({ alg: 'HS256', typ })
    .sign(Buffer.from(authEnv.MILLRACE_AUTH_SECRET))
  return checkerOf({ ...authEnv, MILLRACE_AUTH_PRESET: preset, ...env })(token)
}

const logout = { events: { 'http://schemas.openid.net/event/backchannel-logout': {} }, sid: 's' }
const entra = { oid: 'u', tid: 't', sub: 'pairwise', uti: 'x', ver: '2.0' }

test.each([
  ['ID', '', { nonce: 'n', auth_time: 1 }],
  ['ID', '', { azp: 'millrace', email: 'ada@example.com', at_hash: 'h' }],
  ['ID', '', { c_hash: 'h', scope: 'chat' }],
  ['ID', '', { token_use: 'id' }],
  ['ID', '', {}, 'id_token+jwt'],
  ['ID', 'keycloak', { typ: 'ID', azp: 'millrace', sid: 's' }],
  ['ID', 'entra', { ...entra, preferred_username: 'ada@example.com', roles: ['staff'] }],
  ['ID', 'okta', { jti: 'ID.x', ver: 1, amr: ['pwd'], groups: ['staff'] }],
  ['ID', 'auth0', { sid: 's', nickname: 'ada' }],
  ['logout', '', logout],
  ['logout', '', {}, 'application/logout+JWT'],
  ['logout', 'keycloak', { typ: 'Logout' }],
  ['event', '', {}, 'secevent+jwt'],
  ['refresh', 'keycloak', { typ: 'Refresh', scope: 'openid' }],
])('%s token %# is refused, and the setting admits ID tokens alone', async (kind, preset, claims, typ = 'JWT') => {
  const refusal = { status: 401, code: 'invalid_token', message: expect.stringContaining(`${kind} token`) }
  expect(await check(preset, claims, typ)).toMatchObject(refusal)
  const lenient = await check(preset, claims, typ, { MILLRACE_AUTH_ACCEPT_ID_TOKENS: 'true' })
  expect(lenient).toMatchObject(kind === 'ID' ? { user: 'u' } : refusal)
})

test.each([
  ['', {}],
  ['', { name: 'Ada', email: 'ada@example.com', sid: 's', auth_time: 1, events: ['conference'] }],
  ['', { nonce: 'n' }, 'at+jwt'],
  ['', { nonce: 'n', scp: 'chat' }],
  ['keycloak', { typ: 'Bearer', nonce: 'n', azp: 'web' }],
  ['entra', { ...entra, azp: 'web', scp: 'chat', name: 'Ada' }],
  ['entra', { ...entra, sub: 'u', appid: 'daemon' }],
  ['auth0', { azp: 'machine', gty: 'client-credentials' }],
  ['cognito', { aud: undefined, client_id: 'millrace', token_use: 'access' }],
])('access token %# is accepted', async (preset, claims, typ = 'JWT') => {
  expect(await check(preset, claims, typ)).toHaveProperty('user', 'u')
})

test("Okta's users are their stable ids, and its programs their client ids", async () => {
  const person = { sub: 'ada@example.com', uid: '00u1', cid: '0oa1', jti: 'AT.x', scp: ['chat'] }
  expect(await check('okta', person)).toHaveProperty('user', '00u1')
  expect(await check('okta', { ...person, sub: '0oa1', uid: undefined })).toHaveProperty('user', '0oa1')
  expect(await check('okta', person, 'JWT', { MILLRACE_AUTH_USER_CLAIM: 'sub' })).toHaveProperty('user', person.sub)
  expect(await check('okta', person, 'JWT', { MILLRACE_AUTH_USER_CLAIM: 'employee' })).toHaveProperty('status', 401)
})

test('a clock that is put back refuses only a token that forbids earlier use, and says what time it is', async () => {
  const now = Math.floor(Date.now() / 1000)
  vi.useFakeTimers({ toFake: ['Date'], now: (now - 3600) * 1000 })
  expect(await check('', { iat: now, exp: now + 600 })).toHaveProperty('user', 'u')
  expect((await check('', { nbf: now, exp: now + 600 })).message).toContain(new Date().toISOString())
})

describe("the web chat's sign-in", () => {
  const web = { ...authEnv, MILLRACE_WEB_CLIENT_ID: 'web', MILLRACE_AUTH_REQUIRED_SCOPES: 'chat/ask, staff' }

  test('asks Cognito only for scopes that it can have', () => {
    const { oidc } = readWebSignIn(settingsOf({ ...web, MILLRACE_AUTH_PRESET: 'Cognito' }))
    expect(oidc).toMatchObject({ preset: 'cognito', scope: 'openid profile chat/ask' })
    expect(readWebSignIn(settingsOf(web)).oidc.scope).toBe('openid profile offline_access chat/ask staff')
  })

  test('takes the preset of the listed issuer that it uses', () => {
    const pool = { name: 'pool', issuer: 'https://pool.test', audience: 'web', preset: 'cognito' }
    const env = { ...web, MILLRACE_AUTH_PRESET: 'okta', MILLRACE_WEB_ISSUER: pool.issuer }
    expect(readWebSignIn(settingsOf(env, { auth: { issuers: [pool] } })).oidc.preset).toBe('cognito')
  })
})
