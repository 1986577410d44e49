/** What all copies in one relay may hold together. */
const mostBytes = 128 * 1024 * 1024

/** Counts what the copies of one relay hold. */
export interface CopyRoom {
  usedBytes: number
}

/** A request's body, kept until the reply starts, so that another instance can be asked if this one is shutting down. */
export class BodyCopy {
  readonly #room: CopyRoom
  #chunks: Buffer[] | undefined = []
  #bytes = 0
  #isWhole = false

  constructor(room: CopyRoom) {
    this.#room = room
  }

  /** Undefined unless all of the body was read, and there was room for it. */
  get chunks(): Buffer[] | undefined {
    return this.#isWhole ? this.#chunks : undefined
  }

  async *record(body: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const chunk of body) {
      if (this.#room.usedBytes + chunk.length > mostBytes) this.drop()
      if (this.#chunks) {
        this.#chunks.push(chunk)
        this.#bytes += chunk.length
        this.#room.usedBytes += chunk.length
      }
      yield chunk
    }
    this.#isWhole = true
  }

  drop(): void {
    this.#room.usedBytes -= this.#bytes
    this.#bytes = 0
    this.#chunks = undefined
  }
}
