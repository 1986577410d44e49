import type { LogPart } from '../store/database.ts'
import { replaceParts } from '../store/log-parts.ts'
import { persist } from '../store/persist.ts'
import { type Fence, release } from '../store/running.ts'
import type { Sql } from '../store/schema.ts'
import type { AnswerLog } from './answer-log.ts'
import { type Entry, mergeText, pushMerged, serialize, widthOf } from './entry.ts'
import type { Flushable, GroupCommit } from './group-commit.ts'

/** Another writer has the answer now. */
export class FenceLost extends Error {}

/** Appends to one answer's log. An entry reaches the log, and so its readers, only once the store has committed it. */
export class LogWriter implements Fence, Flushable {
  readonly log: AnswerLog
  readonly answerId: string
  readonly epoch: number
  /** The position after all that has been appended, committed or not. */
  end: number
  readonly #commits: GroupCommit
  readonly #onLost: () => void
  #committedEnd: number
  #pending: Entry[] = []
  #flushing: Entry[] = []
  #progress: PromiseWithResolvers<void> | undefined
  #lost = false

  constructor(log: AnswerLog, epoch: number, commits: GroupCommit, onLost: () => void) {
    this.log = log
    this.answerId = log.answerId
    this.epoch = epoch
    this.end = log.end
    this.#committedEnd = log.end
    this.#commits = commits
    this.#onLost = onLost
    if (epoch !== log.epoch) this.append({ type: 'epoch', data: epoch })
  }

  append(entry: Entry): void {
    if (this.#lost) return
    if (this.#pending.length === 0) this.#commits.enqueue(this)
    pushMerged(this.#pending, entry)
    this.end += widthOf(entry)
  }

  /** Has what is appended in this turn of the event loop committed at its end. */
  hurry(): void {
    this.#commits.hurry()
  }

  /** Resolves when all that has been appended is committed, however long the store is away. */
  async committed(): Promise<void> {
    const target = this.end
    while (this.#committedEnd < target && !this.#lost) {
      this.#progress ??= Promise.withResolvers()
      await this.#progress.promise
    }
    if (this.#lost) throw new FenceLost()
  }

  /**
   * In one transaction: adds the last entries, folds the log into one part, gives up the fence and runs `alongside`.
   * Everything appended must have been committed.
   */
  async close(sql: Sql, last: Entry[], alongside: (transaction: Sql) => Promise<void>): Promise<void> {
    const { answerId, epoch, end: start } = this
    const end = last.reduce((position, entry) => position + widthOf(entry), start)
    const entries = serialize(mergeText([...this.log.entries(), ...last]))
    await persist(() =>
      sql.transaction().execute(async (transaction) => {
        if (!(await release(transaction, this))) throw new FenceLost()
        await replaceParts(transaction, { answerId, epoch, start: 0, end, entries })
        await alongside(transaction)
      }),
    )
    this.log.extend(start, epoch, last)
  }

  lose(): void {
    this.#lost = true
    this.#pending = []
    this.#wake()
    this.#onLost()
  }

  takePart(): LogPart | undefined {
    if (this.#pending.length === 0) return undefined
    this.#flushing = this.#pending
    this.#pending = []
    const { answerId, epoch, end } = this
    return { answerId, epoch, start: this.#committedEnd, end, entries: serialize(this.#flushing) }
  }

  flushed({ start, end }: LogPart, stored: boolean): void {
    if (!stored) {
      this.lose()
      return
    }
    this.#committedEnd = end
    this.log.extend(start, this.epoch, this.#flushing)
    this.#wake()
  }

  #wake(): void {
    this.#progress?.resolve()
    this.#progress = undefined
  }
}
