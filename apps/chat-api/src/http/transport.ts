import type { ServerResponse } from 'node:http'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import { abortResponse, writePiece } from '@millrace/service'
import type { Context } from 'hono'
import type { StatusCode } from 'hono/utils/http-status'

/** How bytes pass between the API and whichever server it runs in. */
export interface Transport {
  /** Hands over a request's body as it arrives. A throw from `take` stops the reading, and is passed on. */
  readBody(c: Context, take: (chunk: Uint8Array) => void): Promise<void>
  openSink(c: Context, listener: SinkListener): Sink
}

export interface SinkListener {
  /** The client has taken what was written. */
  drained(): void
  /** Called once, however the reply ends, and never before `openSink` has returned. */
  closed(): void
}

/** The body of one streamed reply. */
export interface Sink {
  /** What the route's handler returns. */
  readonly response: Response | Promise<Response>
  /** The client has yet to take what was written. */
  readonly isFull: boolean
  start(status: number, headers: Record<string, string>): void
  write(text: string | Buffer): void
  end(text: string | Buffer): void
  /** Cuts the reply short, in a way that no client takes for its end. */
  abort(): void
}

/** For Millrace's own server. It writes to Node's response directly: a web stream would double the cost of a token. */
export const nodeTransport: Transport = {
  readBody: ({ env: { incoming } }, take) =>
    new Promise((resolve, reject) => {
      const onData = (chunk: Buffer): void => {
        try {
          take(chunk)
        } catch (error) {
          incoming.off('data', onData).pause()
          reject(error)
        }
      }
      if (incoming.destroyed) reject(new BodyCutOff())
      else
        incoming
          .on('data', onData)
          .on('end', resolve)
          .on('close', () => incoming.complete || reject(new BodyCutOff()))
    }),
  openSink: (c, listener) => new NodeSink(c.env.outgoing, listener),
}

/** For another program's app. Replies pass through its middleware, and it may run on any of Hono's adapters. */
export const webTransport: Transport = {
  async readBody({ req }, take) {
    // Hono keeps a body that the host's middleware has read.
    if (req.raw.bodyUsed) return take(new Uint8Array(await req.arrayBuffer()))
    const reader = req.raw.body?.getReader()
    const next = async () => reader?.read().catch(() => Promise.reject(new BodyCutOff()))
    for (let chunk = await next(); chunk?.value; chunk = await next()) take(chunk.value)
  },
  openSink: (c, listener) => new WebSink(c, listener),
}

export class BodyCutOff extends Error {}

class NodeSink implements Sink {
  readonly response = RESPONSE_ALREADY_SENT
  readonly #outgoing: ServerResponse
  #hasSentHeaders = false

  constructor(outgoing: ServerResponse, listener: SinkListener) {
    this.#outgoing = outgoing
    if (outgoing.destroyed) queueMicrotask(() => listener.closed())
    else outgoing.on('close', () => listener.closed()).on('drain', () => listener.drained())
  }

  get isFull(): boolean {
    return this.#outgoing.writableNeedDrain || this.#outgoing.destroyed
  }

  start(status: number, headers: Record<string, string>): void {
    this.#outgoing.writeHead(status, headers)
  }

  write(text: string | Buffer): void {
    if (this.#hasSentHeaders) writePiece(this.#outgoing, text)
    else this.#outgoing.write(text)
    this.#hasSentHeaders = true
  }

  end(text: string | Buffer): void {
    this.#outgoing.end(text)
  }

  abort(): void {
    abortResponse(this.#outgoing)
  }
}

const QUEUED_BYTES = 16 * 1024

class WebSink implements Sink {
  readonly #c: Context
  readonly #listener: SinkListener
  readonly #started = Promise.withResolvers<Response>()
  readonly #body: ReadableStream<Uint8Array>
  #controller!: ReadableStreamDefaultController<Uint8Array>
  #isClosed = false

  constructor(c: Context, listener: SinkListener) {
    this.#c = c
    this.#listener = listener
    this.#body = new ReadableStream<Uint8Array>(
      {
        start: (controller) => {
          this.#controller = controller
        },
        // It can be called from inside `write`, where the writer is in the middle of its work.
        pull: () => queueMicrotask(() => listener.drained()),
        cancel: () => this.#close(),
      },
      new ByteLengthQueuingStrategy({ highWaterMark: QUEUED_BYTES }),
    )
    // Until the reply starts there is no stream for the server to cancel.
    const { signal } = c.req.raw
    if (signal.aborted) this.#close()
    else signal.addEventListener('abort', () => this.#close())
  }

  get response(): Promise<Response> {
    return this.#started.promise
  }

  get isFull(): boolean {
    return this.#isClosed || (this.#controller.desiredSize ?? 0) <= 0
  }

  start(status: number, headers: Record<string, string>): void {
    this.#started.resolve(this.#c.newResponse(this.#body, status as StatusCode, headers))
  }

  write(text: string | Buffer): void {
    if (!this.#isClosed && text.length > 0) this.#controller.enqueue(Buffer.from(text))
  }

  end(text: string | Buffer): void {
    if (this.#isClosed) return
    this.write(text)
    this.#controller.close()
    this.#close()
  }

  abort(): void {
    if (this.#isClosed) return
    this.#controller.error(new Error('Millrace cut this reply short'))
    this.#close()
  }

  #close(): void {
    if (this.#isClosed) return
    this.#isClosed = true
    // A reply that never started must not look like an empty success.
    this.#started.resolve(new Response(null, { status: 503 }))
    queueMicrotask(() => this.#listener.closed())
  }
}
