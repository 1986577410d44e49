import type { AnswerReader, Attempt } from '@millrace/engine'
import type { Call } from '../http/route.ts'
import type { Stream } from '../http/streams.ts'
import { formatComment, formatMark, LONGEST_UNSTORED_WRITE } from './marks.ts'

/** Ends a mark's comment. */
export const BLANK_LINE = '\n\n'

export function takesComments({ heartbeat }: { heartbeat: string }): boolean {
  return heartbeat.startsWith(':')
}

/** Writes a reply that a relay may resume, so that the place of every byte can be found again. */
export class MarkedWriter {
  readonly #call: Pick<Call, 'chat' | 'caller'>
  readonly #attempt: Attempt
  readonly #reader: AnswerReader
  readonly #stream: Stream
  readonly #takesComments: boolean
  #offset: number

  /** `offset` counts the bytes that earlier attempts delivered. */
  constructor({ chat, caller }: Call, attempt: Attempt, reader: AnswerReader, stream: Stream, offset = 0) {
    this.#call = { chat, caller }
    this.#attempt = attempt
    this.#reader = reader
    this.#stream = stream
    this.#takesComments = takesComments(stream)
    this.#offset = offset
    stream.onHeartbeat = () => {
      if (this.#takesComments) return this.send(stream.heartbeat, false, reader.position, 'h')
      this.#offset += stream.heartbeat.length
      stream.write(stream.heartbeat)
    }
  }

  /** Sends what was encoded from `from` to the reader's position. */
  send(text: string, isLast: boolean, from: number, flags: string): void {
    const stream = this.#stream
    if (text === '' || stream.isOver) {
      stream.send(text, isLast)
      return
    }
    const stretch = { from, to: this.#reader.position, epoch: this.#reader.epoch, flags }
    const comment = this.#takesComments ? formatComment(stretch) : ''
    const write = comment ? BLANK_LINE + text : text
    const offset = this.#offset + comment.length
    const length = Buffer.byteLength(write)
    this.#offset = offset + length
    // JSON with no stored mark is taken to start at the first byte.
    if (comment ? length <= LONGEST_UNSTORED_WRITE : offset === 0) {
      stream.send(comment + write, isLast)
      return
    }
    const { chat, caller } = this.#call
    const mark = formatMark({ ...stretch, offset })
    stream.sendAfter((signal) => chat.resumable.addMark(caller, this.#attempt, mark, signal), comment + write, isLast)
  }
}
