import { type JsonPieces, type Limits, ownerOf, yieldIfBusy } from '@millrace/engine'
import { type Caller, counted, type Logger, type Metrics, TransientMap, TransientSet } from '@millrace/service'
import type { Context } from 'hono'
import { refusal, toProblem } from './problems.ts'
import type { Sink, SinkListener, Transport } from './transport.ts'

/** How a streamed reply starts, and what fills its silences. */
export interface Framing {
  headers: Record<string, string>
  heartbeat: string
}

/** What a reader that has stopped reading can leave in memory, give or take one event. */
export const LONGEST_WRITE = 32 * 1024

const UNBUFFERED = { 'Cache-Control': 'no-cache, no-store, no-transform', 'X-Accel-Buffering': 'no' }
export const EVENT_STREAM_HEADERS = { 'Content-Type': 'text/event-stream; charset=utf-8', ...UNBUFFERED }
export const JSON_FRAMING: Framing = { headers: { 'Content-Type': 'application/json', ...UNBUFFERED }, heartbeat: '\n' }

/** One reply that stays open. Its status and headers leave with the first write, and can be changed until then. */
export class Stream implements SinkListener {
  readonly heartbeat: string
  /** The reply to a POST. Many clients cannot resume one, so it is not cut when its token runs out. */
  isPost: boolean
  readonly caller: Caller
  status = 200
  headers: Record<string, string>
  /** `cut`: by the server, which expects the client to resume. `dropped`: the client left, or stopped reading. */
  state: 'new' | 'open' | 'ended' | 'cut' | 'dropped' = 'new'
  quietTicks = 0
  onDrain: (() => void) | undefined
  /** Set where heartbeats must be written in a way of the reply's own. */
  onHeartbeat: (() => void) | undefined
  /** Of the relay that may resume this reply. */
  secret: string | undefined
  readonly #sink: Sink
  readonly #onClose: (stream: Stream) => void
  readonly #isHead: boolean
  /** Set while a write waits for other work. */
  #wait: AbortController | undefined

  constructor(transport: Transport, c: Context, caller: Caller, framing: Framing, onClose: (stream: Stream) => void) {
    this.heartbeat = framing.heartbeat
    this.headers = framing.headers
    this.isPost = c.req.method === 'POST'
    this.caller = caller
    this.#isHead = c.req.raw.method === 'HEAD'
    this.#onClose = onClose
    this.#sink = transport.openSink(c, this)
  }

  /** What the route's handler returns. */
  get response(): Response | Promise<Response> {
    return this.#sink.response
  }

  get isOver(): boolean {
    return this.state !== 'open' && this.state !== 'new'
  }

  /** Nothing should be written now. `onDrain` is called when that changes. */
  get blocked(): boolean {
    return this.isOver || this.#wait !== undefined || this.#sink.isFull
  }

  write(text: string | Buffer): void {
    if (this.state === 'new') this.#start()
    this.quietTicks = 0
    if (this.state === 'open') this.#sink.write(text)
  }

  end(text: string | Buffer): void {
    if (this.state === 'new') this.#start()
    if (this.state !== 'open') return
    this.quietTicks = 0
    this.state = 'ended'
    this.#sink.end(text)
  }

  send(text: string | Buffer, isLast: boolean): void {
    if (isLast) this.end(text)
    else this.write(text)
  }

  /** Sends once `work` is done, and is blocked until then. The signal aborts if the stream closes first. */
  sendAfter(work: (signal: AbortSignal) => Promise<void>, text: string, isLast: boolean): void {
    this.#wait = new AbortController()
    work(this.#wait.signal)
      .then(() => {
        this.#wait = undefined
        this.send(text, isLast)
        this.drained()
      })
      .catch(() => this.cut())
  }

  sendHeartbeat(): void {
    if (this.onHeartbeat) this.onHeartbeat()
    else this.write(this.heartbeat)
  }

  cut(as: 'cut' | 'dropped' = 'cut'): void {
    if (!this.isOver) this.state = as
    this.#sink.abort()
  }

  drained(): void {
    this.onDrain?.()
  }

  closed(): void {
    if (!this.isOver) this.state = 'dropped'
    this.#wait?.abort()
    this.#onClose(this)
  }

  #start(): void {
    this.state = 'open'
    this.#sink.start(this.status, this.headers)
    if (this.#isHead) this.end('')
  }
}

/** The open streams of this instance. One timer serves them all: heartbeats, token expiry and stalled readers. */
export class Streams {
  readonly #transport: Transport
  readonly #limits: () => Limits
  readonly #gauge: Metrics['openStreams']
  readonly #logger: Logger
  readonly #open = new TransientSet<Stream>()
  readonly #bySecret = new TransientMap<Stream>()
  readonly #counts = new Map<string, number>()
  #timer: NodeJS.Timeout | undefined

