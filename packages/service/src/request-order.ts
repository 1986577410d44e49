import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http'
import type { Socket } from 'node:net'

const longestPipeline = 64
const mostStarts = 16
const fewestStarts = 2
/** A token passes through several turns on its way, in each of two programs. */
const longTurnMs = 8
/** A rush that lasts longer is the server's load, and holding it back further would only lengthen the queue. */
const longestRushMs = 2000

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

/**
 * Starts only a few requests in each turn of the event loop, so that a rush of new ones stalls no open stream. They are
 * fewer while turns are long, as when the code is still cold or the core is shared.
 */
export function aFewATurn(listener: RequestListener): RequestListener {
  const waiting: [IncomingMessage, ServerResponse][] = []
  let started = 0
  let allowed = mostStarts
  let turnAt = 0
  let rushAt = 0

  function start(request: IncomingMessage, response: ServerResponse): void {
    if (started++ === 0) {
      turnAt = performance.now()
      setImmediate(nextTurn)
    }
    listener(request, response)
  }

  function nextTurn(): void {
    const now = performance.now()
    const isRush = waiting.length > 0 && now - rushAt < longestRushMs
    if (isRush && now - turnAt > longTurnMs) allowed = Math.max(fewestStarts, allowed >> 1)
    else allowed = Math.min(mostStarts, allowed + 1)
    started = 0
    while (started < allowed && waiting.length > 0) {
      const [request, response] = waiting.shift() as [IncomingMessage, ServerResponse]
      // A handler would wait for ever to hear that this client has left.
      if (!request.aborted) start(request, response)
    }
  }

  return (request, response) => {
    if (started < allowed) start(request, response)
    else if (waiting.push([request, response]) === 1) rushAt = performance.now()
  }
}
