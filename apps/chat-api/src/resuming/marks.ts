import { RESUME_TAIL_BYTES } from '@millrace/service'

// Where text is split depends on timing, so two reads of one answer give different bytes. A mark says which stretch of
// the log one write holds, which is enough to make that write again. In SSE it is a comment before the write, such as
// `:0.12-17;`. Where the relay's tail might not reach back to it, and in JSON, which has no comments, it is stored.

/** What one write holds. */
export interface Stretch {
  from: number
  to: number
  /** The writer's epoch at `to`. */
  epoch: number
  /** `o`: the encoder's opening comes first. `p`: its pause comes last. `h`: it is only a heartbeat. */
  flags: string
}

export interface Mark extends Stretch {
  /** How many bytes of the reply come before the write. */
  offset: number
}

/** The rest of the tail is room for the comment, and for comments that were themselves cut short. */
export const LONGEST_UNSTORED_WRITE = RESUME_TAIL_BYTES - 512

/** A comment that was cut short is not ended: the next one goes on in its line. */
const comments = /\n(?::[^\n]*)?:(\d{1,9})\.(\d{1,9})-(\d{1,9})([a-z]*);/g
const cutComment = /^(:[^\n;]*)?$/

/** The blank line that ends it counts as part of the write. */
export function formatComment({ epoch, from, to, flags }: Stretch): string {
  return `:${epoch}.${from}-${to}${flags};`
}

export function formatMark(mark: Mark | undefined): string {
  return mark ? `${JSON.stringify(mark)}\n` : ''
}

/** What a client has of a reply: how many bytes, and the last of them. */
export class Received {
  readonly bytes: number
  /** One character for each byte. */
  readonly #tail: string
  readonly #tailOffset: number

  constructor(bytes: number, tail: Buffer) {
    this.bytes = bytes
    this.#tail = tail.toString('latin1')
    this.#tailOffset = bytes - tail.length
  }

  /** It has no more than heartbeats before JSON, or a part of the first comment. */
  get hasNoWrite(): boolean {
    return /^\n*$/.test(this.#tail) || (this.#tailOffset === 0 && cutComment.test(this.#tail))
  }

  lastComment(): Mark | undefined {
    const lead = this.#tailOffset === 0 ? '\n' : ''
    const match = [...(lead + this.#tail).matchAll(comments)].at(-1)
    if (!match) return undefined
    const [whole, epoch, from, to, flags = ''] = match
    const offset = this.#tailOffset - lead.length + match.index + whole.length
    return { epoch: Number(epoch), from: Number(from), to: Number(to), flags, offset }
  }

  /** Later ones belong to writes that never arrived. */
  lastStored(marks: string): Mark | undefined {
    const all: Mark[] = JSON.parse(`[${marks.trimEnd().replaceAll('\n', ',')}]`)
    return all.findLast(({ offset }) => offset <= this.bytes)
  }

  /** What the client lacks of the write at `offset`. Undefined if what it has is not that write. */
  restOf(write: Buffer, offset: number): Buffer | undefined {
    const has = this.bytes - offset
    const seen = this.#tail.slice(Math.max(0, offset - this.#tailOffset))
    const expected = write.toString('latin1', has - seen.length, has)
    const matches = seen.startsWith(expected) && cutComment.test(seen.slice(expected.length))
    return matches ? write.subarray(has) : undefined
  }
}
