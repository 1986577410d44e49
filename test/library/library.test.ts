import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { getRequestListener } from '@hono/node-server'
import { Client } from '@millrace/protocol/client'
import { Hono } from 'hono'
import { secureHeaders } from 'hono/secure-headers'
import { afterAll, assert, beforeAll, expect, inject, onTestFinished, test } from 'vitest'
import { z } from 'zod'
import { createMillrace, defineTool } from '../../apps/cli/dist/index.js'
import { makeFolder } from '../support/folders.ts'
import { askAndHold, inTurn } from '../support/held-reply.ts'
import { serve } from '../support/loopback.ts'
import { startProvider } from '../support/mock-provider.ts'
import { createDatabase } from '../support/postgres.ts'
import { authEnv, signToken } from '../support/tokens.ts'
import { createUser } from '../support/user.ts'

const hello = (reply) => reply.text('Hello').finish()
const tool = (name, execute, rest) =>
  defineTool({ name, description: name, input: z.object({}), approval: 'never', execute, ...rest })
const refunds = []
const lines = []
let provider
let server
let ada
const closers = []

async function open(options) {
  const data = makeFolder()
  const millrace = await createMillrace({
    dataDir: data.path,
    providers: { mock: { url: `${provider.url}/v1` } },
    models: { small: { provider: 'mock' } },
    shutdown: { graceSeconds: 0 },
    ...options,
  })
  closers.push(() => millrace.close().then(data.close))
  return millrace
}

beforeAll(async () => {
  provider = await startProvider()
  const authenticate = (request) => {
    const user = request.headers.get('authorization')?.slice('Bearer '.length)
    return user && { user, tenant: 'acme' }
  }
  const functions = [
    tool('stock', ({ sku }, { caller }) => ({ sku, left: 3n, for: caller.user }), {
      input: z.object({ sku: z.string() }),
    }),
    tool('sizes', () => ({ byName: new Map([['A1', new Set([1n, 2n])]]), byRow: new Map([[{ id: 1 }, 'S']]) })),
    tool('refund', () => refunds.push('run') && 'Refunded', { approval: undefined }),
    tool('throws', () => Promise.reject(new Error('password hunter2'))),
    tool('hangs', () => new Promise(() => {})),
    tool('private', () => 'secret', { tenants: ['globex'] }),
  ]
  const log = (line) => lines.push(line)
  const first = await open({
    authenticate,
    functions,
    log,
    origins: ['https://friend.example'],
    tools: { timeoutSeconds: 0.2 },
  })
  const issuer = {
    name: 'own',
    issuer: authEnv.MILLRACE_AUTH_ISSUER,
    audience: 'millrace',
    secret: authEnv.MILLRACE_AUTH_SECRET,
  }
  const second = await open({ auth: { issuers: [issuer] }, budgets: [{ per: 'caller', period: 'day', tokens: 0 }] })
  const app = new Hono()
    .use(secureHeaders())
    .use(async (c, next) => {
      c.header('X-Before', 'kept')
      if (c.req.header('x-peek')) await c.req.json()
      await next()
      c.header('X-After', 'kept')
    })
    .route('/assistant', first.app)
    .route('/other', second.app)
    .get('/assistant/about', (c) => c.text('ours'))
  server = await serve(getRequestListener(app.fetch, { overrideGlobalObjects: false }))
  ada = await createUser(`${server.url}/assistant`, {}, 'ada')
})
afterAll(() => Promise.all([...closers.map((close) => close()), server.close(), provider.close()]))

test("streams through the host's middleware, keeps its headers, and resumes", async () => {
  const { answer, reply } = await askAndHold({ provider }, ada, 'Hi', { 'x-peek': '1' })
  reply.text('One, ')
  await answer.until('One, ')
  answer.leave()
  reply.text('two.').finish()
  expect((await (await ada.follow(answer.ids.answerId, answer.lastEventId)).closed).text).toBe('two.')

  for (const { headers } of [
    answer,
    await ada.send('GET', '/v1/sessions'),
    await ada.send('GET', '/v1/answers/none'),
  ]) {
    expect(['x-before', 'x-after', 'x-frame-options'].map((name) => headers.get(name))).toEqual([
      'kept',
      'kept',
      'SAMEORIGIN',
    ])
  }
  expect(await (await fetch(`${server.url}/assistant/about`)).text()).toBe('ours')
  expect((await ada.get('/v1/openapi.json')).servers).toEqual([{ url: '/assistant' }])
})

test('a long answer arrives whole, a cut is an abort, and a client that leaves stops what it asked to', async () => {
  provider.script = (reply) => reply.text(...Array(200).fill('語'.repeat(2000))).finish()
  const client = new Client({ url: `${server.url}/assistant`, token: 'ada' })
  expect((await client.ask('Hi').finished()).text).toBe('語'.repeat(400_000))
  expect((await (await ada.stream('GET', '/v1/probe?test=cut&seconds=0.2')).closed).aborted).toBe(true)

  const { answer } = await askAndHold({ provider }, ada, { message: 'Hi', stopOnDisconnect: true })
  answer.leave()
  await expect.poll(async () => (await client.getAnswer(answer.ids.answerId)).reason).toBe('cancelled')
})

