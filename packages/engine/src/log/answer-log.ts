import { cut } from '@millrace/protocol'
import type { Cursor } from './cursor.ts'
import { type Entry, textOf, widthOf, withText } from './entry.ts'
import { Watchers } from './watchers.ts'

export interface Segment {
  entry: Entry
  epoch: number
  end: number
}

/** Keeps a replayed event within the buffer of any client's parser. */
const LONGEST_EVENT = 16_384
/** Tokens are joined in runs of this many, so that a long answer costs little more than its text. */
const RUN_LENGTH = 64

/** What the store has committed of one answer. Readers keep only a position in it. */
export class AnswerLog {
  readonly answerId: string
  epoch = 0
  end = 0
  /** `lost`: the store no longer has this log. It was erased, or the database dropped commits. */
  state: 'open' | 'ended' | 'lost' = 'open'
  readonly #segments: Segment[] = []
  readonly #watchers = new Watchers()
  /** The length and type of the run of text that the log ends in. */
  #run = 0
  #runType: Entry['type'] | undefined

  constructor(answerId: string) {
    this.answerId = answerId
  }

  /** Takes committed entries that begin at `start` and end in `epoch`. It passes over those that it has. */
  extend(start: number, epoch: number, entries: Entry[]): void {
    if (this.state !== 'open') return
    const fresh = start < this.end ? dropStart(entries, this.end - start) : entries
    if (fresh.length === 0) return
    // After the database has dropped commits, the same positions hold another writer's entries.
    const knownEpoch = fresh === entries ? undefined : lastEpoch(entries.slice(0, entries.length - fresh.length))
    const sameWriters = (knownEpoch ?? this.epoch) === this.epoch && (lastEpoch(fresh) ?? this.epoch) === epoch
    if (start > this.end || !sameWriters) this.state = 'lost'
    else for (const entry of fresh) this.#push(entry)
    this.#watchers.wake()
  }

  lose(): void {
    if (this.state !== 'open') return
    this.state = 'lost'
    this.#watchers.wake()
  }

  /** Calls back whenever there is more to read or the state has changed, until the returned function is called. */
  watch(watcher: () => void): () => void {
    return this.#watchers.add(watcher)
  }

  /** Resolves with true as soon as the log is no longer open, or with false after this long. */
  closesWithin(milliseconds: number): Promise<boolean> {
    if (this.state !== 'open') return Promise.resolve(true)
    return new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer)
        unwatch()
        resolve(this.state !== 'open')
      }
      const timer = setTimeout(finish, milliseconds)
      const unwatch = this.watch(() => this.state !== 'open' && finish())
    })
  }

  /** The entry that follows a position, merged with the text that follows it. */
  after(position: number): Segment | undefined {
    if (position >= this.end) return undefined
    let index = this.#indexAfter(position)
    const first = this.#segments[index] as Segment
    const whole = textOf(first.entry)
    if (whole === undefined) return first
    if (first.end === this.end && first.end - whole.length === position && whole.length <= LONGEST_EVENT) return first

    let text = whole.slice(position - first.end)
    for (let next = this.#segments[++index]; next?.entry.type === first.entry.type; next = this.#segments[++index]) {
      if (text.length >= LONGEST_EVENT) break
      text += textOf(next.entry)
    }
    text = cut(text, LONGEST_EVENT)
    return { entry: withText(first.entry, text), epoch: first.epoch, end: position + text.length }
  }

  /** False for a place that is ahead of the log, or that a writer reached in commits which the database dropped. */
  includes({ epoch, end }: Cursor): boolean {
    return end > 0 && end <= this.end && this.#segments[this.#indexAfter(end - 1)]?.epoch === epoch
  }

  entries(): Entry[] {
    return this.#segments.map((segment) => segment.entry)
  }

  #indexAfter(position: number): number {
    let low = 0
    let high = this.#segments.length - 1
    while (low < high) {
      const middle = (low + high) >>> 1
      if ((this.#segments[middle] as Segment).end > position) high = middle
      else low = middle + 1
    }
    return low
  }

  #push(entry: Entry): void {
    if (entry.type === 'epoch') this.epoch = entry.data
    else if (entry.type === 'done' || entry.type === 'error') this.state = 'ended'
    this.end += widthOf(entry)
    this.#run = textOf(entry) !== undefined && this.#runType === entry.type ? this.#run + 1 : 1
    this.#runType = entry.type
    this.#segments.push({ entry, epoch: this.epoch, end: this.end })
    if (this.#run < RUN_LENGTH) return

    const texts = this.#segments.splice(-RUN_LENGTH).map((segment) => textOf(segment.entry))
    this.#segments.push({ entry: withText(entry, texts.join('')), epoch: this.epoch, end: this.end })
    this.#run = 0
  }
}

function lastEpoch(entries: Entry[]): number | undefined {
  return entries.findLast((entry) => entry.type === 'epoch')?.data
}

function dropStart(entries: Entry[], width: number): Entry[] {
  let left = width
  for (const [index, entry] of entries.entries()) {
    if (left === 0) return entries.slice(index)
    if (left < widthOf(entry)) return [withText(entry, textOf(entry)?.slice(left) ?? ''), ...entries.slice(index + 1)]
    left -= widthOf(entry)
  }
  return []
}
