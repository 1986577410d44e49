import { once } from 'node:events'
import { createServer } from 'node:http'

/** An HTTP server on a loopback port, free unless one is given. */
export async function serve(handler, { port = 0, ...options } = {}) {
  const server = createServer(options, handler).listen({ port, host: '127.0.0.1', backlog: 4096 })
  await once(server, 'listening')
  return {
    server,
    port: server.address().port,
    url: `http://127.0.0.1:${server.address().port}`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve))
      server.closeAllConnections()
      await closed
    },
  }
}
