import { AsyncLocalStorage } from 'node:async_hooks'
import { encodeEvent, encodeRetry } from '@millrace/protocol'
import { type FetchLike, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { createParser, type EventSourceParser } from 'eventsource-parser'
import { Interruption } from './failure.ts'
import { sealMessage } from './seal.ts'

export interface CallControl {
  /** Ends the call, which cancels it at the server. */
  interrupt(reason: Interruption): void
  /** Closes the call's socket. */
  hangUp: AbortSignal
}

/** The client passes nothing of ours down from a call to its request, so the link travels in the async context. */
export const currentCall = new AsyncLocalStorage<CallControl>()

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
    const body = response.body
      .pipeThrough(meter(maxBytes, call))
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(isEventStream ? sealEvents() : sealBody())
      .pipeThrough(new TextEncoderStream())
    return new Response(body, { status: response.status, headers: response.headers })
  }
}

function meter(maxBytes: number, call: CallControl | undefined): TransformStream {
  let bytes = 0
  return new TransformStream({
    transform(chunk: Uint8Array, controller) {
      bytes += chunk.length
      if (bytes <= maxBytes) return controller.enqueue(chunk)
      const reason = new Interruption(`the reply was truncated at the limit of ${maxBytes} bytes, and cannot be read`)
      call?.interrupt(reason)
      controller.error(reason)
    },
  })
}

function sealBody(): TransformStream<string, string> {
  let body = ''
  return new TransformStream({
    transform(chunk) {
      body += chunk
    },
    flush: (controller) => controller.enqueue(sealMessage(body)),
  })
}

function sealEvents(): TransformStream<string, string> {
  let parser: EventSourceParser
  return new TransformStream({
    start(controller) {
      parser = createParser({
        onRetry: (milliseconds) => controller.enqueue(encodeRetry(milliseconds)),
        onEvent({ event = 'message', id, data }) {
          controller.enqueue(`event: ${event}\n${encodeEvent({ type: 'text', data: sealMessage(data) }, id)}`)
        },
      })
    },
    transform: (chunk) => parser.feed(chunk),
    // Some servers leave the blank line off their last event, which a conforming parser would drop.
    flush: () => parser.feed('\n\n'),
  })
}
