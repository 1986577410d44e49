import { once } from 'node:events'
import { connect, createServer } from 'node:net'

/** The network between a client and a loopback server, for a test to break. */
export async function startLink(targetUrl) {
  const sockets = new Set()
  let state = 'up'
  const server = createServer((client) => {
    if (state === 'dead') return client.destroy()
    const target = connect(Number(new URL(targetUrl).port), '127.0.0.1')
    for (const [from, to] of [
      [client, target],
      [target, client],
    ]) {
      sockets.add(from)
      from.on('data', (bytes) => state === 'silent' || to.write(bytes))
      from.on('error', () => {})
      from.on('close', () => sockets.delete(from) && to.end())
    }
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')

  function reset(to) {
    state = to
    for (const socket of sockets) socket.destroy()
  }
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** Connections fail at once. */
    cut: () => reset('dead'),
    /** Connections stay open, and carry nothing. */
    silence() {
      state = 'silent'
    },
    heal: () => reset('up'),
    close() {
      reset('dead')
      return new Promise((resolve) => server.close(resolve))
    },
  }
}
