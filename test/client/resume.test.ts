import { setTimeout as sleep } from 'node:timers/promises'
import { AnswerError, ConnectionError } from '@millrace/protocol/client'
import { expect, test } from 'vitest'
import { ending, opening, openStream, refuse, replay, scriptedApi, texts, usage } from './scripted-api.ts'

const events = [...opening, ...texts('Hé', ' 世界\n', '\n🙂'), ...ending]
const whole = (request, response) => openStream(response).end(replay(events, request))

test.for(['reset', 'clean end'])('a %s at any byte gives every event once', async (kind) => {
  const cuts = []
  const { client } = await scriptedApi((request, response) => {
    const offset = cuts.pop()
    if (offset === undefined) return whole(request, response)
    const part = replay(events, request).subarray(0, offset)
    if (kind === 'clean end') openStream(response).end(part)
    else openStream(response).write(part, () => response.socket.end())
  })
  // From the end of the `retry:` field, which keeps the waits short.
  for (let offset = 9; offset < replay(events, { headers: {} }).length; offset++) {
    cuts.push(offset)
    expect(await Array.fromAsync(client.ask('Hi'))).toEqual(events)
  }
})

test('repeats the question under one key until it knows the answer, and then only follows', async () => {
  const { client, requests } = await scriptedApi((request, response, attempt) => {
    if (attempt === 1) response.destroy()
    else openStream(response).end(replay(events.slice(0, attempt === 2 ? 3 : undefined), request))
  })
  const states = []
  const answer = await client.ask('Hi', { onConnection: ({ status }) => states.push(status) }).finished()
  expect(answer).toMatchObject({ status: 'done', text: 'Hé 世界\n\n🙂', answerId: 'a' })
  expect(requests.map(({ method, url, headers }) => [method, url, headers['last-event-id']])).toEqual([
    ['POST', '/v1/chat', undefined],
    ['POST', '/v1/chat', undefined],
    ['GET', '/v1/answers/a/events', '3'],
  ])
  expect(requests[0].headers['idempotency-key']).toMatch(/.{16}/)
  expect(requests[1].headers['idempotency-key']).toBe(requests[0].headers['idempotency-key'])
  expect(states).toEqual(['reconnecting', 'open', 'reconnecting', 'open'])
})

test('asks for a token on every attempt, so one that runs out mid-answer costs no text', async () => {
  let issued = 0
  const { client, requests } = await scriptedApi(
    (request, response, attempt) => {
      if (request.headers.authorization !== `Bearer token-${attempt}`) refuse(response, 401, 'invalid_token')
      else openStream(response).end(replay(events.slice(0, attempt * 3), request))
    },
    { token: async () => `token-${++issued}` },
  )
  expect((await client.ask('Hi').finished()).text).toBe('Hé 世界\n\n🙂')
  expect(requests).toHaveLength(3)
})

test('resumes when heartbeats stop, and not because its reader is slow', async () => {
  const errors = []
  const { client, requests } = await scriptedApi(
    (request, response) => {
      if (request.headers['last-event-id']) whole(request, response)
      else openStream(response).write(replay(events.slice(0, 3), request))
    },
    { silenceMs: 200, retries: 20 },
  )
  const stream = client.ask('Hi', { onConnection: ({ error }) => error && errors.push(error.code) })
  for await (const piece of stream.text()) {
    if (piece !== 'Hé') continue
    const connection = requests.at(-1)
    await sleep(300)
    expect(connection.closed).toBe(false)
  }
  expect(stream.answer.text).toBe('Hé 世界\n\n🙂')
  expect(new Set(errors)).toEqual(new Set(['silent']))
})

test('throws, keeping what it has, when the ending never comes', async () => {
  const { client, requests } = await scriptedApi(
    (request, response) => openStream(response).end(replay(events.slice(0, -1), request)),
    { resumeRetries: 2 },
  )
  const stream = client.ask('Hi')
  await expect(stream.finished()).rejects.toBeInstanceOf(ConnectionError)
  expect(stream.answer).toMatchObject({ status: 'running', text: 'Hé 世界\n\n🙂' })
  expect(requests).toHaveLength(3)
})

