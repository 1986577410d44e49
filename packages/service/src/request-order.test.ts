import { once } from 'node:events'
import { createServer, get } from 'node:http'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { aFewATurn } from './request-order.ts'

/** Requests that have arrived, and that nothing has answered. */
async function gather(count) {
  const arrived = []
  const server = createServer((...pair) => arrived.push(pair)).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const { port } = server.address()
  const clients = Array.from({ length: count }, (_, index) =>
    get({ host: '127.0.0.1', port, path: `/${index}` }).on('error', () => {}),
  )
  await expect.poll(() => arrived.length).toBe(count)
  return { arrived, clients }
}

test('a rush of requests starts a few at a time and in order, without those whose client has left', async () => {
  const { arrived, clients } = await gather(50)
  const [leaver, itsResponse] = arrived[30]
  clients[leaver.url.slice(1)].destroy()
  await once(itsResponse, 'close')
  const started = []
  const listener = aFewATurn((request) => started.push(request.url))

  for (const pair of arrived) listener(...pair)
  expect(started).toHaveLength(16)
  await expect.poll(() => started).toEqual(arrived.toSpliced(30, 1).map(([request]) => request.url))
})

/** Gives a function that sends some requests, lets turns of one length pass, and lists how many started in each. */
function pace() {
  vi.useFakeTimers({ toFake: ['performance'] })
  onTestFinished(() => void vi.useRealTimers())
  let started = 0
  const listener = aFewATurn(() => started++)
  return async ({ requests = 0, turns, turnMs }) => {
    for (let count = 0; count < requests; count++) listener({}, {})
    const counts = []
    while (counts.length < turns) {
      counts.push(started)
      started = 0
      vi.advanceTimersByTime(turnMs)
      await nextTurn()
    }
    return counts
  }
}

test('fewer requests start while a rush makes turns long, and more again once they are short', async () => {
  const run = pace()
  expect(await run({ requests: 100, turns: 5, turnMs: 20 })).toEqual([16, 8, 4, 2, 2])
  expect(await run({ turns: 4, turnMs: 1 })).toEqual([2, 3, 4, 5])
})

test('a rush that lasts is no longer held back', async () => {
  const counts = await pace()({ requests: 400, turns: 40, turnMs: 100 })
  expect([counts[19], counts[39]]).toEqual([2, 16])
})

test('long turns with no rush hold no request back', async () => {
  const run = pace()
  for (let turn = 0; turn < 3; turn++) expect(await run({ requests: 16, turns: 1, turnMs: 20 })).toEqual([16])
})
