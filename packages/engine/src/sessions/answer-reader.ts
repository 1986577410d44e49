import type { AnswerEvent } from '@millrace/protocol'
import { onlyAwaitsApproval, toTranscript } from '../answer/transcript.ts'
import type { Presence } from '../cluster/presence.ts'
import type { AnswerLog } from '../log/answer-log.ts'
import { formatCursor } from '../log/cursor.ts'
import { isEvent } from '../log/entry.ts'

/**
 * A position in an answer. This is the one read path: live delivery is replay that waits.
 *
 *     const reader = await chat.follow(caller, asked)
 *     reader.watch(() => socket.write(reader.read(encodeEvent, 32_768)))
 */
export class AnswerReader {
  readonly #log: AnswerLog
  readonly #release: () => void
  readonly #presence: Presence | undefined
  #position: number
  #unwatch: (() => void) | undefined

  constructor(log: AnswerLog, position: number, release: () => void, presence: Presence | undefined) {
    this.#log = log
    this.#position = position
    this.#release = release
    this.#presence = presence
  }

  get answerId(): string {
    return this.#log.answerId
  }

  /** `lost`: the answer was erased, or the database dropped what this reader has been sent. */
  get state(): AnswerLog['state'] {
    return this.#log.state
  }

  get isCaughtUp(): boolean {
    return this.#position === this.#log.end
  }

  /** Nothing more will come until a person replies to a call. */
  get awaitsReply(): boolean {
    return onlyAwaitsApproval(toTranscript(this.#log.entries()))
  }

  /** Set where other instances must know of this reader before its client may close another. */
  get recorded(): Promise<void> | undefined {
    return this.#presence?.recorded
  }

  /** Encodes the events that follow, until it is caught up or has `enough` characters. */
  read(encode: (event: AnswerEvent, id: string) => string, enough: number): string {
    const log = this.#log
    let text = ''
    for (let next = log.after(this.#position); next && text.length < enough; next = log.after(this.#position)) {
      this.#position = next.end
      if (isEvent(next.entry)) text += encode(next.entry, formatCursor(log.answerId, next.epoch, next.end))
    }
    return text
  }

  /** Calls back whenever there is more to read, or the state has changed. */
  watch(watcher: () => void): void {
    this.#unwatch = this.#log.watch(watcher)
  }

  /** Call it once. `hasLeft`: the client hung up, which stops an answer that asked for that. */
  close(hasLeft: boolean): void {
    this.#unwatch?.()
    this.#release()
    this.#presence?.leave(this.#log.state !== 'open' ? 'ended' : hasLeft ? 'left' : 'cut')
  }
}
