import { createPrivateKey } from 'node:crypto'
import { Client } from '@millrace/protocol/client'
import { generateSiteKey, RESUME_HEADER, signSiteToken } from '@millrace/service'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { askAndHold } from '../support/held-reply.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { startStack } from '../support/stack.ts'
import { authEnv } from '../support/tokens.ts'
import { createUser } from '../support/user.ts'
import { agUiRun, aiSdkChat, classifyRoutes, SECRET } from './routes.ts'
import { ADMIN_SCOPE, adminConfig, newTenant } from './support.ts'

const siteKey = generateSiteKey()
const hello = (reply) => reply.text('Hello').finish()
let mcp
let stack
let acme
let ada
let routes
let stored

beforeAll(async () => {
  mcp = await startMcp({ refund: { run: () => 'refunded' }, look: { readOnly: true, run: () => 'seen' } })
  const site = { tenant: 'acme', publicKey: siteKey.publicKey }
  const issuer = (name) => ({
    name,
    issuer: name,
    audience: 'millrace',
    secret: authEnv.MILLRACE_AUTH_SECRET,
    tenant: 'acme',
  })
  stack = await startStack({
    config: {
      ...adminConfig,
      keys: { days: 1 },
      sites: { branch: site, office: { ...site, scopes: [ADMIN_SCOPE] } },
      auth: { issuers: [issuer('partner'), { ...issuer('staff'), scopes: [ADMIN_SCOPE] }] },
      mcpServers: { shop: { url: mcp.url } },
      documents: [
        { name: 'handbook', tenants: ['acme'], writeScopes: ['docs'] },
        { name: 'private', scopes: ['docs'], writeScopes: ['docs'] },
      ],
    },
  })
  acme = await newTenant(stack, stack.api.url, 'acme')
  ada = await (await acme.user('ada', { scope: 'docs', groups: [SECRET] })).at(stack.api.url)
  routes = classifyRoutes(await fillWithSecrets())
  stored = await allOfAdas()
})
afterAll(() => Promise.all([stack.close(), mcp.close()]))

/** Gives Ada something behind every route, with a call that waits for her approval. */
async function fillWithSecrets() {
  const chatId = 'chat-1'
  await ada.send('PUT', '/v1/collections/handbook/documents/leave.md', '# Leave\n\nThirty days.')
  await ada.send('PUT', '/v1/collections/private/documents/leave.md', SECRET)
  await (await ada.fetch('POST', '/v1/ai-sdk/chat', aiSdkChat(chatId, SECRET))).text()
  await (await ada.fetch('POST', '/v1/ag-ui', agUiRun(chatId, SECRET))).text()
  const response = await ada.send('POST', '/v1/responses', { model: 'mock', input: SECRET })
  await ada.send('POST', `/v1/answers/${response.headers.get('x-answer-id')}/feedback`, {
    rating: 'down',
    comment: SECRET,
  })
  stack.provider.script = (reply) =>
    reply.calls(['shop__refund', { SECRET }, 'pay'], ['shop__look', { SECRET }]).finish('tool_calls')
  const answer = await ada.open({
    message: SECRET,
    attachments: [{ name: 'note.txt', mediaType: 'text/plain', data: btoa(SECRET) }],
  })
  await answer.until(() => answer.all('tool').some(({ status }) => status === 'succeeded'))
  const isIndexed = async () => (await ada.get('/v1/collections')).collections.every(({ pending }) => pending === 0)
  await vi.waitUntil(isIndexed, 30_000)
  stack.provider.script = hello
  const key = await ada.send('POST', '/v1/keys', { name: SECRET })
  return { keyId: key.body.id, ...answer.ids, responseId: response.body.id, chatId, user: 'ada' }
}

async function allOfAdas() {
  const { audit, ...state } = await acme.admin.user('ada')
  return [state, await ada.get('/v1/me/export'), await ada.get('/v1/collections/private/documents')]
}

async function viaSite(site, user) {
  const caller = { tenant: '', user, scopes: [ADMIN_SCOPE], expiresAt: Date.now() + 600_000 }
  return createUser(stack.api.url, {}, await signSiteToken(site, createPrivateKey(siteKey.privateKey), caller))
}

async function viaKey(maker) {
  const { body } = await (await maker.at(stack.api.url)).send('POST', '/v1/keys', { name: 'App' })
  return createUser(stack.api.url, {}, body.key)
}

