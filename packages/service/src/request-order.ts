import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http'
import type { Socket } from 'node:net'

const longestPipeline = 64
const startsInATurn = 16

/**
 * Holds a pipelined request until its reply has the connection. A reply that is still queued is never told that the
 * client has left, so whatever its handler had taken would never be given back.
 */
export function oneAtATime(listener: RequestListener): RequestListener {
  const waiting = new WeakMap<Socket, number>()
  return (request, response) => {
    if (response.socket !== null) return listener(request, response)
    const { socket } = request
    const count = (change: number): unknown => waiting.set(socket, (waiting.get(socket) ?? 0) + change)
    if (waiting.get(socket) === longestPipeline) return socket.destroy()
    count(1)
    response.once('socket', () => {
      count(-1)
      listener(request, response)
    })
  }
}

/** Starts only a few requests in each turn of the event loop, so that a rush of new ones stalls no open stream. */
export function aFewATurn(listener: RequestListener): RequestListener {
  const waiting: [IncomingMessage, ServerResponse][] = []
  let started = 0

  function start(request: IncomingMessage, response: ServerResponse): void {
    if (started++ === 0) setImmediate(nextTurn)
    listener(request, response)
  }

  function nextTurn(): void {
    started = 0
    while (started < startsInATurn && waiting.length > 0) {
      const [request, response] = waiting.shift() as [IncomingMessage, ServerResponse]
      // A handler would wait for ever to hear that this client has left.
      if (!request.aborted) start(request, response)
    }
  }

  return (request, response) => {
    if (started < startsInATurn) start(request, response)
    else waiting.push([request, response])
  }
}
