import { once } from 'node:events'
import { createServer } from 'node:net'

/** Below the ports that Linux and macOS hand out, to servers on port 0 and to outgoing connections. */
const FIRST_PORT = 20_000
const PAIRS = 5000

/**
 * A free loopback port that no other test takes while its server is down. Listening on the port after it marks it as
 * this process's own, until the process ends.
 */
export async function reservePort() {
  for (let step = 0; step < PAIRS; step++) {
    const port = FIRST_PORT + 2 * ((process.pid + step) % PAIRS)
    if (!(await listenIfFree(port + 1))) continue
    const trial = await listenIfFree(port)
    if (!trial) continue
    await once(trial.close(), 'close')
    return port
  }
  throw new Error(`No port from ${FIRST_PORT} on is free`)
}

async function listenIfFree(port) {
  const server = createServer().listen(port, '127.0.0.1')
  try {
    await once(server, 'listening')
    return server.unref()
  } catch (error) {
    if (error.code !== 'EADDRINUSE') throw error
  }
}
