import { join } from 'node:path'
import { generateSiteKey } from '@millrace/service'
import { exportJWK, generateKeyPair } from 'jose'
import Provider from 'oidc-provider'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { serve } from '../support/loopback.ts'
import { startRelay } from '../support/programs.ts'
import { startStack } from '../support/stack.ts'
import { createUser, Reading } from '../support/user.ts'

/** A real OpenID provider, whose tokens all name the user "ada". `env` makes a program trust it by discovery. */
async function startIssuer() {
  const server = await serve()
  const { privateKey } = await generateKeyPair('RS256', { extractable: true })
  const client = { client_id: 'ada', client_secret: 'secret' }
  const provider = new Provider(server.url, {
    jwks: { keys: [await exportJWK(privateKey)] },
    clients: [{ ...client, grant_types: ['client_credentials'], redirect_uris: [], response_types: [] }],
    ttl: { ClientCredentials: 600 },
    features: {
      devInteractions: { enabled: false },
      clientCredentials: { enabled: true },
      resourceIndicators: {
        defaultResource: () => 'urn:millrace',
        getResourceServerInfo: () => ({ scope: 'chat', audience: 'millrace', accessTokenFormat: 'jwt' }),
      },
    },
  })
  server.server.on('request', provider.callback())
  async function signIn(scope) {
    const body = new URLSearchParams({ grant_type: 'client_credentials', ...(scope && { scope }) })
    const headers = { authorization: `Basic ${btoa('ada:secret')}` }
    return (await (await fetch(`${server.url}/token`, { method: 'POST', headers, body })).json()).access_token
  }
  const env = { MILLRACE_AUTH_ISSUER: server.url, MILLRACE_AUTH_SECRET: '', MILLRACE_AUTH_REQUIRED_SCOPES: 'chat' }
  return { ...server, env, signIn }
}

const [central, local] = await Promise.all([startIssuer(), startIssuer()])
const keys = { north: generateSiteKey(), south: generateSiteKey() }
const folder = makeFolder({ north: keys.north.privateKey, south: keys.south.privateKey })
const running = {}

beforeAll(async () => {
  const sites = {
    north: { tenant: 'north-ltd', publicKey: keys.north.publicKey },
    south: { tenant: 'south-ltd', publicKey: keys.south.publicKey },
  }
  running.hub = await startStack({ env: central.env, config: { sites }, relay: { env: central.env } })
  const startSite = (name, key) => {
    const site = { MILLRACE_SITE_NAME: name, MILLRACE_SITE_KEY_FILE: join(folder.path, key) }
    return startRelay(running.hub.api.url, { env: { ...local.env, ...site, MILLRACE_AUTH_COOKIE: 'sid' } })
  }
  const [north, south, mixedUp] = await Promise.all([
    startSite('north', 'north'),
    startSite('south', 'south'),
    startSite('north', 'south'),
  ])
  Object.assign(running, { north, south, mixedUp })
})
afterAll(() => Promise.all([central, local, folder, ...Object.values(running)].map((part) => part.close())))

const signedIn = async (place, issuer, scope = 'chat') => createUser(place.url, {}, await issuer.signIn(scope))

test("a provider's token works through the relay as the user's own, given the required scope", async () => {
  expect((await (await signedIn(running.hub, central)).ask('Hi')).text).toBe('Hello')
  const refused = await (await signedIn(running.hub, central, '')).send('GET', '/v1/models')
  expect([refused.status, refused.body.code]).toEqual([403, 'insufficient_scope'])
})

test("a token that the API does not trust works through its site's relay, in the site's tenant", async () => {
  expect((await (await signedIn(running.hub.api, local)).send('GET', '/v1/models')).status).toBe(401)
  expect((await (await signedIn(running.north, local)).ask('Hi')).text).toBe('Hello')
  await expect.poll(() => running.hub.api.lines.join()).toContain('"tenant":"north-ltd","user":"@site:north/ada"')
})

test('a cookie follows an answer under site identity', async () => {
  const user = await signedIn(running.north, local)
  const url = `${running.north.url}/v1/answers/${(await user.ask('Hi')).ids.answerId}/events`
  expect((await new Reading(await fetch(url, { headers: { cookie: `sid=${user.token}` } })).closed).text).toBe('Hello')
})

test('a user of the same name elsewhere is someone else, and no site can speak for another', async () => {
  const path = `/v1/answers/${(await (await signedIn(running.north, local)).ask('Hi')).ids.answerId}`
  const status = async (place, issuer) => (await (await signedIn(place, issuer)).send('GET', path)).status
  expect(await status(running.north, local)).toBe(200)
  expect(await status(running.south, local)).toBe(404)
  expect(await status(running.hub, central)).toBe(404)
  expect(await status(running.mixedUp, local)).toBe(401)
})
