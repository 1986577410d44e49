import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { waitUntil } from '../resilience/support.ts'
import { startLink } from '../support/link.ts'
import { nginxPath, startNginx } from '../support/nginx.ts'
import { reservePort } from '../support/ports.ts'
import { startRelay } from '../support/programs.ts'
import { ask, bearer, follow, forTest, open, startEvents, startUpstream } from './support.ts'

const headers = await bearer()
const post = { method: 'POST', headers, body: 'question' }
const echoAs = (name) => async (request, response) => response.end(`${name} ${await text(request)}`)

async function startTwo(relaySettings) {
  const start = async (name) => forTest(startUpstream(echoAs(name), { port: await reservePort() }))
  const [a, b] = await Promise.all(['a', 'b'].map(start))
  const relay = await forTest(startRelay(`${a.url}, ${b.url}/base/`, { config: { relay: relaySettings } }))
  const askTwice = async () => [(await ask(relay, '/v1/x', post)).text, (await ask(relay, '/v1/x', post)).text].sort()
  return { a, b, relay, askTwice }
}

test('upstreams take turns, and one that is not ready is left out until it is', async () => {
  const { a, b, askTwice } = await startTwo({ healthCheckSeconds: 0.05 })
  expect(await askTwice()).toEqual(['a question', 'b question'])
  expect(b.seen.map(({ url }) => url)).toContain('/base/v1/x')
  a.isReady = false
  await expect.poll(askTwice).toEqual(['b question', 'b question'])
  a.isReady = true
  await expect.poll(askTwice).toEqual(['a question', 'b question'])
})

test('an upstream that replies with 503 is checked at once, and the request is not sent again', async () => {
  const { a, relay, askTwice } = await startTwo({ healthCheckSeconds: 3600 })
  expect((await ask(relay, '/readyz')).status).toBe(200)
  const refuse = (_, response) => response.writeHead(503).end('a refuses')
  a.handle = refuse
  expect(await askTwice()).toEqual(['a refuses', 'b question'])
  a.handle = echoAs('a')
  await expect.poll(askTwice).toEqual(['a question', 'b question'])

  Object.assign(a, { handle: refuse, isReady: false })
  expect(await askTwice()).toEqual(['a refuses', 'b question'])
  expect(await askTwice()).toEqual(['b question', 'b question'])
})

test('a request that could not be sent goes whole to the next upstream, until there is none', async () => {
  const { a, b, relay, askTwice } = await startTwo({ healthCheckSeconds: 3600 })
  expect((await ask(relay, '/readyz')).status).toBe(200)
  await a.close()
  expect(await askTwice()).toEqual(['b question', 'b question'])
  await b.close()
  expect((await ask(relay, '/v1/x', post)).status).toBe(502)
  await expect.poll(async () => (await ask(relay, '/readyz')).status).toBe(503)
  expect((await ask(relay, '/healthz')).status).toBe(200)
  await expect.poll(() => relay.lines.join('\n')).toMatch(/"code":"ECONNREFUSED","msg":"upstream is down"/)
  expect(relay.lines.join('\n')).not.toContain('"stack"')
})

test('a connection is not reused when the upstream may be closing it', async () => {
  // Node announces its keep-alive time, unless the handler sets Connection itself.
  const upstream = await forTest(startUpstream(undefined, { keepAliveTimeout: 1000, keepAliveTimeoutBuffer: 0 }))
  upstream.handle = (request, response) => {
    if (request.url.endsWith('unannounced')) response.setHeader('connection', 'keep-alive')
    request.resume().on('end', () => response.end())
  }
  const relay = await forTest(startRelay(upstream.url))
  const statuses = [
    (await ask(relay, '/v1/announced', post)).status,
    (await ask(relay, '/v1/unannounced', post)).status,
  ]
  await sleep(960)
  statuses.push((await ask(relay, '/v1/x', post)).status)
  expect(statuses).toEqual([200, 200, 200])
  expect(new Set(upstream.seen.map(({ request }) => request.socket)).size).toBe(3)
})

