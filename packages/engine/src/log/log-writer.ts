import type { Fence } from '../store/cluster.ts'
import { type LogPart, retryWhileStoreDown } from '../store/database.ts'
import type { AnswerLog } from './answer-log.ts'
import { BOUNDARY, type Entry, mergeText, pushMerged, serialize, textOf, widthOf } from './entry.ts'
import type { Flushable, GroupCommit, Outcome } from './group-commit.ts'

/** The store did not take what a writer had appended. */
export class AppendRefused extends Error {
  readonly outcome: Exclude<Outcome, 'stored'>

  constructor(outcome: Exclude<Outcome, 'stored'>) {
    super(`The append was ${outcome}`)
    this.outcome = outcome
  }
}

/** Appends to one answer's log. An entry reaches the log, and so its readers, only once the store has committed it. */
export class LogWriter implements Fence, Flushable {
  readonly log: AnswerLog
  readonly answerId: string
  readonly epoch: number
  /** The position after all that has been appended, committed or not. */
  end: number
  /** Ends each commit's text with a boundary, so that a replay has the very events that live readers were sent. */
  keepsDeltas = false
  readonly #commits: GroupCommit
  readonly #onRefused: (refusal: AppendRefused) => void
  #committedEnd: number
  #pending: Entry[] = []
  #flushing: Entry[] = []
  #progress: PromiseWithResolvers<void> | undefined
  #refusal: AppendRefused | undefined
  #closing = false

  constructor(log: AnswerLog, epoch: number, commits: GroupCommit, onRefused: (refusal: AppendRefused) => void) {
    this.log = log
    this.answerId = log.answerId
    this.epoch = epoch
    this.end = log.end
    this.#committedEnd = log.end
    this.#commits = commits
    this.#onRefused = onRefused
    if (epoch !== log.epoch) this.append({ type: 'epoch', data: epoch })
  }

  /** Some of what was appended could not be stored, so the answer must not end as whole. */
  get wasRejected(): boolean {
    return this.#refusal?.outcome === 'rejected'
  }

  append(entry: Entry): void {
    if (this.#refusal) return
    if (this.#pending.length === 0) this.#commits.enqueue(this)
    pushMerged(this.#pending, entry)
    this.end += widthOf(entry)
  }

  /** All that has been appended, committed or not. */
  entries(): Entry[] {
    // A reader may have brought the log up to a commit whose reply has yet to arrive.
    const flushing = this.log.end > this.#committedEnd ? [] : this.#flushing
    return [...this.log.entries(), ...flushing, ...this.#pending]
  }

  /** Has what is appended in this turn of the event loop committed at its end. */
  hurry(): void {
    this.#commits.hurry()
  }

  /** Resolves when all that has been appended is committed, however long the store is away. */
  async committed(): Promise<void> {
    const target = this.end
    while (this.#committedEnd < target && !this.#refusal) {
      if (this.#pending.length > 0) this.hurry()
      await this.#nextFlush()
    }
    if (this.#refusal) throw this.#refusal
  }

  /** Makes no more commits, and waits for the one under way. What is left goes into `close`, which saves a commit. */
  async stopFlushing(): Promise<void> {
    this.#closing = true
    while (this.#flushing.length > 0) await this.#nextFlush()
  }

  /** Hands the whole log, with its last entries, to `store`, which resolves with whether the fence still held. */
  async close(last: Entry[], store: (whole: LogPart) => Promise<boolean>): Promise<void> {
    if (this.#refusal?.outcome === 'fenced') throw this.#refusal
    const { answerId, epoch } = this
    const end = last.reduce((position, entry) => position + widthOf(entry), this.end)
    const entries = serialize(mergeText([...this.entries(), ...last]))
    const [start, unsent] = [this.#committedEnd, [...this.#pending, ...last]]
    if (!(await retryWhileStoreDown(() => store({ answerId, epoch, start: 0, end, entries })))) {
      throw new AppendRefused('fenced')
    }
    this.log.extend(start, epoch, unsent)
  }

  /** Drops what is not committed, and takes no more. */
  refuse(outcome: AppendRefused['outcome']): void {
    this.#refusal = new AppendRefused(outcome)
    // An ending can still follow a rejection, and needs its writer's epoch before it.
    this.#pending = outcome === 'rejected' && this.epoch !== this.log.epoch ? [{ type: 'epoch', data: this.epoch }] : []
    this.#flushing = []
    this.end = this.#committedEnd + this.#pending.length
    this.#wake()
    this.#onRefused(this.#refusal)
  }

  takePart(): LogPart | undefined {
    if (this.#pending.length === 0 || this.#closing || this.#refusal) return undefined
    if (this.keepsDeltas && textOf(this.#pending.at(-1) as Entry) !== undefined) this.append(BOUNDARY)
    this.#flushing = this.#pending
    this.#pending = []
    const { answerId, epoch, end } = this
    return { answerId, epoch, start: this.#committedEnd, end, entries: serialize(this.#flushing) }
  }

  flushed({ start, end }: LogPart, outcome: Outcome): void {
    if (outcome !== 'stored') {
      this.refuse(outcome)
      return
    }
    const entries = this.#flushing
    this.#flushing = []
    this.#committedEnd = end
    this.log.extend(start, this.epoch, entries)
    this.#wake()
  }

  #nextFlush(): Promise<void> {
    this.#progress ??= Promise.withResolvers()
    return this.#progress.promise
  }

  #wake(): void {
    this.#progress?.resolve()
    this.#progress = undefined
  }
}
