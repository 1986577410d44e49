import type { OutgoingHttpHeaders, ServerResponse } from 'node:http'
import { abortResponse, writePiece } from '@millrace/service'

/** Where the bytes come from. */
interface Source {
  pause(): void
  resume(): void
}

/** With this much gathered there is nothing to gain by waiting, and backpressure must get its say. */
const largestBatch = 64 * 1024
/** A crowd makes turns long, and what has waited through one of them should not wait for the end of the next as well. */
const mostDue = 32
/** An ending costs several times what a token does, and all readers of one answer end together. */
const endingsInATurn = 16

/**
 * Writes one reply to its client. What arrives in one turn of the event loop leaves in one write at the end of that
 * turn, or sooner in a crowd, since a write costs far more than the bytes in it.
 */
export class ReplyWriter {
  static #due: ReplyWriter[] = []
  static readonly #ending: ReplyWriter[] = []
  static #isScheduled = false

  static #schedule(): void {
    if (!ReplyWriter.#isScheduled) setImmediate(ReplyWriter.#finishTurn)
    ReplyWriter.#isScheduled = true
  }

  static #finishTurn(): void {
    ReplyWriter.#isScheduled = false
    ReplyWriter.#flushAll()
    const ending = ReplyWriter.#ending
    for (let count = 0; count < endingsInATurn && ending.length > 0; count++) {
      const writer = ending.shift() as ReplyWriter
      if (!writer.#isDisposed) writer.#endNow()
    }
    if (ending.length > 0) ReplyWriter.#schedule()
  }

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
  #isDisposed = false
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

  /** Streams take turns to end. A reply that came whole has had its turn, as a request. */
  end(): void {
    if (!this.#hasSentHeaders) {
      this.#endNow()
      return
    }
    this.#isDue = false
    ReplyWriter.#ending.push(this)
    ReplyWriter.#schedule()
  }

  /** Delivers what has come, and then cuts the reply. */
  abort(): void {
    this.#watchForStall()
    this.#response.write(this.#take(), () => abortResponse(this.#response))
  }

  /** The reply is over, or its client has gone. */
  dispose(): void {
    this.#isDue = false
    this.#isDisposed = true
    clearTimeout(this.#stallTimer)
  }

  #endNow(): void {
    const batch = this.#take()
    // Over HTTP/2, Node 24 can send stray bytes for an empty last write.
    this.#response.end(batch.length > 0 ? batch : undefined)
    if (this.#response.writableLength > 0) this.#watchForStall()
  }

  #flushThisTurn(): void {
    if (this.#isDue) return
    if (ReplyWriter.#due.length === mostDue) ReplyWriter.#flushAll()
    this.#isDue = true
    ReplyWriter.#due.push(this)
    ReplyWriter.#schedule()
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