describe.concurrent.skipIf(!nginxPath)('behind an nginx, which does not announce its idle timeout', () => {
  /** `connectionOf` asks a question, and gives the number of the connection on which nginx got it. */
  async function startBehindNginx(directives, onTestFinished) {
    const upstream = await startUpstream((request, response) => response.end(request.headers['x-connection']))
    const nginx = await startNginx(upstream.url, `proxy_set_header X-Connection $connection; ${directives}`)
    const link = await startLink(nginx.port)
    const relay = await startRelay(link.url)
    onTestFinished(() => Promise.all([relay, link, nginx, upstream].map((part) => part.close())))
    async function connectionOf() {
      const { status, text } = await ask(relay, '/v1/x', { ...post, body: undefined })
      expect(status).toBe(200)
      return text
    }
    async function openSpareConnections() {
      await ask(relay, '/v1/x', { headers })
      await waitUntil(() => link.requests('').length >= 2)
    }
    return { link, openSpareConnections, connectionOf }
  }

  test('a connection is kept between questions', async ({ onTestFinished }) => {
    const { connectionOf } = await startBehindNginx('', onTestFinished)
    const first = await connectionOf()
    await sleep(1000)
    expect(await connectionOf()).toBe(first)
  })

  test('a short timeout is found out, and a connection is retired before it', async ({ onTestFinished }) => {
    const { openSpareConnections, connectionOf } = await startBehindNginx('keepalive_timeout 1s;', onTestFinished)
    await openSpareConnections()
    const first = await connectionOf()
    await sleep(700)
    expect(await connectionOf()).not.toBe(first)
  })

  test('a link that breaks is not taken for a timeout', async ({ onTestFinished }) => {
    const { link, openSpareConnections, connectionOf } = await startBehindNginx('', onTestFinished)
    await openSpareConnections()
    link.reset('')
    await sleep(100)
    const first = await connectionOf()
    await sleep(700)
    expect(await connectionOf()).toBe(first)
  })
})

test('a silent upstream is a 504 before the headers and an abort after them, but a JSON reply may take long', async () => {
  const upstream = await forTest(
    startUpstream((request, response) => request.url === '/v1/after' && startEvents(request, response)),
  )
  const relay = await forTest(startRelay(upstream.url, { config: { relay: { upstreamSilenceSeconds: 1 } } }))
  const json = ask(relay, '/v1/json', post)
  const [before, after] = await Promise.all([
    ask(relay, '/v1/before', { headers }),
    open(relay, '/v1/after', { headers }).then((response) => follow(response).ending),
  ])
  expect([before.status, before.code, after]).toEqual([504, 'upstream_timeout', 'aborted'])
  upstream.seen.find(({ url }) => url === '/v1/json').response.end('late')
  expect((await json).text).toBe('late')
})

test('SIGTERM refuses new connections, lets open streams end, and exits', async () => {
  const upstream = await forTest(startUpstream(startEvents))
  const relay = await forTest(startRelay(upstream.url))
  const reply = follow(await open(relay, '/v1/x', { headers: { ...headers, connection: 'keep-alive' } }))
  relay.signal('SIGTERM')
  await expect.poll(() => ask(relay, '/healthz').catch(({ code }) => code)).toBe('ECONNREFUSED')
  upstream.seen[0].response.end('data: 2\n\n')
  expect([await reply.ending, reply.text, await relay.exited]).toEqual(['end', 'data: 1\n\ndata: 2\n\n', 0])
})

test('a stream that outlasts the drain is aborted', async () => {
  const upstream = await forTest(startUpstream(startEvents))
  const relay = await forTest(startRelay(upstream.url, { config: { relay: { drainSeconds: 0.1 } } }))
  const reply = follow(await open(relay, '/v1/x', { headers }))
  expect([await relay.close('SIGTERM'), await reply.ending]).toEqual([0, 'aborted'])
})