  constructor(transport: Transport, limits: () => Limits, { openStreams }: Metrics, logger: Logger) {
    this.#transport = transport
    this.#limits = limits
    this.#gauge = openStreams
    this.#logger = logger
    this.retime()
  }

  /** Suits the timer to the current limits. */
  retime(): void {
    const tickSeconds = Math.min(1, this.#limits().heartbeatSeconds / 3)
    clearInterval(this.#timer)
    this.#timer = setInterval(() => this.#tick(tickSeconds), tickSeconds * 1000).unref()
  }

  all(): Stream[] {
    return [...this.#open]
  }

  /** Refuses one stream too many, unless it replaces another. Call it before any work that a refusal must not leave behind. */
  admit(caller: Caller, secret?: string): void {
    if (secret && this.#bySecret.has(secret)) return
    const { streams, instanceStreams } = this.#limits()
    if (this.#open.size >= instanceStreams) throw refusal('overloaded', 'This server has too many open streams.')
    if ((this.#counts.get(ownerOf(caller)) ?? 0) >= streams) {
      const detail = `A caller may have ${counted(streams, 'open stream')}. The limit lifts when one of them closes.`
      throw refusal('too_many_streams', detail, { limit: { streams } })
    }
  }

  /** `onClose` is called once, however the stream ends, even if the client has left already. */
  open(c: Context, caller: Caller, framing: Framing, onClose: (stream: Stream) => void): Stream {
    const owner = ownerOf(caller)
    const stream = new Stream(this.#transport, c, caller, framing, () => {
      if (!remove()) return
      if (stream.secret && this.#bySecret.get(stream.secret) === stream) this.#bySecret.delete(stream.secret)
      this.#count(owner, -1)
      onClose(stream)
    })
    const remove = this.#open.add(stream)
    this.#count(owner, 1)
    return stream
  }

  /** Makes this the stream of a relay's reply. An earlier one, whose link may have died in silence, is cut. */
  assign(secret: string, stream: Stream): void {
    this.#bySecret.get(secret)?.cut()
    this.#bySecret.set(secret, stream)
    stream.secret = secret
  }

  /** Sends JSON, or what `headers` name, of any size at the client's pace. A failure on the way cuts the reply. */
  sendJson(
    c: Context,
    caller: Caller,
    pieces: JsonPieces,
    headers?: Record<string, string>,
  ): Response | Promise<Response> {
    const framing = { headers: { ...JSON_FRAMING.headers, ...headers }, heartbeat: '' }
    const stream = this.open(c, caller, framing, () => stream.drained())
    const send = async (): Promise<void> => {
      let unsent = ''
      for await (const piece of pieces) {
        unsent += piece
        // A write costs more than a small piece does. The first leaves at once, since it takes the headers with it.
        if (stream.state === 'open' && unsent.length < LONGEST_WRITE) continue
        stream.write(unsent)
        unsent = ''
        await yieldIfBusy()
        while (stream.blocked && !stream.isOver) {
          await new Promise<void>((resolve) => {
            stream.onDrain = resolve
          })
        }
        if (stream.isOver) return
      }
      stream.end(unsent)
    }
    send().catch((err) => {
      if (!toProblem(err)) this.#logger.error({ err }, 'request failed')
      stream.cut()
    })
    return stream.response
  }

  cutWhere(isUnwanted: (stream: Stream) => boolean): void {
    for (const stream of this.#open) if (!stream.isOver && isUnwanted(stream)) stream.cut()
  }

  /** Cuts every stream that has not ended. */
  close(): void {
    clearInterval(this.#timer)
    this.cutWhere(() => true)
  }

  #count(owner: string, change: number): void {
    const count = (this.#counts.get(owner) ?? 0) + change
    if (count === 0) this.#counts.delete(owner)
    else this.#counts.set(owner, count)
    this.#gauge.set(this.#open.size)
  }

  #tick(tickSeconds: number): void {
    const { heartbeatSeconds, stalledReaderSeconds } = this.#limits()
    const now = Date.now()
    for (const stream of this.#open) {
      const quietSeconds = ++stream.quietTicks * tickSeconds
      if (!stream.isPost && now >= stream.caller.expiresAt) stream.cut()
      else if (!stream.blocked && quietSeconds >= heartbeatSeconds) stream.sendHeartbeat()
      else if (stream.blocked && quietSeconds > stalledReaderSeconds) stream.cut('dropped')
    }
  }
}