test('a function gets checked input and its caller, and one that throws or hangs is a failed call', async () => {
  const calls = [
    ['stock', { sku: 'A1' }],
    ['stock', { sku: 1 }],
    ['throws', {}],
    ['hangs', {}],
    ['private', {}],
    ['sizes', {}],
  ]
  provider.script = inTurn((reply) => reply.calls(...calls).finish('tool_calls'), hello)
  const { body } = await ada.send('POST', '/v1/chat', { message: 'Hi' }, { accept: 'application/json' })

  expect(body).toMatchObject({ text: 'Hello', reason: 'stop' })
  expect(body.tools).toMatchObject([
    { status: 'succeeded', result: '{"sku":"A1","left":"3","for":"ada"}' },
    { status: 'failed', result: expect.stringContaining('sku: expected string') },
    { status: 'failed' },
    { status: 'failed', cause: 'unknown_outcome' },
    { status: 'failed', result: expect.stringContaining('no tool named') },
    { status: 'succeeded', result: '{"byName":{"A1":["1","2"]},"byRow":[[{"id":1},"S"]]}' },
  ])
  expect(lines.join()).toContain('tool call failed')
  expect(JSON.stringify([body, lines])).not.toContain('hunter2')
})

test('a function waits for approval unless it says otherwise', async () => {
  provider.script = inTurn((reply) => reply.calls(['refund', {}]).finish('tool_calls'), hello)
  const answer = await (await ada.open('Hi')).until((reading) => reading.all('tool').length > 0)
  expect(refunds).toEqual([])
  await ada.send('POST', `/v1/answers/${answer.ids.answerId}/approvals`, { callId: 'call_0', approve: true })
  expect([(await answer.closed).text, refunds]).toEqual(['Hello', ['run']])
})

test.for([
  [{ 'sec-fetch-site': 'cross-site', origin: 'https://stranger.example' }, 403],
  [{ 'sec-fetch-site': 'same-site', origin: 'https://blog.stranger.example' }, 403],
  [{ origin: 'http://stranger.example' }, 403],
  [{ origin: 'null' }, 403],
  [{ 'sec-fetch-site': 'cross-site', origin: 'https://friend.example' }, 204],
  [{ 'sec-fetch-site': 'same-origin', origin: 'https://proxied.example' }, 204],
  [{ authorization: '' }, 401],
])('a change with %j gets %i', async ([headers, status]) => {
  const bob = await createUser(`${server.url}/assistant`, {}, 'bob')
  const reply = await bob.send('DELETE', '/v1/me', undefined, headers)
  expect(reply.status).toBe(status)
  expect(reply.headers.get('access-control-allow-origin')).toBe(
    headers.origin === 'https://friend.example' ? headers.origin : null,
  )
})

test('two engines in one process share neither callers, sessions nor budgets', async () => {
  provider.script = hello
  const { ids } = await ada.ask('Hi')
  const other = await createUser(`${server.url}/other`, {}, await signToken({ sub: 'ada', tenant: 'acme' }))
  expect((await other.send('GET', `/v1/answers/${ids.answerId}`)).status).toBe(404)
  expect((await other.send('POST', '/v1/chat', { message: 'Hi' })).body.code).toBe('budget_exceeded')
  expect((await (await ada.at(`${server.url}/other`)).send('GET', '/v1/sessions')).status).toBe(401)
})

test.for([
  [{}, 'authenticate: is required'],
  [{ authenticate() {}, limit: {} }, 'limit: unknown option'],
  [{ authenticate() {}, functions: [tool('a b', () => '')] }, 'functions: "a b" must be'],
  [{ authenticate() {}, functions: [tool('a', () => '', { tenant: ['acme'] })] }, 'functions[0].tenant: unknown field'],
  [
    { authenticate() {}, functions: [tool('a', () => '', { tenants: 'acme' })] },
    'functions[0].tenants: expected array',
  ],
  [
    { authenticate() {}, functions: [tool('a', () => '', { input: {} })] },
    'functions[0].input: must be a Zod 4 schema',
  ],
  [{ authenticate() {}, functions: [tool('a', () => '', { input: z.string() })] }, 'arguments are not an object'],
  [{ authenticate() {}, functions: [tool('a', undefined)] }, 'functions[0].execute: must be a function'],
  [{ authenticate() {}, log: {} }, 'log: must be a function'],
  [{ authenticate() {}, origins: ['shop.example'] }, 'origins[0]: must be * or an origin'],
  [{ authenticate() {}, databaseUrl: 'mysql://shop' }, 'databaseUrl: must start with postgres://'],
  [{ authenticate() {}, dataDir: undefined, env: { DATABASE_URL: 'postgres://shop' } }, 'give dataDir or databaseUrl'],
])('a wrong option is named: %j', async ([options, message]) => {
  await expect(open(options)).rejects.toThrow(message)
})

