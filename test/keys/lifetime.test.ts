import { join } from 'node:path'
import { Client } from '@millrace/protocol/client'
import { generateSiteKey } from '@millrace/service'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { createMillrace } from '../../apps/cli/dist/index.js'
import { run } from '../cli/command.ts'
import { RELOADED, reload } from '../reloading/harness.ts'
import { makeFolder } from '../support/folders.ts'
import { startApi, startRelay } from '../support/programs.ts'
import { startStack } from '../support/stack.ts'
import { describeEachStore } from '../support/stores.ts'
import { authEnv } from '../support/tokens.ts'
import { createUser } from '../support/user.ts'

const keys = { days: 30 }
const siteKey = generateSiteKey()
const folder = makeFolder({ 'site.pem': siteKey.privateKey })
afterAll(() => folder.close())

async function keyOf(user, url) {
  const { status, body } = await user.send('POST', '/v1/keys', { name: 'App' })
  expect(status).toBe(200)
  return createUser(url, {}, body.key)
}

const outcomes = (apps) =>
  Promise.all(apps.map(async (app) => (await app.send('GET', '/v1/models')).body.detail ?? 'works'))

test("a key keeps its maker's site or issuer through a chain of relays, and has no more than that still grants", async () => {
  const site = { tenant: 'north-ltd', publicKey: siteKey.publicKey, scopes: ['hr'] }
  const { MILLRACE_AUTH_SECRET: secret } = authEnv
  const partner = {
    name: 'partner',
    issuer: 'partner',
    audience: 'millrace',
    secret,
    requiredScopes: 'chat',
    scopes: ['hr'],
  }
  const config = {
    keys,
    sites: { north: site },
    auth: { issuers: [partner] },
    assistants: { all: { instructions: 'Help {{user.name}}.' }, hr: { scopes: ['hr'] } },
  }
  const stack = await startStack({ config })
  onTestFinished(() => stack.close())
  const siteEnv = { MILLRACE_SITE_NAME: 'north', MILLRACE_SITE_KEY_FILE: join(folder.path, 'site.pem') }
  const [north, edge] = await Promise.all([startRelay(stack.api.url, { env: siteEnv }), startRelay(stack.url)])
  onTestFinished(() => Promise.all([north.close(), edge.close()]))
  const change = async (changes) =>
    expect(await reload(stack.api, Object.assign(config, changes))).toMatchObject(RELOADED)

  const ada = await createUser(north.url, { sub: 'ada', name: 'Ada Lovelace', scope: 'hr other' })
  const apps = [
    await keyOf(ada, north.url),
    await keyOf(await createUser(stack.api.url, { iss: 'partner', scope: 'chat hr' }), edge.url),
    await keyOf(await stack.user({ sub: '@odd' }), north.url),
  ]
  const [adas] = apps
  for (const app of [adas, await adas.at(edge.url)]) {
    expect(await app.get('/v1/me/export')).toMatchObject({ tenant: 'north-ltd', user: '@site:north/ada' })
    expect((await app.ask('Hi')).text).toBe('Hello')
    expect(stack.provider.requests.at(-1).body.messages[0].content).toContain('Help Ada Lovelace.')
  }
  const assistantsOf = async (app) => (await app.get('/v1/assistants')).assistants.map(({ name }) => name)
  expect(await Promise.all(apps.map(assistantsOf))).toEqual([['all', 'hr'], ['all', 'hr'], ['all']])

  const untrusted = expect.stringContaining('no longer trusted')
  await change({
    sites: { north: { ...site, scopes: [] } },
    auth: { issuers: [{ ...partner, issuer: 'another' }] },
  })
  expect(await outcomes(apps)).toEqual(['works', untrusted, 'works'])
  expect(await assistantsOf(adas)).toEqual(['all'])

  const changes = await adas.stream('GET', '/v1/events')
  await change({ sites: {}, auth: {} })
  expect((await changes.closed).aborted).toBe(true)
  expect(await outcomes(apps)).toEqual([untrusted, untrusted, 'works'])

  await change({ keys: undefined })
  expect(await outcomes(apps)).toEqual(Array(3).fill(expect.stringContaining('turned off')))
  const maker = new Client({ url: stack.url, token: (await stack.user({ sub: '@odd' })).token })
  expect(await maker.keys.list()).toEqual({ keys: [expect.objectContaining({ name: 'App' })] })
  await expect(maker.keys.create({ name: 'More' })).rejects.toMatchObject({ status: 403, code: 'keys_off' })
})

describeEachStore('keys and the commands', (start) => {
  test('a key outlives a routine rotation, but not the move of its user or a leak of the signing key', async () => {
    const secretEnv = { MILLRACE_SECRET_KEY: 'a secret key for tests that is long enough' }
    const stack = await start({ env: secretEnv, config: { keys } })
    const env = { ...secretEnv, MILLRACE_DATA_DIR: stack.dataDir, DATABASE_URL: stack.databaseUrl }
    const [ada, bob] = [await stack.user({ sub: 'ada' }), await stack.user({ sub: 'bob' })]
    const apps = [await keyOf(ada, stack.url), await keyOf(bob, stack.url)]
    await apps[0].ask('Hi')

    await stack.api.close()
    expect((await run(['move-users', 'ada', 'ada2'], { env })).code).toBe(0)
    expect((await run(['rotate-key'], { env })).code).toBe(0)
    await stack.restartApi()
    const revoked = 'The key has been revoked.'
    expect(await outcomes(apps)).toEqual([revoked, 'works'])

    expect((await run(['rotate-key', '--revoke'], { env })).code).toBe(0)
    await expect.poll(() => outcomes(apps), { timeout: 30_000 }).not.toContain('works')
    expect((await bob.get('/v1/keys')).keys).toEqual([])
    expect(await stack.query("select owner, actor from audit where action = 'key.revoked' order by owner")).toEqual([
      { owner: '["","ada2"]', actor: null },
      { owner: '["","bob"]', actor: null },
    ])
  })
})

test('with PostgreSQL, keys need the secret key', async () => {
  const starting = startApi({ env: { DATABASE_URL: 'postgres://127.0.0.1/unused' }, config: { keys } })
  await expect(starting).rejects.toThrow('MILLRACE_SECRET_KEY: is required, since keys is set')
})

test("in the library, a key stands in for the host's own sign-in", async () => {
  const data = makeFolder()
  const authenticate = (request) => request.headers.get('cookie') === 'session=ada' && { user: 'ada' }
  const millrace = await createMillrace({ dataDir: data.path, authenticate, keys, shutdown: { graceSeconds: 0 } })
  onTestFinished(() => millrace.close().then(data.close))
  const making = { method: 'POST', headers: { cookie: 'session=ada' }, body: '{"name":"App"}' }
  const { key } = await (await millrace.app.request('/v1/keys', making)).json()
  const exported = await millrace.app.request('/v1/me/export', { headers: { authorization: `Bearer ${key}` } })
  expect(await exported.json()).toMatchObject({ user: 'ada', keys: [{ name: 'App' }] })
})
