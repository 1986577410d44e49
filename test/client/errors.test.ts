import { Client, ConnectionError, RefusalError } from '@millrace/protocol/client'
import { describe, expect, test } from 'vitest'
import { serve } from '../support/loopback.ts'
import { ending, opening, openStream, refuse, replay, scriptedApi } from './scripted-api.ts'

const finish = (request, response) => openStream(response).end(replay([...opening, ...ending], request))

describe('does not retry', () => {
  test.for([
    [400, 'invalid_request'],
    [401, 'invalid_token'],
    [403, 'insufficient_scope'],
    [404, 'not_found'],
    [409, 'answer_in_progress'],
    [413, 'question_too_large'],
    [429, 'budget_exceeded'],
  ])('%i %s', async ([status, code]) => {
    const { client, requests } = await scriptedApi((_, response) => refuse(response, status, code), {
      token: () => 'unchanged',
    })
    const error = await client
      .ask('Hi')
      .finished()
      .catch((thrown) => thrown)
    expect(error).toBeInstanceOf(RefusalError)
    expect(error).toMatchObject({ status, code, retryable: false, message: `Refused: ${code}` })
    expect(requests).toHaveLength(1)
  })

  test('a refusal that asks for a long wait', async () => {
    const { client } = await scriptedApi((_, response) =>
      refuse(response, 429, 'rate_limited', { 'retry-after': '600' }),
    )
    await expect(client.getUsage()).rejects.toMatchObject({ retryable: true, retryAfterMs: 600_000 })
  })

  test('a page from some other server', async () => {
    const { client, requests } = await scriptedApi((_, response) => response.end('<h1>Welcome</h1>'))
    await expect(client.ask('Hi').finished()).rejects.toMatchObject({ code: 'unexpected_reply' })
    await expect(client.getUsage()).rejects.toMatchObject({ code: 'unexpected_reply' })
    expect(requests).toHaveLength(2)
  })
})

test("retries a proxy's error page and a passing refusal", async () => {
  const { client } = await scriptedApi((request, response, attempt) => {
    if (attempt === 1) response.writeHead(502).end('<h1>Bad Gateway</h1>')
    else if (attempt === 2) refuse(response, 503, 'draining', { 'retry-after': '0' })
    else finish(request, response)
  })
  const codes = []
  await client.ask('Hi', { onConnection: ({ error }) => error && codes.push(error.code) }).finished()
  expect(codes).toEqual(['http_error', 'draining'])
})

test('hands a refused token back once, for a replacement', async () => {
  const { client, requests } = await scriptedApi((_, response) => refuse(response, 401, 'invalid_token'), {
    token: (refused) => (refused ? `after-${refused}` : 'first'),
  })
  await expect(client.getUsage()).rejects.toMatchObject({ status: 401 })
  expect(requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer first', 'Bearer after-first'])
})

test('outlasts a token source that is down for a moment', async () => {
  const sources = [() => Promise.reject(new Error('down')), () => 'token\n']
  const { client } = await scriptedApi(finish, { token: () => sources.shift()() })
  expect((await client.ask('Hi').finished()).status).toBe('done')
})

test('keeps a malformed token out of its error', async () => {
  const { client } = await scriptedApi(finish, { token: 'sec\nret' })
  await expect(client.getUsage()).rejects.toMatchObject({
    code: 'invalid_token',
    message: expect.not.stringMatching(/sec/),
  })
})

test('gives up on a server that is not there', async () => {
  const server = await serve((_, response) => response.destroy())
  const asked = new Client({ url: server.url, token: 'token', retries: 1 }).ask('Hi').finished()
  await expect(asked).rejects.toBeInstanceOf(ConnectionError)
  await server.close()
})

test('an erasure whose reply was lost still succeeds', async () => {
  const { client } = await scriptedApi((_, response, attempt) =>
    attempt === 1 ? response.destroy() : refuse(response, 404, 'not_found'),
  )
  await client.deleteSession('s')
  await expect(client.deleteSession('s')).rejects.toMatchObject({ code: 'not_found' })
})

test('keeps the path of its address, and lets no id reach another route', async () => {
  const { url, requests } = await scriptedApi((_, response) => response.end('{}'))
  for (const suffix of ['/chat', '/chat/', '/chat/v1', '/chat/v1/']) {
    await new Client({ url: url + suffix, token: 'token' }).getSession('../me?x')
    expect(requests.pop().url).toBe('/chat/v1/sessions/..%2Fme%3Fx')
  }
  await expect(new Client({ url, token: 'token' }).deleteSession('..')).rejects.toThrow('not an id')
  for (const bare of ['localhost:8788', '127.0.0.1:8788', '/chat', undefined]) {
    expect(() => new Client({ url: bare, token: 'token' })).toThrow('http://')
  }
})
