import { exportJWK, generateKeyPair, SignJWT } from 'jose'
import { expect, onTestFinished, test } from 'vitest'
import { serve } from '../support/loopback.ts'
import { startRelay } from '../support/programs.ts'
import { createUser } from '../support/user.ts'
import { RELOADED, reload } from './harness.ts'

function owned(part) {
  onTestFinished(() => part.close())
  return part
}

/** Answers with its name. A reply to `/v1/held` stays open until `finish`. */
async function startUpstream(name) {
  const held = []
  const server = await serve((request, response) => {
    response.writeHead(200, { 'content-type': 'text/plain' }).write(name)
    if (request.url === '/v1/held') held.push(response)
    else response.end()
  })
  return owned({ ...server, finish: () => held.splice(0).map((response) => response.end(' ended')) })
}

test('upstreams and limits change while a reply is open, which still counts and runs to its end', async () => {
  const [first, second] = [await startUpstream('first'), await startUpstream('second')]
  const relay = owned(await startRelay('', { config: { relay: { upstreams: [first.url] } } }))
  const user = await createUser(relay.url)
  const held = await user.fetch('GET', '/v1/held')

  expect(await reload(relay, { relay: { upstreams: [second.url], maxStreamsPerUser: 1 } })).toMatchObject(RELOADED)
  expect((await user.fetch('GET', '/v1/usage')).status).toBe(429)
  const other = await createUser(relay.url)
  expect(await (await other.fetch('GET', '/v1/usage')).text()).toBe('second')

  const refused = await reload(relay, { relay: { upstreams: [first.url], maxStreams: -1 } })
  expect(refused.cause).toMatch(/^relay\.maxStreams/)
  expect(await (await other.fetch('GET', '/v1/usage')).text()).toBe('second')
  first.finish()
  expect(await held.text()).toBe('first ended')
})

test('an issuer can be added and removed, and a reload keeps the keys of one that is down', async () => {
  const { publicKey, privateKey } = await generateKeyPair('ES256')
  const keys = JSON.stringify({ keys: [await exportJWK(publicKey)] })
  let isDown = false
  const issuer = owned(await serve((_, response) => response.writeHead(isDown ? 503 : 200).end(keys)))
  const token = await new SignJWT({ iss: issuer.url, aud: 'millrace', sub: 'ada' })
    .setProtectedHeader({ alg: 'ES256' })
    .setExpirationTime('1h')
    .sign(privateKey)
  const upstream = await startUpstream('only')
  const relay = owned(await startRelay(upstream.url, { config: {} }))
  const user = await createUser(relay.url, {}, token)
  const status = async () => (await user.fetch('GET', '/v1/usage')).status
  const auth = { issuers: [{ name: 'partner', issuer: issuer.url, audience: 'millrace', jwksUrl: issuer.url }] }

  expect(await status()).toBe(401)
  await reload(relay, { auth })
  expect(await status()).toBe(200)
  isDown = true
  await reload(relay, { auth, relay: { upstreams: [issuer.url] } })
  expect(await (await user.fetch('GET', '/v1/usage')).text()).toBe('only')
  expect(relay.lines.join()).toContain('relay.upstreams is not used: it needs a restart')
  await reload(relay, {})
  expect(await status()).toBe(401)
})