/** Where they can, they have Ada's name, her tenant, or an administrator's scope. */
const visitors = {
  'another user': { isInTenant: true, signIn: () => acme.user('bob') },
  "another tenant's user of the same name": { signIn: () => stack.user({ tenant: 'globex', sub: 'ada' }) },
  "another tenant's administrator": {
    isAdmin: true,
    signIn: () => stack.user({ tenant: 'initech', scope: ADMIN_SCOPE }),
  },
  "the empty tenant's administrator": { isAdmin: true, signIn: () => stack.user({ scope: ADMIN_SCOPE }) },
  "a site's user": { isInTenant: true, signIn: () => viaSite('branch', 'ada') },
  "a further issuer's user": {
    isInTenant: true,
    signIn: () => stack.user({ iss: 'partner', sub: 'ada', scope: ADMIN_SCOPE }),
  },
  "the key of the tenant's administrator": { isInTenant: true, isKey: true, signIn: () => viaKey(acme.root) },
  "the key of a site's user": {
    isInTenant: true,
    isKey: true,
    signIn: async () => viaKey(await viaSite('office', 'ada')),
  },
  "a blocked user's key": {
    isBlocked: true,
    async signIn() {
      const key = await viaKey(await acme.user('trudy'))
      await acme.admin.setBlocked('trudy', true)
      return key
    },
  },
  'a blocked administrator': {
    isBlocked: true,
    async signIn() {
      await acme.admin.setBlocked('eve', true)
      return acme.user('eve', { scope: ADMIN_SCOPE })
    },
  },
}

function expectedOf(kind, { status, needsSignIn }, { isBlocked, isAdmin, isInTenant, isKey }) {
  if (kind === 'open') return 'success'
  if (isBlocked || (isKey && needsSignIn)) return 403
  const usual = { own: 'success', foreign: 404, admin: isAdmin ? 'success' : 403, tenant: isInTenant ? 'success' : 404 }
  return status ?? usual[kind]
}

test('every route of the OpenAPI document is classified', async () => {
  const { paths } = await ada.get('/v1/openapi.json')
  const described = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { security }]) => [
      `${method.toUpperCase()} ${path}`,
      security?.length === 0,
    ]),
  )
  const classified = Object.entries(routes).map(([address, [kind]]) => [address, kind === 'open'])
  expect(Object.fromEntries(classified)).toEqual(Object.fromEntries(described))
})

test.for(Object.entries(visitors))('%s gets only what is theirs from each route', async ([, visitor]) => {
  const user = await (await visitor.signIn()).at(stack.api.url)
  const [got, expected] = [{}, {}]
  const promptsBefore = stack.provider.requests.length
  for (const [address, [kind, { params, query = '', body, isEndless, ...outcome } = {}]] of Object.entries(routes)) {
    const [method, path] = address.replace(/{(\w+)}/g, (_, name) => params[name]).split(' ')
    const response = await user.fetch(method, `${path}?${query}`, body)
    const text = isEndless ? await response.body.cancel() : await response.text()
    got[address] = text?.includes(SECRET) ? 'a leak' : response.ok ? 'success' : response.status
    expected[address] = expectedOf(kind, outcome, visitor)
  }
  expect(got).toEqual(expected)
  expect(JSON.stringify(stack.provider.requests.slice(promptsBefore))).not.toContain(SECRET)
  expect(await allOfAdas()).toEqual(stored)
})

test('what the visitors were refused is there, for Ada and her own administrator', async () => {
  for (const [address, [kind, { params, query = '', isEndless } = {}]] of Object.entries(routes)) {
    const [method, path] = address.replace(/{(\w+)}/g, (_, name) => params[name]).split(' ')
    if (method !== 'GET' || isEndless || !['foreign', 'admin'].includes(kind)) continue
    const response = await (kind === 'admin' ? acme.root : ada).fetch(method, `${path}?${query}`)
    expect([address, response.status]).toEqual([address, 200])
    if (/admin.*(usage|feedback|audit|export)/.test(path)) expect(await response.text()).toContain(SECRET)
    else await response.body.cancel()
  }
})

test('a site or a further issuer makes an administrator where its entry lists the scope', async () => {
  for (const user of [await viaSite('office', 'root'), await stack.user({ iss: 'staff', scope: ADMIN_SCOPE })]) {
    const direct = await user.at(stack.api.url)
    expect(await direct.get('/v1/admin/users/ada')).toMatchObject({ known: true })
    expect((await direct.get('/v1/usage')).administrator).toBe(true)
  }
  expect((await ada.get('/v1/usage')).administrator).toBeUndefined()
})

test('through a relay, an id with any characters names its user', async () => {
  const { admin } = new Client({ url: stack.url, token: acme.root.token })
  const name = 'Zoë 100%25/export?#'
  const user = await viaSite('branch', name)
  await admin.setBlocked(`@site:branch/${name}`, true)
  expect((await user.send('GET', '/v1/models')).body.code).toBe('user_blocked')
  await expect(admin.setHeld('a\0b', true)).rejects.toMatchObject({ status: 400 })
})

test("a relay does not resume a blocked user's reply, and nor can its secret", async () => {
  const user = await acme.user('mallory')
  const relayed = await askAndHold(stack, user)
  const headers = { [RESUME_HEADER]: 's'.repeat(43) }
  const direct = await askAndHold(stack, await user.at(stack.api.url), 'Hi', headers)
  await acme.admin.setBlocked('mallory', true)

  for (const { answer } of [relayed, direct])
    expect(await answer.closed).toMatchObject({ aborted: true, ending: undefined })
  const body = JSON.stringify({ attempt: 1, hasHeaders: false, bytes: 0, tail: '' })
  expect((await fetch(`${stack.api.url}/v1/replies/resume`, { method: 'POST', headers, body })).status).toBe(403)
})
