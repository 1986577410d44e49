import { setTimeout as sleep } from 'node:timers/promises'
import * as fc from 'fast-check'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { OPENING, playModel, REST, waitUntil } from '../resilience/support.ts'
import { startLink } from '../support/link.ts'
import { startMcp } from '../support/mock-mcp.ts'
import { startRelay } from '../support/programs.ts'
import { startStack } from '../support/stack.ts'
import { followByGet, stockClients } from '../support/stock-clients.ts'
import { signToken } from '../support/tokens.ts'
import { createUser, Reading } from '../support/user.ts'

const RESUME = 'POST /v1/replies/resume'
let mcp
let stack
let link
let relay
beforeAll(async () => {
  mcp = await startMcp({
    look: { readOnly: true, run: () => 'shelf '.repeat(1500) },
    refund: { run: () => 'refunded' },
  })
  const limits = { heartbeatSeconds: 0.06, runningAnswers: 100 }
  stack = await startStack({
    relay: false,
    config: { limits, admin: { scopes: ['admin'] }, mcpServers: { shop: { url: mcp.url } } },
  })
  link = await startLink(stack.api.port)
  relay = await startRelay(link.url)
})
afterAll(() => Promise.all([relay, link, stack, mcp].map((part) => part.close())))

describe('a link that breaks at any byte, again and again', () => {
  // Texts that look like the API's own marks, and texts so even that their bytes say nothing of their place.
  const text = fc.oneof(
    fc.constantFrom('mill', ' ', '\n\n', '\n:0.2-9;\n\n', ':0.0-1h;', '🙂', '水車', '"\\', 'data: x'),
    fc.tuple(fc.constantFrom('a', '🙃', '\n'), fc.nat(3000)).map(([one, times]) => one.repeat(times + 1)),
  )
  const pauseMs = fc.constantFrom(0, 0, 2, 2, 10, 90)
  const step = fc.array(fc.record({ text, pauseMs, isThought: fc.constantFrom(false, false, false, true) }), {
    maxLength: 5,
  })
  const steps = fc.array(step, { minLength: 1, maxLength: 2 })
  const cuts = fc.array(fc.oneof(fc.integer({ min: 0, max: 900 }), fc.integer({ min: 500, max: 5000 })), {
    minLength: 1,
    maxLength: 8,
  })
  const clients = {
    ...stockClients,
    'a GET': (url, token, message) => followByGet(stack.url, url, token, message),
  }
  /** Ids and times differ from one answer to the next, and so do positions where a log keeps its deltas. */
  const comparable = (result) =>
    JSON.stringify(result, (name, value) => (/(^id|Id|_id|At|_at|created)$/.test(name) ? undefined : value))

  async function play(reply, pieces, calls) {
    reply.text('So: ')
    for (const { text, pauseMs, isThought } of pieces) {
      reply.delta(isThought ? { reasoning_content: text } : { content: text })
      if (pauseMs) await sleep(pauseMs)
    }
    if (calls) reply.calls(['shop__look', {}]).finish('tool_calls')
    else reply.finish()
  }

  test('changes nothing of what any client parses, and no question crosses twice', async () => {
    const resumed = new Set()
    const property = fc.asyncProperty(steps, cuts, async (steps, cuts) => {
      stack.provider.script = (reply, { messages }) => {
        const index = messages.filter(({ role }) => role === 'tool').length
        return play(reply, steps[index], index < steps.length - 1)
      }
      const compare = async ([name, ask]) => {
        const token = await signToken()
        link.cutAfter(token, ...cuts)
        const [broken, unbroken] = await Promise.all([ask(relay.url, token, 'Hi'), ask(stack.url, token, 'Hi')])
        expect(comparable(broken), name).toBe(comparable(unbroken))
        expect(link.requests(token).filter((line) => line !== RESUME).length, name).toBe(1)
        if (link.requests(token).length > 2) resumed.add(name)
      }
      await Promise.all(Object.entries(clients).map(compare))
    })
    await fc.assert(property, { numRuns: Number(process.env.MILLRACE_TEST_RUNS ?? 8), endOnFailure: true })
    expect([...resumed].sort()).toEqual(Object.keys(clients).sort())
  }, 600_000)
})

