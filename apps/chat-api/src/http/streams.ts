import type { ServerResponse } from 'node:http'
import type { Limits } from '@millrace/engine/src/limits.ts'
import { refusal } from '@millrace/engine/src/refusals.ts'
import { ownerOf } from '@millrace/engine/src/store/accounts.ts'
import { abortResponse, type Caller, counted, type Metrics } from '@millrace/service'

/** How a streamed reply starts, and what fills its silences. */
export interface Framing {
  headers: Record<string, string>
  heartbeat: string
  /** The status can still be changed until the first write. */
  holdsStatus?: boolean
}

const UNBUFFERED = { 'Cache-Control': 'no-cache, no-store, no-transform', 'X-Accel-Buffering': 'no' }
export const EVENT_STREAM_HEADERS = { 'Content-Type': 'text/event-stream; charset=utf-8', ...UNBUFFERED }
export const JSON_FRAMING: Framing = { headers: { 'Content-Type': 'application/json', ...UNBUFFERED }, heartbeat: '\n' }

/** One reply that stays open. It writes to Node's response directly: a web stream would double the cost of a token. */
export class Stream {
  readonly response: ServerResponse
  readonly heartbeat: string
  /** When the server cuts it. The reply to a POST runs to its ending, since many clients cannot resume. */
  readonly expiresAt: number
  /** The server cut it, and expects the client to resume. */
  wasCut = false
  quietTicks = 0

  constructor(response: ServerResponse, heartbeat: string, expiresAt: number) {
    this.response = response
    this.heartbeat = heartbeat
    this.expiresAt = expiresAt
  }

  /** The client has yet to take what was written. The response emits `drain` when it has. */
  get blocked(): boolean {
    return this.response.writableNeedDrain || this.response.writableEnded
  }

  write(text: string): void {
    this.quietTicks = 0
    this.response.write(text)
  }

  end(text: string): void {
    this.quietTicks = 0
    this.response.end(text)
  }

  /** Aborts, so that no client mistakes the cut for an end. */
  cut(): void {
    this.wasCut = true
    abortResponse(this.response)
  }
}

/** The open streams of this instance. One timer serves them all: heartbeats, token expiry and stalled readers. */
export class Streams {
  readonly #limits: Limits
  readonly #gauge: Metrics['openStreams']
  readonly #open = new Set<Stream>()
  readonly #counts = new Map<string, number>()

  constructor(limits: Limits, { openStreams }: Metrics) {
    this.#limits = limits
    this.#gauge = openStreams
    const tickSeconds = Math.min(1, limits.heartbeatSeconds / 3)
    setInterval(() => this.#tick(tickSeconds), tickSeconds * 1000).unref()
  }

  all(): Stream[] {
    return [...this.#open]
  }

  /** Refuses one stream too many. Call it before any work that a refusal must not leave behind. */
  admit(caller: Caller): void {
    const { streams, instanceStreams } = this.#limits
    if (this.#open.size >= instanceStreams) throw refusal('overloaded', 'This server has too many open streams.')
    if ((this.#counts.get(ownerOf(caller)) ?? 0) >= streams) {
      const detail = `A caller may have ${counted(streams, 'open stream')}. The limit lifts when one of them closes.`
      throw refusal('too_many_streams', detail, { limit: { streams } })
    }
  }

  /** `onClose` is called once, however the stream ends, even if the client has left already. */
  open(response: ServerResponse, caller: Caller, framing: Framing, onClose: (stream: Stream) => void): Stream {
    const { method } = response.req
    const stream = new Stream(response, framing.heartbeat, method === 'POST' ? Infinity : caller.expiresAt)
    const owner = ownerOf(caller)
    this.#open.add(stream)
    this.#count(owner, 1)
    const close = (): void => {
      if (!this.#open.delete(stream)) return
      this.#count(owner, -1)
      onClose(stream)
    }
    response.on('close', close)
    if (framing.holdsStatus) response.setHeaders(new Map(Object.entries(framing.headers)))
    else response.writeHead(200, framing.headers)
    if (response.destroyed) queueMicrotask(close)
    else if (method === 'HEAD') response.end()
    return stream
  }

  #count(owner: string, change: number): void {
    const count = (this.#counts.get(owner) ?? 0) + change
    if (count === 0) this.#counts.delete(owner)
    else this.#counts.set(owner, count)
    this.#gauge.set(this.#open.size)
  }

  #tick(tickSeconds: number): void {
    const { heartbeatSeconds, stalledReaderSeconds } = this.#limits
    const now = Date.now()
    for (const stream of this.#open) {
      const quietSeconds = ++stream.quietTicks * tickSeconds
      if (now >= stream.expiresAt) stream.cut()
      else if (!stream.blocked && quietSeconds >= heartbeatSeconds) stream.write(stream.heartbeat)
      else if (stream.blocked && quietSeconds > stalledReaderSeconds) abortResponse(stream.response)
    }
  }
}
