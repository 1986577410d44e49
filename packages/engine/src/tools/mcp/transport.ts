import { AsyncLocalStorage } from 'node:async_hooks'
import { type FetchLike, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { Interruption } from './failure.ts'

export interface CallControl {
  /** Ends the call, which cancels it at the server. */
  interrupt(reason: Interruption): void
  /** Closes the call's socket. */
  hangUp: AbortSignal
}

/** The client passes nothing of ours down from a call to its request, so the link travels in the async context. */
export const currentCall = new AsyncLocalStorage<CallControl>()

const EVENT_END = new TextEncoder().encode('\n\n')

/** The official transport, which follows redirects within one origin only, with bounds on what a reply can cost. */
export class BoundedTransport extends StreamableHTTPClientTransport {
  constructor(url: string, headers: Record<string, string>, maxResponseBytes: number) {
    super(new URL(url), { requestInit: { headers }, fetch: boundedFetch(maxResponseBytes) })
  }

  override send(...[message, options]: Parameters<StreamableHTTPClientTransport['send']>): Promise<void> {
    const call = 'method' in message && message.method === 'tools/call' && currentCall.getStore()
    if (!call) return super.send(message, options)
    return super.send(message, {
      ...options,
      requestSignal: call.hangUp,
      // Left alone, the client waits out its timeout. After a result, this changes nothing.
      onRequestStreamEnd: () => call.interrupt(new Interruption('the reply ended without a result')),
    })
  }
}

function boundedFetch(maxBytes: number): FetchLike {
  return async (url, init) => {
    const call = currentCall.getStore()
    const response = await fetch(url, init)
    if (!response.body) return response
    const isEventStream = /^text\/event-stream/i.test(response.headers.get('content-type') ?? '')
    let bytes = 0
    const meter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        bytes += chunk.length
        if (bytes <= maxBytes) return controller.enqueue(chunk)
        const reason = new Interruption(`the reply was truncated at the limit of ${maxBytes} bytes, and cannot be read`)
        call?.interrupt(reason)
        controller.error(reason)
      },
      flush(controller) {
        // Some servers leave the blank line off their last event, which a conforming parser would drop.
        if (isEventStream) controller.enqueue(EVENT_END)
      },
    })
    return new Response(response.body.pipeThrough(meter), { status: response.status, headers: response.headers })
  }
}
