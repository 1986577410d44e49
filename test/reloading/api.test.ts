import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { makeFolder } from '../support/folders.ts'
import { askAndHold, inTurn } from '../support/held-reply.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { root } from '../support/programs.ts'
import { startStack } from '../support/stack.ts'
import { outcomesIn, RELOADED, reload, withModel } from './harness.ts'

const hello = (reply) => reply.text('Hello').finish()
let stack
let folder
let startCount = 0

beforeAll(async () => {
  folder = makeFolder({ 'handbook/leave.md': '# Leave\n\nEveryone gets thirty days of leave.' })
  stack = await startStack({ config: (provider) => withModel(provider, 'first'), relay: false })
})
afterAll(async () => {
  await stack.close()
  folder.close()
})

const use = async (name, more) =>
  expect(await reload(stack.api, withModel(stack.provider, name, more))).toMatchObject(RELOADED)
const lastBody = () => stack.provider.requests.at(-1).body
const toolResults = () => lastBody().messages.flatMap(({ role, content }) => (role === 'tool' ? content : []))

/** The settings of a local tool server, and the processes of it that still run. */
function localServer(mode = 'plain') {
  const file = join(folder.path, `starts-${startCount++}`)
  writeFileSync(file, '')
  const args = [join(root, 'test/support/local-mcp.ts'), file, mode]
  const started = () => [...readFileSync(file, 'utf8').matchAll(/^\d+/gm)].map(Number)
  return {
    config: (more) => ({
      mcpServers: { own: { command: process.execPath, args, shared: true, approval: 'never', ...more } },
    }),
    started,
    running: () => started().filter(isRunning),
  }
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

test('a long file, which another thread parses, is taken or refused like a short one', async () => {
  const comments = '# A long comment.\n'.repeat(2000)
  const config = JSON.stringify(withModel(stack.provider, 'long'))
  expect(await reload(stack.api, comments + config)).toMatchObject(RELOADED)
  expect((await reload(stack.api, `${comments}limits: { streams: 5,000 }`)).cause).toContain('at line 2001')

  stack.provider.script = hello
  await (await stack.user()).ask('Hi')
  expect(lastBody().model).toBe('long')
})

test('a running answer keeps its model and its tool process, which ends after it', async () => {
  const server = localServer()
  const user = await stack.user()
  await use('first', server.config({ env: { MARK: 'old' } }))
  const { answer, reply } = await askAndHold(stack, user)
  reply.text('One, ')
  await answer.until('One, ')

  await use('second', server.config({ env: { MARK: 'between' } }))
  await use('third', server.config({ env: { MARK: 'new' } }))
  const callThenEnd = () =>
    inTurn(
      (next) => next.calls(['own__env', {}]).finish(),
      (next) => next.text('two').finish(),
    )
  stack.provider.script = callThenEnd()
  await user.ask('Another')
  expect([lastBody().model, JSON.parse(toolResults()[0]).MARK]).toEqual(['third', 'new'])

  stack.provider.script = (next) => next.text('two').finish()
  reply.calls(['own__env', {}]).finish()
  await answer.closed
  expect([answer.text.replace(/\s+/g, ' '), answer.ending]).toEqual(['One, two', { reason: 'stop' }])
  expect([lastBody().model, JSON.parse(toolResults()[0]).MARK]).toEqual(['first', 'old'])
  await expect.poll(server.running).toEqual([server.started()[2]])

  await use('fourth', server.config({ env: { MARK: 'new' } }))
  expect(server.started()).toHaveLength(3)
  await use('fourth')
  await expect.poll(server.running).toEqual([])
})

test('a call that is under way ends well, but a tool that was taken away cannot be called again', async () => {
  const result = Promise.withResolvers()
  const mcp = await startMcp({ stock: { readOnly: true, run: () => result.promise } })
  onTestFinished(mcp.close)
  await use('first', { mcpServers: { shop: { url: mcp.url } } })
  const call = (id) => (reply) => reply.calls(['shop__stock', { id }, id]).finish()
  stack.provider.script = inTurn(call('a'), call('b'), hello)
  const answer = await (await stack.user()).open('Stock?')
  await expect.poll(() => mcp.calls).toHaveLength(1)

  await use('first')
  result.resolve('Seven')
  await answer.closed
  expect(toolResults()).toEqual(['Seven', expect.stringContaining('There is no tool named')])
  expect(mcp.calls).toHaveLength(1)
})

test('assistants, collections, budgets, limits and issuers take effect', async () => {
  const secret = 'a secret for tests that is longer than 32 bytes'
  const partner = await stack.user({ iss: 'https://partner.test' })
  expect((await partner.send('GET', '/v1/usage')).status).toBe(401)
  await use('first', {
    assistants: { hr: { instructions: 'Speak of leave.' } },
    documents: [{ name: 'handbook', path: join(folder.path, 'handbook') }],
    budgets: [{ per: 'caller', period: 'day', tokens: 123_456 }],
    limits: { runningAnswers: 3 },
    auth: { issuers: [{ name: 'partner', issuer: 'https://partner.test', audience: 'millrace', secret }] },
  })
  stack.provider.script = inTurn((reply) => reply.calls(['search_documents', { query: 'leave' }]).finish(), hello)
  await partner.ask('How much leave?')
  expect(lastBody().messages[0].content).toContain('Speak of leave.')
  expect(toolResults()[0]).toContain('thirty days')
  const usage = await partner.get('/v1/usage')
  expect(usage.limits.runningAnswers).toBe(3)
  expect(JSON.stringify(usage.budgets)).toContain('123456')

  await use('first')
  expect((await partner.send('GET', '/v1/usage')).status).toBe(401)
  expect(await (await stack.user()).get('/v1/collections')).toEqual({ collections: [] })
})

test('a bad file is refused whole, with its cause, and leaves no process behind', async () => {
  await use('kept')
  const server = localServer()
  const changed = (more) => withModel(stack.provider, 'refused', { limits: { runningAnswers: 1 }, ...more })
  for (const [config, cause] of [
    ['models: [', /not valid YAML or JSON at line 1/],
    ['\n', /is empty/],
    [changed({ limits: { runningAnswers: 'many' } }), /^limits\.runningAnswers/],
    [changed({ assistants: { hr: { models: ['absent'] } } }), /^assistants\.hr/],
    [changed({ sites: { paris: { tenant: 'acme', publicKey: 'short' } } }), /^sites\.paris/],
    [changed({ ...server.config(), documents: [{ name: 'lost', path: join(folder.path, 'absent') }] }), /^documents/],
  ]) {
    expect(await reload(stack.api, config)).toMatchObject({ level: 'error', cause: expect.stringMatching(cause) })
  }
  expect(server.running()).toEqual([])
  const user = await stack.user()
  stack.provider.script = hello
  expect((await user.ask('Hi')).text).toBe('Hello')
  expect([lastBody().model, (await user.get('/v1/usage')).limits.runningAnswers]).toEqual(['kept', 10])
})

test('in a burst of signals every question is answered, and the last file wins', async () => {
  const server = localServer()
  const user = await stack.user()
  stack.provider.script = hello
  for (let round = 0; round < 20; round++) {
    const config = withModel(stack.provider, `model-${round}`, server.config({ env: { ROUND: round } }))
    writeFileSync(stack.api.configFile, JSON.stringify(config))
    stack.api.signal('SIGHUP')
    expect((await user.ask('Hi')).text).toBe('Hello')
  }
  await expect.poll(async () => JSON.stringify(await user.get('/v1/models'))).toContain('model-19')
  await expect.poll(server.running).toHaveLength(1)
})

test('a shutdown overtakes a reload, takes no notice of more signals, and ends every tool process', async () => {
  const server = localServer('silent')
  writeFileSync(stack.api.configFile, JSON.stringify(withModel(stack.provider, 'late', server.config())))
  stack.api.signal('SIGHUP')
  await expect.poll(server.started).toHaveLength(1)
  stack.api.signal('SIGTERM')
  const signals = setInterval(() => stack.api.signal('SIGHUP'), 20)
  const code = await stack.api.exited.finally(() => clearInterval(signals))
  expect([code, server.running()]).toEqual([0, []])
  const afterwards = stack.api.lines.slice(stack.api.lines.findIndex((line) => line.includes('"draining"')))
  expect(outcomesIn(afterwards)).toEqual([])
})