test.for(['sqlite', 'postgres'])(
  'on %s it touches no global, and close() leaves nothing running',
  async (kind, { skip }) => {
    skip(kind === 'postgres' && !inject('postgresUrl'))
    const folder = makeFolder({ 'documents/leave.md': '# Leave\n\nStaff get 25 days.' })
    onTestFinished(folder.close)
    const store =
      kind === 'sqlite'
        ? { dataDir: join(folder.path, 'data') }
        : { databaseUrl: await createDatabase(inject('postgresUrl')) }
    const options = {
      ...store,
      providers: { mock: { url: `${provider.url}/v1` } },
      models: { small: {} },
      documents: [{ path: join(folder.path, 'documents') }],
    }
    provider.script = inTurn(hello, (reply) => reply.text('Still going'))
    const env = { OPENAI_API_KEY: 'of the host', MILLRACE_CONFIG: 'missing.yaml' }
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [join(import.meta.dirname, 'guest.ts'), JSON.stringify(options)],
      { env, cwd: folder.path },
    )

    expect(JSON.parse(stdout)).toEqual({ text: 'Hello', changed: [], left: [] })
    expect(provider.requests.at(-1).headers.authorization).toBeUndefined()
  },
)

test('an assistant gets the name and groups that authenticate gives, and only the functions that it lists', async () => {
  const { app } = await open({
    authenticate: () => ({ user: 'ada', name: 'Ada Lovelace', groups: ['sales'] }),
    functions: [tool('listed', () => ''), tool('unlisted', () => '')],
    assistants: { desk: { instructions: 'Help {{user.name}} of {{user.groups}}.', tools: ['listed'] } },
  })
  provider.script = hello
  await (await app.request('/v1/chat', { method: 'POST', body: JSON.stringify({ message: 'Hi' }) })).text()
  expect(provider.requests.at(-1).body).toMatchObject({
    messages: [{ content: expect.stringContaining('Help Ada Lovelace of sales.') }, { content: 'Hi' }],
    tools: [{ function: { name: 'listed' } }],
  })
})

test("a function and authenticate may use a database's values, and a logger may throw", async () => {
  const echo = (name, n) => tool(name, (input) => `${typeof input.n} ${input.n}`, { input: z.object({ n }) })
  const circle = {}
  circle.circle = circle
  const { app } = await open({
    authenticate: () => ({ user: 42, tenant: null, scopes: null, name: null, groups: [7n] }),
    log: () => assert.fail('The logger is down'),
    env: { DATABASE_URL: 'of the host' },
    // biome-ignore lint/suspicious/noTemplateCurlyInString: this is the config file's own syntax
    assistants: { desk: { instructions: 'Uses ${DATABASE_URL}' } },
    functions: [
      echo('number', z.number()),
      echo('bigint', z.coerce.bigint()),
      tool('reports', (_, { caller, progress, cite }) => {
        progress({ progress: 1n, total: 2n, message: null })
        return [caller.user, caller.groups, cite({ title: 7, url: new URL('https://shop.example'), path: null })]
      }),
      tool('either', ({ id }) => id, {
        input: z.union([z.object({ id: z.string() }), z.object({ ids: z.array(z.any()) })]),
      }),
      tool('unawaited', () => [Promise.resolve(1)]),
      tool('unread', () => new Response('Shipped')),
      tool('circle', () => circle),
      tool('error', () => new Error('password hunter2')),
    ],
  })
  const unreadable = { status: 'failed', cause: 'unknown_outcome' }
  const cases = [
    ['number', '{"n":59.913868800000004}', { result: 'number 59.9138688' }],
    ['number', '{"n":1e18}', { result: 'number 1000000000000000000' }],
    ['number', '{"n":1234567890123456789}', { status: 'failed' }],
    ['bigint', '{"n":1234567890123456789}', { result: 'bigint 1234567890123456789' }],
    ['bigint', '{"n":1234567890123456800}', { result: 'bigint 1234567890123456800' }],
    ['reports', {}, { result: '["42",["7"],1]', progress: { progress: 1, total: 2 } }],
    ['either', { id: 'A1' }, { result: 'A1' }],
    ['unawaited', {}, unreadable],
    ['unread', {}, unreadable],
    ['circle', {}, unreadable],
    ['error', {}, { status: 'failed', result: 'The call failed with an error.' }],
  ]
  const calls = cases.map(([name, input]) => [name, input])
  provider.script = inTurn((reply) => reply.calls(...calls).finish('tool_calls'), hello)
  const request = { method: 'POST', headers: { accept: 'application/json' }, body: JSON.stringify({ message: 'Hi' }) }

  expect(await (await app.request('/v1/chat', request)).json()).toMatchObject({
    text: 'Hello',
    tools: cases.map(([, , outcome]) => outcome),
    citations: [{ title: '7', url: 'https://shop.example/' }],
  })
  expect(provider.requests.at(-1).body.messages[0].content).toContain('Uses of the host')
})
