/** What all copies in one relay may hold together. */
const mostBytes = 128 * 1024 * 1024

/** Counts what the copies of one relay hold. */
export interface CopyRoom {
  usedBytes: number
}

/** A request's body, kept until the reply starts, so that a question which was not taken can be sent again. */
export class BodyCopy {
  readonly #room: CopyRoom
  readonly #source: AsyncGenerator<Buffer, void>
  #chunks: Buffer[] | undefined = []
  #bytes = 0
  #chunksRead = 0
  /** An attempt can fail while it waits for the client, and the next one needs that chunk. */
  #next: Promise<Buffer | undefined> | undefined
  #readers = 0
  #hasMoved = false

  constructor(room: CopyRoom, source: AsyncGenerator<Buffer, void>) {
    this.#room = room
    this.#source = source
  }

  /** All that has been read so far is here. */
  get isKept(): boolean {
    return this.#chunks !== undefined
  }

  /** Whether the upstream has taken more since the last call, or the client is being waited for. */
  hasMoved(): boolean {
    const hasMoved = this.#hasMoved || this.#next !== undefined
    this.#hasMoved = false
    return hasMoved
  }

  /** The body from its start: what is kept, and then the rest as it arrives. */
  async *read(): AsyncGenerator<Buffer> {
    // A reply can start, and so drop the copy, while the body is still being sent.
    const kept = this.#chunks?.toReversed() ?? []
    this.#readers++
    try {
      for (let index = 0; ; index++) {
        const chunk = kept.pop() ?? this.#chunks?.[index] ?? (await this.#readNew(index))
        if (!chunk) return
        this.#hasMoved = true
        yield chunk
      }
    } finally {
      this.#readers--
      this.#closeIfUnused()
    }
  }

  drop(): void {
    this.#room.usedBytes -= this.#bytes
    this.#bytes = 0
    this.#chunks = undefined
    this.#closeIfUnused()
  }

  #readNew(index: number): Promise<Buffer | undefined> {
    if (index !== this.#chunksRead) throw new Error('A part of the body was not kept.')
    this.#next ??= this.#source.next().then(({ done, value }) => {
      this.#next = undefined
      return done ? undefined : this.#keep(value)
    })
    return this.#next
  }

  #keep(chunk: Buffer): Buffer {
    this.#chunksRead++
    if (this.#room.usedBytes + chunk.length > mostBytes) this.drop()
    if (this.#chunks) {
      this.#chunks.push(chunk)
      this.#bytes += chunk.length
      this.#room.usedBytes += chunk.length
    }
    return chunk
  }

  #closeIfUnused(): void {
    if (!this.#chunks && this.#readers === 0) void this.#source.return()
  }
}
