// The floor: what it costs Node to read a socket and write another, understanding nothing.
import { connect, createServer } from 'node:net'
import { listen } from './listen.ts'

const { hostname: host, port } = new URL(process.env.UPSTREAM_URL)

listen(
  createServer({ noDelay: true }, (client) => {
    const upstream = connect({ host, port, noDelay: true })
    client.on('error', () => upstream.destroy()).pipe(upstream)
    upstream.on('error', () => client.destroy()).pipe(client)
  }),
)
