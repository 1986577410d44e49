import { RESUME_TAIL_BYTES } from '@millrace/service'

/** Counts the bytes of a reply, and keeps the last of them in a ring. */
export class Tail {
  bytes = 0
  readonly #ring = Buffer.allocUnsafe(RESUME_TAIL_BYTES)

  push(chunk: Buffer): void {
    const kept = chunk.length > RESUME_TAIL_BYTES ? chunk.subarray(-RESUME_TAIL_BYTES) : chunk
    this.bytes += chunk.length
    const start = (this.bytes - kept.length) % RESUME_TAIL_BYTES
    if (start + kept.length <= RESUME_TAIL_BYTES) this.#ring.set(kept, start)
    else kept.copy(this.#ring, 0, kept.copy(this.#ring, start))
  }

  read(): Buffer {
    const end = this.bytes % RESUME_TAIL_BYTES
    const older = this.bytes < RESUME_TAIL_BYTES ? [] : [this.#ring.subarray(end)]
    return Buffer.concat([...older, this.#ring.subarray(0, end)])
  }
}
