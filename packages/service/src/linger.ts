import type { IncomingMessage, ServerResponse } from 'node:http'

const lingerMs = 30_000

/**
 * Closes in stages after a reply that ends before its request's body (RFC 9112, section 9.6). Closing outright would
 * reset the connection, and a client that reads nothing until it has sent everything would never see the refusal.
 */
export function lingerAfterEarlyReply(request: IncomingMessage, response: ServerResponse): void {
  if (request.httpVersionMajor !== 1) return
  const { socket } = request
  response.prependListener('finish', () => {
    if (request.complete) return
    // Node calls this at once for `Connection: close`, and Hono's adapter when the body takes another half second.
    const { destroySoon } = socket
    socket.destroySoon = () => {
      if (!socket.writable) return
      const deadline = setTimeout(() => socket.destroy(), lingerMs)
      socket.end().once('close', () => clearTimeout(deadline))
      // Unlike `resume`, a listener still takes effect after an iterator lets go of the body.
      request.on('data', () => {})
    }
    request.once('end', () => {
      socket.destroySoon = destroySoon
      if (socket.writableEnded) socket.destroySoon()
    })
  })
}
