import type { OutgoingHttpHeaders, ServerResponse } from 'node:http'
import { abortResponse, writePiece } from '@millrace/service'

/** Where the bytes come from. */
interface Source {
  pause(): void
  resume(): void
}

/** With this much gathered there is nothing to gain by waiting, and backpressure must get its say. */
const largestBatch = 64 * 1024

/**
 * Writes one reply to its client. What arrives in one turn of the event loop leaves in one write at the end of that
 * turn, since a write costs far more than the bytes in it.
 */
export class ReplyWriter {
  static #due: ReplyWriter[] = []

  static #flushAll(): void {
    const writers = ReplyWriter.#due
    ReplyWriter.#due = []
    for (const writer of writers) {
      if (writer.#isDue) writer.#flush()
    }
  }

  readonly #response: ServerResponse
  readonly #source: Source
  readonly #stalledMs: number
  #chunks: Buffer[] = []
  #bytes = 0
  #isDue = false
  #hasSentHeaders = false
  #stallTimer: NodeJS.Timeout | undefined

  constructor(response: ServerResponse, source: Source, stalledMs: number) {
    this.#response = response
    this.#source = source
    this.#stalledMs = stalledMs
  }

  /** The headers leave in this turn, with whatever of the body has come by then. */
  start(status: number, headers: OutgoingHttpHeaders): void {
    try {
      this.#response.writeHead(status, headers)
    } catch (error) {
      // Otherwise the problem that is sent in this reply's place would carry them.
      for (const name in headers) this.#response.removeHeader(name)
      throw error
    }
    this.#flushThisTurn()
  }

  write(chunk: Buffer): void {
    if (chunk.length === 0) return
    this.#chunks.push(chunk)
    this.#bytes += chunk.length
    if (this.#bytes >= largestBatch) this.#flush()
    else this.#flushThisTurn()
  }

  end(): void {
    const batch = this.#take()
    // Over HTTP/2, Node 24 can send stray bytes for an empty last write.
    this.#response.end(batch.length > 0 ? batch : undefined)
    if (this.#response.writableLength > 0) this.#watchForStall()
  }

  /** Delivers what has come, and then cuts the reply. */
  abort(): void {
    this.#watchForStall()
    this.#response.write(this.#take(), () => abortResponse(this.#response))
  }

  /** The reply is over, or its client has gone. */
  dispose(): void {
    this.#isDue = false
    clearTimeout(this.#stallTimer)
  }

  #flushThisTurn(): void {
    if (this.#isDue) return
    this.#isDue = true
    if (ReplyWriter.#due.push(this) === 1) setImmediate(ReplyWriter.#flushAll)
  }

  #take(): Buffer {
    const chunks = this.#chunks
    const batch = chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks, this.#bytes)
    this.#chunks = []
    this.#bytes = 0
    this.#isDue = false
    return batch
  }

  #flush(): void {
    const batch = this.#take()
    const response = this.#response
    let hasRoom = true
    if (batch.length === 0) response.flushHeaders()
    else hasRoom = this.#hasSentHeaders ? writePiece(response, batch) : response.write(batch)
    this.#hasSentHeaders = true
    if (!hasRoom && !this.#stallTimer) this.#waitForReader()
  }

  #waitForReader(): void {
    this.#source.pause()
    this.#watchForStall()
    this.#response.once('drain', () => {
      if (this.#response.writableEnded) return
      clearTimeout(this.#stallTimer)
      this.#stallTimer = undefined
      this.#source.resume()
    })
  }

  #watchForStall(): void {
    this.#stallTimer ??= setTimeout(abortResponse, this.#stalledMs, this.#response)
  }
}
