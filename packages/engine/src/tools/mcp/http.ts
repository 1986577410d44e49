import { AsyncLocalStorage } from 'node:async_hooks'
import { encodeEvent, encodeRetry } from '@millrace/protocol'
import { type FetchLike, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { createParser } from 'eventsource-parser'
import { type Dispatcher, fetch, type RequestInit } from 'undici'
import { untilAborted } from '../../abort.ts'
import type { Endpoint, ServerTransport } from './endpoint.ts'
import { Interruption, tooLarge } from './failure.ts'
import { sealMessage } from './seal.ts'
import type { RemoteServerSettings } from './settings.ts'

/** How long a server gets to end a finished reply, or a session, before we hang up. */
export const GRACE_MS = 1000

export interface CallControl {
  /** Ends the call, which cancels it at the server. */
  interrupt(reason: Interruption): void
  /** Closes the call's socket. */
  hangUp: AbortSignal
}

/** The client passes nothing of ours down from a call to its request, so the link travels in the async context. */
export const currentCall = new AsyncLocalStorage<CallControl>()

/** A server that speaks streamable HTTP. */
export function httpEndpoint(
  settings: RemoteServerSettings,
  maxResponseBytes: number,
  dispatcher: Dispatcher,
): Endpoint {
  const options = { requestInit: { headers: settings.headers }, fetch: boundedFetch(maxResponseBytes, dispatcher) }
  return { isLocal: false, createTransport: () => new HttpTransport(new URL(settings.url), options) }
}

/** The same server as one caller reaches it, through a `fetch` that says who they are. */
export function personalEndpoint({ url, headers }: RemoteServerSettings, asCaller: FetchLike): Endpoint {
  // A GET that resumes nothing would hold a socket for each caller. 405 is how a server declines it.
  const fetch: FetchLike = async (address, init) =>
    init?.method === 'GET' && !new Headers(init.headers).has('last-event-id')
      ? new Response(null, { status: 405 })
      : asCaller(address, init)
  const options = { requestInit: { headers }, fetch }
  return { isLocal: false, isPersonal: true, createTransport: () => new HttpTransport(new URL(url), options) }
}

/** The official transport, which follows redirects within one origin only. */
class HttpTransport extends StreamableHTTPClientTransport implements ServerTransport {
  /** Each request stands alone, so no failure ends the transport. */
  readonly ending = undefined

  async end(): Promise<void> {
    await untilAborted(this.terminateSession(), AbortSignal.timeout(GRACE_MS)).catch(() => {})
    await this.close()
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

/** Bounds what a reply can cost, and seals its messages. */
export function boundedFetch(maxBytes: number, dispatcher: Dispatcher): FetchLike {
  return async (url, init) => {
    const call = currentCall.getStore()
    const response = await fetch(url, { ...(init as RequestInit), dispatcher })
    const isEventStream = /^text\/event-stream/i.test(response.headers.get('content-type') ?? '')
    const body = response.body?.pipeThrough(sealing(isEventStream ? sealEvents : sealBody, maxBytes, call))
    return new Response(body, { status: response.status, headers: [...response.headers] })
  }
}

/** Takes a reply's text as it arrives, and hands what it has sealed to `send`. */
type Sealer = (send: (text: string) => void) => { feed(text: string): void; end(): void }

/** One stream does every step, since making a stream costs more than reading a usual reply. */
function sealing(createSealer: Sealer, maxBytes: number, call: CallControl | undefined): TransformStream {
  const decoder = new TextDecoder()
  let sealer: ReturnType<Sealer>
  let bytes = 0
  return new TransformStream({
    start(controller) {
      sealer = createSealer((text) => controller.enqueue(Buffer.from(text)))
    },
    transform(chunk: Uint8Array) {
      bytes += chunk.length
      if (bytes <= maxBytes) return sealer.feed(decoder.decode(chunk, { stream: true }))
      const reason = tooLarge(maxBytes)
      call?.interrupt(reason)
      throw reason
    },
    flush() {
      sealer.feed(decoder.decode())
      sealer.end()
    },
  })
}

const sealBody: Sealer = (send) => {
  let body = ''
  return {
    feed(text) {
      body += text
    },
    end: () => send(sealMessage(body)),
  }
}

const sealEvents: Sealer = (send) => {
  const { feed } = createParser({
    onRetry: (milliseconds) => send(encodeRetry(milliseconds)),
    onEvent({ event = 'message', id, data }) {
      send(`event: ${event}\n${encodeEvent({ type: 'text', data: sealMessage(data) }, id)}`)
    },
  })
  // Some servers leave the blank line off their last event, which a conforming parser would drop.
  return { feed, end: () => feed('\n\n') }
}
