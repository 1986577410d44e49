import { randomUUID } from 'node:crypto'
import { json } from 'node:stream/consumers'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { OPENING, playModel, waitUntil } from '../resilience/support.ts'
import { startLink } from '../support/link.ts'
import { startRelay } from '../support/programs.ts'
import { startStack } from '../support/stack.ts'
import { stockClients } from '../support/stock-clients.ts'
import { querySqlite } from '../support/stores.ts'
import { signToken } from '../support/tokens.ts'
import { createUser } from '../support/user.ts'
import { ask, begin } from './support.ts'

const RESUME = 'POST /v1/replies/resume'
let stack
let link
let relay
beforeAll(async () => {
  stack = await startStack({ relay: false, config: { limits: { heartbeatSeconds: 0.06 } } })
  link = await startLink(stack.api.port)
  relay = await startRelay(link.url)
})
afterAll(() => Promise.all([relay, link, stack].map((part) => part.close())))

describe('a question that is lost on its way', () => {
  const ASK = 'POST /v1/chat'
  const failed = { status: 502, body: { code: 'upstream_failed' } }
  let converse
  beforeAll(() => {
    converse = playModel(stack.provider)
  })
  /** Stores the question, loses the reply, and keeps the link down until `meanwhile` is over. */
  async function loseReply(user, talk, send, meanwhile = async (_direct) => {}) {
    link.set(user.token, 'mute')
    const asking = send()
    ;(await talk.next()).text(OPENING).finish()
    link.set(user.token, 'down')
    link.reset(user.token)
    await meanwhile(await user.at(stack.url))
    link.set(user.token, 'up')
    return asking
  }

  test.concurrent.each(Object.keys(stockClients))('is asked again, and answered once: %s', async (name) => {
    const [token, talk] = [await signToken(), converse()]
    link.resetAt(token, 1)
    talk.next().then((reply) => reply.text(OPENING).finish())
    expect((await stockClients[name](relay.url, token, talk.message)).text).toBe(OPENING)
    const [first, ...rest] = link.requests(token)
    expect(rest).toEqual([RESUME, first])
  })

  test.concurrent('is asked again whole, though its body was still arriving', async () => {
    const [user, talk] = [await createUser(relay.url), converse()]
    link.resetAt(user.token, 1)
    talk.next().then((reply) => reply.text(OPENING).finish())
    const headers = { authorization: `Bearer ${user.token}`, accept: 'application/json' }
    const request = begin(relay, '/v1/chat', { method: 'POST', headers })
    for (const [index, piece] of ['{"mess', 'age":'].entries()) {
      request.write(piece)
      await waitUntil(() => link.requests(user.token).length > index)
    }
    await waitUntil(() => link.requests(user.token).length === 3)
    request.end(`${JSON.stringify(talk.message)}}`)
    expect(await json(await request.reply)).toMatchObject({ text: OPENING })
  })

  test.concurrent.each([0, 20_000_000])('is asked again if it vanishes with no reset: %i more bytes', async (bytes) => {
    const [user, talk] = [await createUser(relay.url), converse()]
    link.set(user.token, 'deaf')
    const headers = { authorization: `Bearer ${user.token}`, accept: 'application/json' }
    const body = JSON.stringify({ message: talk.message }) + ' '.repeat(bytes)
    const asking = ask(relay, '/v1/chat', { method: 'POST', headers, body })
    ;(await talk.next()).text(OPENING).finish()
    expect(JSON.parse((await asking).text).text).toBe(OPENING)
    expect((await user.get('/v1/sessions')).sessions).toHaveLength(1)
  })

  test.concurrent('gets 408 if its upload stalls while the link is down', async ({ onTestFinished }) => {
    const strict = await startRelay(link.url, { config: { relay: { stalledUploadSeconds: 0.3 } } })
    onTestFinished(() => strict.close())
    const token = await signToken()
    link.resetAt(token, 1, 2, 3, 4, 5, 6)
    const request = begin(strict, '/v1/chat', { method: 'POST', headers: { authorization: `Bearer ${token}` } })
    request.write('{"mess')
    expect((await request.reply).statusCode).toBe(408)
  })

  test.concurrent("is not confused with a client's own request to resume", async () => {
    const user = await createUser(relay.url)
    const body = { attempt: 1, hasHeaders: false, bytes: 0, tail: '', request: { path: '/v1/chat', ageMs: 0 } }
    expect((await user.send('POST', '/v1/replies/resume', body)).status).toBe(404)
    expect(link.requests(user.token)).toEqual([RESUME])
  })

  test.concurrent('is never stored if it arrives late, and stops no answer', async () => {
    const [user, talk] = [await createUser(relay.url), converse()]
    const messages = [{ id: 'q', role: 'user', parts: [{ type: 'text', text: talk.message }] }]
    const body = { id: 'chat', trigger: 'regenerate-message', messages }
    link.set(user.token, 'deaf')
    const asking = user.fetch('POST', '/v1/ai-sdk/chat', body)
    await waitUntil(() => link.requests(user.token).length > 0)
    link.reset(user.token)
    const reply = await talk.next()

    const direct = await user.at(stack.url)
    const late = { 'x-millrace-resume': link.secrets(user.token)[0] }
    expect((await direct.fetch('POST', '/v1/ai-sdk/chat', body, late)).status).toBe(404)
    expect((await direct.send('POST', '/v1/chat', { message: talk.message }, late)).status).toBe(404)
    reply.text(OPENING).finish()
    expect(await (await asking).text()).toContain('"finishReason":"stop"')
    expect((await direct.get('/v1/sessions')).sessions).toHaveLength(1)
  })

  test.concurrent('fails cleanly if it is lost twice', async () => {
    const user = await createUser(relay.url)
    link.resetAt(user.token, 1, 3)
    expect(await user.send('POST', '/v1/chat', { message: 'Hi' })).toMatchObject(failed)
    expect(link.requests(user.token)).toEqual([ASK, RESUME, ASK, RESUME])
    expect((await user.get('/v1/sessions')).sessions).toEqual([])
  })

  test.concurrent('is not confused with one that was stored, and then erased', async () => {
    const [user, talk] = [await createUser(relay.url), converse()]
    const send = () => user.send('POST', '/v1/chat', { message: talk.message })
    const reply = await loseReply(user, talk, send, async (direct) => {
      const [{ sessionId }] = (await direct.get('/v1/sessions')).sessions
      await direct.send('DELETE', `/v1/sessions/${sessionId}`)
      await waitUntil(() => querySqlite(stack.dataDir, `select 1 from sessions where id = '${sessionId}'`).length === 0)
    })
    expect(reply).toMatchObject(failed)
    expect(link.requests(user.token)).toEqual([ASK, RESUME])
  })

  test.concurrent('is not confused with one whose reply cannot be resumed', async () => {
    const [user, talk] = [await createUser(relay.url), converse()]
    const send = () => user.send('POST', '/v1/responses', { model: 'mock', input: talk.message, background: true })
    expect(await loseReply(user, talk, send)).toMatchObject(failed)
    expect(link.requests(user.token)).toEqual(['POST /v1/responses', RESUME])
  })

  test.concurrent('is not confused with another kind of request, or with one too old to be remembered', async () => {
    const headers = { authorization: `Bearer ${await signToken()}` }
    async function verdictOn(request) {
      const body = JSON.stringify({ attempt: 1, hasHeaders: false, bytes: 0, tail: '', request })
      const options = { method: 'POST', headers: { ...headers, 'x-millrace-resume': randomUUID() }, body }
      return (await fetch(`${stack.url}/v1/replies/resume`, options)).headers.get('x-millrace-resume')
    }
    async function statusOfCheck(request) {
      const options = { method: 'POST', headers: { ...headers, 'x-millrace-resume': randomUUID() } }
      return (await fetch(`${stack.url}/v1/replies/check?${new URLSearchParams(request)}`, options)).status
    }
    const requests = [
      { path: '/v1/chat', ageMs: 0 },
      { path: '/v1/keys', ageMs: 0 },
      { path: '/v1/chat', ageMs: 150_000 },
    ]
    expect(await Promise.all(requests.map(verdictOn))).toEqual(['not-taken', null, null])
    expect(await Promise.all(requests.map(statusOfCheck))).toEqual([204, 404, 404])
  })
})
