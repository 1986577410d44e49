import { once } from 'node:events'
import { connect, createServer } from 'node:net'

/** A proxy before PostgreSQL that adds the text of each statement that it passes on to `statements`. Each is a round trip. */
export async function tapPostgres(databaseUrl) {
  const target = new URL(databaseUrl)
  const statements = []
  const sockets = new Set()
  const server = createServer((client) => {
    const upstream = connect(target.port, target.hostname)
    for (const socket of [client, upstream]) {
      sockets.add(socket.setNoDelay().on('error', () => {}))
      socket.on('close', () => [client, upstream].map((one) => one.destroy()))
    }
    let unread = Buffer.alloc(0)
    // Only the first message has no byte for its type.
    let typeBytes = 0
    client.on('data', (chunk) => {
      unread = Buffer.concat([unread, chunk])
      while (unread.length >= typeBytes + 4 && unread.length >= typeBytes + unread.readInt32BE(typeBytes)) {
        const end = typeBytes + unread.readInt32BE(typeBytes)
        // Query and Parse.
        if (typeBytes && 'QP'.includes(unread.toString('latin1', 0, 1)))
          statements.push(unread.toString('utf8', 5, end))
        unread = unread.subarray(end)
        typeBytes = 1
      }
    })
    client.pipe(upstream).pipe(client)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: Object.assign(new URL(target), { port: server.address().port }).href,
    statements,
    close() {
      server.close()
      for (const socket of sockets) socket.destroy()
    },
  }
}
