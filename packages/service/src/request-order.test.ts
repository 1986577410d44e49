import { once } from 'node:events'
import { createServer, get } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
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
