import { once } from 'node:events'
import { request } from 'node:http'
import { connect } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { afterAll, beforeAll, beforeEach, onTestFinished } from 'vitest'
import { serve } from '../support/loopback.ts'
import { startRelay } from '../support/programs.ts'
import { signToken } from '../support/tokens.ts'

const sayOk = (_, response) => response.end('ok')

/** A stand-in for the chat API. `handle` can be replaced; `seen` holds its requests, apart from health checks. */
export async function startUpstream(handle = sayOk, options = {}) {
  const upstream = { handle, seen: [], isReady: true }
  const server = await serve((request, response) => {
    if (request.url === '/readyz') return response.writeHead(upstream.isReady ? 200 : 503).end()
    const seen = {
      method: request.method,
      url: request.url,
      headers: request.headers,
      request,
      response,
      closed: false,
    }
    response.on('close', () => {
      seen.closed = true
    })
    upstream.seen.push(seen)
    upstream.handle(request, response)
  }, options)
  return Object.assign(upstream, server)
}

/** One relay and one upstream for all the tests around the call. */
export function useRelay({ env, ...options } = {}) {
  const pair = {}
  beforeAll(async () => {
    pair.upstream = await startUpstream()
    pair.relay = await startRelay(pair.upstream.url, { env: { MILLRACE_METRICS_PORT: '0', ...env }, ...options })
  })
  beforeEach(() => {
    Object.assign(pair.upstream, { handle: sayOk, seen: [] })
  })
  afterAll(() => Promise.all([pair.relay.close(), pair.upstream.close()]))
  return pair
}

/** Closes what is being started when the test ends. */
export async function forTest(starting) {
  const started = await starting
  onTestFinished(() => started.close())
  return started
}

export async function bearer(claims) {
  return { authorization: `Bearer ${await signToken(claims)}` }
}

/** Begins a request whose path and headers go out exactly as given. The caller ends it. */
export function begin(server, path, options = {}) {
  const sent = request({ host: '127.0.0.1', port: server.port, path, agent: false, ...options })
  const reply = once(sent, 'response').then(([response]) => response.on('error', () => {}))
  reply.catch(() => {})
  return Object.assign(
    sent.on('error', () => {}),
    { reply },
  )
}

/** Resolves at the reply's headers. */
export function open(server, path, { body, ...options } = {}) {
  return begin(server, path, options).end(body).reply
}

/** Resolves with the whole reply, and the code of a problem. */
export async function ask(server, path, options) {
  const response = await open(server, path, options)
  const body = await buffer(response)
  const isProblem = response.headers['content-type'] === 'application/problem+json' && body.length > 0
  const code = isProblem ? JSON.parse(body).code : undefined
  return { status: response.statusCode, headers: response.headers, body, text: String(body), code }
}

/** Collects a stream's text as it comes. `ending` resolves to "end" or "aborted". */
export function follow(stream) {
  const followed = { text: '' }
  stream.on('data', (chunk) => {
    followed.text += chunk
  })
  followed.ending = once(stream, 'end').then(
    () => 'end',
    () => 'aborted',
  )
  return followed
}

export function sendRaw(server, text) {
  const socket = connect(server.port, '127.0.0.1').on('error', () => {})
  socket.write(text)
  return socket
}

export function startEvents(_, response) {
  response.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: 1\n\n')
}

/** Writes for as long as the stream takes it. `blocked()` is true once a write has stayed stuck since the last call. */
export function flood(stream, limit = 256 * 1024 * 1024) {
  const block = Buffer.alloc(256 * 1024)
  let lastSeen = -1
  const state = {
    bytes: 0,
    stop() {
      stream.off('drain', pump).end()
    },
    blocked() {
      const isStuck = lastSeen === state.bytes
      lastSeen = state.bytes
      return isStuck
    },
  }
  function pump() {
    do state.bytes += block.length
    while (stream.write(block) && state.bytes < limit)
    if (state.bytes >= limit) state.stop()
  }
  stream.on('drain', pump)
  pump()
  return state
}

/** The value of one series of a program's metrics; 0 where it is absent. */
export async function metric(program, series) {
  const lines = (await (await fetch(program.metricsUrl)).text()).split('\n')
  return Number(lines.find((line) => line.startsWith(`${series} `))?.slice(series.length) ?? 0)
}