describe('one reply', () => {
  let converse
  beforeAll(() => {
    converse = playModel(stack.provider)
  })
  const whole = { text: OPENING + REST, ending: { reason: 'stop' }, aborted: false }
  const newUser = (claims) => createUser(relay.url, claims)
  async function stateOf(user, answerId) {
    const { status, reason } = await (await user.at(stack.url)).get(`/v1/answers/${answerId}`)
    return reason ?? status
  }
  const postSecret = (url, action, secret, headers) =>
    fetch(`${url}/v1/replies/${action}`, {
      method: 'POST',
      headers: { 'x-millrace-resume': secret, ...headers },
      body: JSON.stringify({ attempt: 99, hasHeaders: false, bytes: 0, tail: '' }),
    })

  test.concurrent('rides out a silent link', async () => {
    const user = await newUser()
    const { reading, reply } = await converse().begin(user)
    link.silence(user.token)
    reply.text(REST).finish()
    expect(await reading.closed).toMatchObject(whole)
  })

  test.concurrent('rides out a link that goes silent before the headers', async () => {
    const [user, talk] = [await newUser(), converse()]
    link.set(user.token, 'mute')
    const asking = user.ask(talk.message)
    ;(await talk.next()).text(OPENING, REST).finish()
    expect(await asking).toMatchObject(whole)
  })

  test.concurrent('stops when its client leaves, though neither a broken link nor another reader stops it', async () => {
    const user = await newUser()
    const { reading, reply, answerId } = await converse().begin(user, { stopOnDisconnect: true })
    link.set(user.token, 'down')
    link.reset(user.token)
    ;(await (await user.at(stack.url)).follow(answerId)).leave()
    await sleep(200)
    link.set(user.token, 'up')
    reply.text(REST)
    await reading.until(REST)
    expect(await stateOf(user, answerId)).toBe('running')

    link.set(user.token, 'down')
    reading.leave()
    await sleep(100)
    link.set(user.token, 'up')
    await waitUntil(async () => (await stateOf(user, answerId)) === 'cancelled')
  })

  test.concurrent('is aborted once its answer is erased', async () => {
    const user = await newUser()
    const { reading, sessionId } = await converse().begin(user)
    link.set(user.token, 'down')
    link.reset(user.token)
    await (await user.at(stack.url)).send('DELETE', `/v1/sessions/${sessionId}`)
    link.set(user.token, 'up')
    expect(await reading.closed).toMatchObject({ aborted: true, ending: undefined })
  })

  test.concurrent('is aborted once its caller is blocked', async () => {
    const user = await newUser({ sub: 'blocked' })
    const { reading } = await converse().begin(user)
    await (await newUser({ scope: 'admin' })).send('PUT', '/v1/admin/users/blocked/block')
    expect(await reading.closed).toMatchObject({ aborted: true, ending: undefined })
  })

  test.concurrent('to a GET is aborted when its token runs out, while that to a POST goes on', async () => {
    const user = await newUser({ exp: Math.floor(Date.now() / 1000) + 3 })
    const { reading, reply, answerId } = await converse().begin(user)
    expect(await (await user.follow(answerId)).closed).toMatchObject({ aborted: true })
    link.reset(user.token)
    reply.text(REST).finish()
    expect(await reading.closed).toMatchObject(whole)
  })

  test.concurrent('is aborted where the API means that: a probe, and a completion that fails late', async () => {
    const [user, talk] = [await newUser(), converse()]
    expect((await (await user.stream('GET', '/v1/probe?test=cut&seconds=0.1')).closed).aborted).toBe(true)
    const body = { model: 'mock', messages: [{ role: 'user', content: talk.message }] }
    const response = await user.fetch('POST', '/v1/chat/completions', body)
    ;(await talk.next()).refuse(400, { message: 'No' })
    await expect(response.text()).rejects.toThrow()
    expect(link.requests(user.token).filter((line) => line === RESUME)).toHaveLength(1)
  })

  test.concurrent('has a secret that no client sees or sets, and that opens nothing else', async () => {
    const user = await newUser()
    const own = 'a-secret-that-the-client-chose-itself'
    const { reading, reply, answerId } = await converse().begin(user, {}, { 'x-millrace-resume': own })
    reply.finish()
    await reading.closed
    const [secret] = link.secrets(user.token)
    expect([secret === own, reading.headers.has('x-millrace-resume')]).toEqual([false, false])
    expect((await postSecret(stack.url, 'resume', own)).status).toBe(401)
    const stranger = { authorization: `Bearer ${await signToken()}` }
    expect((await postSecret(relay.url, 'check', secret, stranger)).status).toBe(404)
    for (const path of [`/v1/answers/${answerId}`, '/v1/sessions'])
      expect((await fetch(stack.url + path, { headers: { 'x-millrace-resume': secret } })).status).toBe(401)
    expect(await (await postSecret(stack.url, 'resume', secret)).text()).toContain(OPENING)
  })

  test.concurrent('waits for a client that is not reading when the link breaks', async () => {
    const [user, talk] = [await newUser(), converse()]
    const long = '水車'.repeat(1_000_000)
    link.cutAfter(user.token, 200_000, 2_000_000, 2_000_000)
    const response = await user.fetch('POST', '/v1/chat', { message: talk.message })
    ;(await talk.next()).text(long).finish()
    await waitUntil(() => link.requests(user.token).includes(RESUME))
    await sleep(300)
    link.reset(user.token)
    const { text, aborted } = await new Reading(response).closed
    expect([text === long, aborted]).toEqual([true, false])
  })

  test.concurrent('crosses two relays, of which the one next to the API resumes', async ({ onTestFinished }) => {
    const outer = await startRelay(relay.url)
    onTestFinished(() => outer.close())
    const user = await createUser(outer.url)
    const { reading, reply, answerId } = await converse().begin(user, { stopOnDisconnect: true })
    link.reset(user.token)
    reply.text(REST)
    expect((await reading.until(REST)).text).toBe(OPENING + REST)
    reading.leave()
    await waitUntil(async () => (await stateOf(user, answerId)) === 'cancelled')
  })

  test.concurrent('that ends at an approval, and the one that follows it, are resumed too', async () => {
    const [user, talk] = [await newUser(), converse()]
    const post = async (message) => {
      link.cutAfter(user.token, ...Array(12).fill(750))
      const text = await (await user.fetch('POST', '/v1/ai-sdk/chat', { id: 'chat', message })).text()
      return [...text.matchAll(/^data: ({.*)$/gm)].map(([, data]) => JSON.parse(data))
    }
    const asking = post({ id: 'q', role: 'user', parts: [{ type: 'text', text: talk.message }] })
    ;(await talk.next()).text(OPENING).calls(['shop__refund', {}]).finish('tool_calls')
    const first = await asking
    expect(first.slice(-3).map(({ type }) => type)).toEqual(['tool-approval-request', 'finish-step', 'finish'])

    const { approvalId: id, toolCallId } = first.at(-3)
    const part = { type: 'dynamic-tool', toolCallId, state: 'approval-responded', approval: { id, approved: true } }
    const deciding = post({ id: first[0].messageId, role: 'assistant', parts: [part] })
    ;(await talk.next()).text(REST).finish()
    const second = await deciding
    expect(second.flatMap(({ output, delta }) => output ?? delta ?? [])).toEqual(['refunded', REST])
    expect(second.at(-1)).toMatchObject({ type: 'finish', finishReason: 'stop' })
  })
})
