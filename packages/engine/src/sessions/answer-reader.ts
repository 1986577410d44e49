import type { AnswerEvent } from '@millrace/protocol'
import { onlyWaits, toTranscript } from '../answer/transcript.ts'
import type { Presence } from '../cluster/presence.ts'
import type { AnswerLog, Segment } from '../log/answer-log.ts'
import { formatCursor } from '../log/cursor.ts'
import { type Entry, isEvent, textOf, withText } from '../log/entry.ts'

/**
 * A position in an answer. This is the one read path: live delivery is replay that waits.
 *
 *     const reader = await chat.follow(caller, asked)
 *     reader.watch(() => socket.write(reader.read(encodeEvent, 32_768)))
 */
export class AnswerReader {
  /** How far it has read. Set it back to read again. */
  position: number
  readonly #log: AnswerLog
  readonly #release: () => void
  readonly #presence: Presence | undefined
  #unwatch: (() => void) | undefined

  constructor(log: AnswerLog, position: number, release: () => void, presence: Presence | undefined) {
    this.#log = log
    this.position = position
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

  /** The epoch of the entry that was read last. */
  get epoch(): number {
    return this.isCaughtUp ? this.#log.epoch : (this.#log.after(this.position - 1)?.epoch ?? 0)
  }

  get isCaughtUp(): boolean {
    return this.position === this.#log.end
  }

  /** Nothing more will come until somebody replies to a call. */
  get awaitsReply(): boolean {
    return onlyWaits(toTranscript(this.#entriesRead()))
  }

  /** Set where other instances must know of this reader before its client may close another. */
  get recorded(): Promise<void> | undefined {
    return this.#presence?.recorded
  }

  /** Encodes the events that follow, until it is caught up, has `enough` characters or is at `end`. */
  read(encode: (event: AnswerEvent, id: string) => string, enough: number, end = Infinity): string {
    let text = ''
    while (text.length < enough) {
      const next = this.#between(this.position, end)
      if (!next) break
      this.position = next.end
      if (isEvent(next.entry)) text += encode(next.entry, formatCursor(this.answerId, next.epoch, next.end))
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

  /** The entry after `start`, as it was when the log reached only to `end`. */
  #between(start: number, end: number): Segment | undefined {
    const next = start < end ? this.#log.after(start) : undefined
    if (!next || next.end <= end) return next
    return { entry: withText(next.entry, textOf(next.entry)?.slice(0, end - start) ?? ''), epoch: next.epoch, end }
  }

  #entriesRead(): Entry[] {
    if (this.isCaughtUp) return this.#log.entries()
    const entries: Entry[] = []
    for (let next = this.#between(0, this.position); next; next = this.#between(next.end, this.position))
      entries.push(next.entry)
    return entries
  }
}
