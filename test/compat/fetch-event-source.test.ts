import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { fetchEventSource } from '@microsoft/fetch-event-source'
import { expect, onTestFinished, test, vi } from 'vitest'
import { describeSqlite } from '../support/stores.ts'
import { gate, holds, useShop } from './support.ts'

/** A network in front of `port`, whose connections can be cut. */
async function startNetwork(port) {
  const sockets = []
  const server = createServer((near) => {
    const far = connect(port, '127.0.0.1')
    near.pipe(far).pipe(near)
    sockets.push(...[near, far].map((socket) => socket.on('error', () => {})))
  })
  const cut = () => {
    for (const socket of sockets.splice(0)) socket.destroy()
  }
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    cut()
    server.close()
  })
  return { url: `http://127.0.0.1:${server.address().port}`, cut }
}

describeSqlite('@microsoft/fetch-event-source', (start) => {
  const shop = useShop(start)

  test('resumes a cut POST with no code of its own, and no second model call', async () => {
    // It is written for browsers.
    vi.stubGlobal('window', globalThis).stubGlobal('document', new EventTarget())
    onTestFinished(() => vi.unstubAllGlobals())
    const network = await startNetwork(shop.stack.relay.port)
    const rest = gate()
    shop.script(holds('First', rest, ' second'))

    const messages = []
    const text = () => messages.map(({ event, data }) => (event ? '' : data)).join('')
    const read = fetchEventSource(`${network.url}/v1/chat`, {
      method: 'POST',
      headers: { authorization: `Bearer ${shop.user.token}` },
      body: JSON.stringify({ message: 'Go' }),
      onmessage: (message) => messages.push(message),
    })
    await expect.poll(text).toBe('First')
    network.cut()
    rest.open()
    await read
    expect([text(), messages.at(-1).event, shop.requests.length]).toEqual(['First second', 'done', 1])
  })
})
