import { once } from 'node:events'
import { connect, createServer } from 'node:net'

/** A TCP link to a loopback port that delays every byte by `oneWayMs`. It loses nothing, and has no limit of rate. */
export async function startSlowLink(port, oneWayMs) {
  const sockets = new Set()

  function carry(from, to) {
    from.on('data', (bytes) => setTimeout(() => to.write(bytes), oneWayMs))
    from.on('close', () => setTimeout(() => to.end(), oneWayMs))
  }

  const server = createServer({ noDelay: true, pauseOnConnect: true }, (near) => {
    const far = connect({ port, host: '127.0.0.1', noDelay: true })
    for (const socket of [near, far]) {
      sockets.add(socket)
      socket.on('error', () => {}).on('close', () => sockets.delete(socket))
    }
    carry(near, far)
    carry(far, near)
    // Loopback connects at once. On a real link, TCP's handshake takes a round trip before any byte can be sent.
    setTimeout(() => near.resume(), 2 * oneWayMs)
  })
  await once(server.listen({ host: '127.0.0.1', port: 0, backlog: 4096 }), 'listening')

  function closeConnections() {
    for (const socket of sockets) socket.destroy()
  }

  return {
    port: server.address().port,
    closeConnections,
    close() {
      server.close()
      closeConnections()
    },
  }
}
