import { createPrivateKey } from 'node:crypto'
import { generateSiteKey, signSiteToken } from '@millrace/service'
import { expect, test } from 'vitest'
import { authEnv, signToken } from '../support/tokens.ts'
import { checkerOf } from './support.ts'

const profileOf = ({ name, email, groups }) => ({ name, email, groups })

test.each([
  [{}, { name: 'Ada', email: 'ada@acme.test', groups: ['b', 'a', 'b'] }, ['a', 'b']],
  [
    { MILLRACE_AUTH_PRESET: 'cognito' },
    { client_id: 'millrace', name: 'Ada', email: 'ada@acme.test', 'cognito:groups': ['a'] },
    ['a'],
  ],
  [
    { MILLRACE_AUTH_NAME_CLAIM: 'me.nick', MILLRACE_AUTH_EMAIL_CLAIM: 'upn', MILLRACE_AUTH_GROUPS_CLAIM: 'team' },
    { me: { nick: 'Ada' }, upn: 'ada@acme.test', team: 'Sales team' },
    ['Sales team'],
  ],
  [{}, { name: 'Ada', email: 'ada@acme.test', groups: [12, '12', 7] }, ['12', '7']],
])('with %j, the name, address and groups come from their claims', async (env, claims, groups) => {
  const caller = await checkerOf({ ...authEnv, ...env })(signToken(claims))
  expect(profileOf(caller)).toEqual({ name: 'Ada', email: 'ada@acme.test', groups })
})

test('a claim that is not short text is left out, and the token still works', async () => {
  const caller = await checkerOf(authEnv)(
    signToken({ sub: 'ada', name: { given: 'Ada' }, email: 'a\0', groups: [1.5, 'x'.repeat(600), 'a'] }),
  )
  expect([caller.user, profileOf(caller)]).toEqual(['ada', { groups: ['a'] }])
})

test("a site's token carries the name and groups, and keeps the address at the site", async () => {
  const { privateKey, publicKey } = generateSiteKey()
  const local = await checkerOf(authEnv)(signToken({ name: 'Ada', email: 'ada@acme.test', groups: ['a'] }))
  const check = checkerOf({}, { sites: { north: { tenant: 'north', publicKey } } })
  expect(profileOf(await check(signSiteToken('north', createPrivateKey(privateKey), local)))).toEqual({
    name: 'Ada',
    groups: ['a'],
  })
})