test('does not take a 204 for the ending of an answer that it saw unfinished', async () => {
  const { client } = await scriptedApi((request, response, attempt) =>
    attempt === 1 ? openStream(response).end(replay(opening, request)) : response.writeHead(204).end(),
  )
  await expect(client.ask('Hi').finished()).rejects.toMatchObject({ code: 'unexpected_reply' })
})

test('a failed answer is an event to a loop over events, and an error to the other two ways of reading', async () => {
  const failure = { type: 'error', data: { code: 'provider_error', message: 'It broke.', retryable: true } }
  const failed = [...opening, ...texts('Part'), usage, failure]
  const { client, requests } = await scriptedApi((request, response) =>
    openStream(response).end(replay(failed, request)),
  )
  expect(await Array.fromAsync(client.ask('Hi'))).toEqual(failed)
  await expect(Array.fromAsync(client.ask('Hi').text())).rejects.toBeInstanceOf(AnswerError)
  await expect(client.ask('Hi').finished()).rejects.toMatchObject({ code: 'provider_error', answer: { text: 'Part' } })
  expect(requests).toHaveLength(3)
})

test('leaving a loop closes the connection, and reading again carries on', async () => {
  const { client, requests } = await scriptedApi((request, response) =>
    openStream(response).write(replay(events, request)),
  )
  const stream = client.ask('Hi')
  for await (const _ of stream.text()) {
    await expect(stream.finished()).rejects.toThrow('being read already')
    break
  }
  await expect.poll(() => requests[0].closed).toBe(true)
  expect(await Array.fromAsync(stream.text())).toEqual([' 世界\n', '\n🙂'])
  expect((await stream.finished()).text).toBe('Hé 世界\n\n🙂')
  expect(requests).toHaveLength(2)
})

test.for(['reading', 'waiting to retry'])('a signal ends it while %s', async (moment) => {
  const { client, requests } = await scriptedApi((request, response) => {
    if (moment === 'reading') openStream(response).write(replay(opening, request))
    else refuse(response, 503, 'draining', { 'retry-after': '50' })
  })
  const controller = new AbortController()
  const reason = new Error('enough')
  const onConnection = () => setTimeout(() => controller.abort(reason))
  await expect(client.ask('Hi', { signal: controller.signal, onConnection }).finished()).rejects.toBe(reason)
  await expect.poll(() => requests.map(({ closed }) => closed)).toEqual([true])
})

test('skips events that it does not know, and resumes after them', async () => {
  const newer = [...opening, { type: 'constructor', data: {} }, ...ending]
  const { client, requests } = await scriptedApi((request, response, attempt) =>
    openStream(response).end(replay(newer.slice(0, attempt * 3), request)),
  )
  expect(await Array.fromAsync(client.follow('a'))).toEqual([...opening, ...ending])
  expect(requests[1].headers['last-event-id']).toBe('3')
})

test('the change stream says ready again after each cut', async () => {
  const { client } = await scriptedApi((_, response, attempt) =>
    openStream(response).end(
      `retry: 1\n\nevent: ready\ndata: {}\n\nevent: session\ndata: {"sessionId":"${attempt}"}\n\n`,
    ),
  )
  const seen = []
  for await (const { type, data } of client.changes()) if (seen.push(data.sessionId ?? type) === 4) break
  expect(seen).toEqual(['ready', '1', 'ready', '2'])
})

test('reads an answer of 100,000 events and one of 20 MB', async () => {
  const huge = [...opening, ...Array(100_000).fill(texts('word ')[0]), ...texts('x'.repeat(20e6)), ...ending]
  const { client } = await scriptedApi((request, response) => openStream(response).end(replay(huge, request)))
  expect((await client.ask('Hi').finished()).text.length).toBe(20_500_000)
})
