import type { Logger } from '@millrace/service'
import type { Database, LogPart } from '../store/database.ts'
import { persist } from '../store/persist.ts'

export interface Flushable {
  /** Gives up what is waiting to be stored, if anything is. */
  takePart(): LogPart | undefined
  /** Hears whether the store took that part. */
  flushed(part: LogPart, stored: boolean): void
}

/** Less than a frame of a display. */
const LONGEST_GAP_MS = 10
const WRITERS_FOR_EACH_GAP_MS = 10
/** The backlog of an outage, taken whole, could outlast a query's time limit on every try. */
const FULL_COMMIT_CHARACTERS = 1024 * 1024

/** Stores the new entries of all answers together, one commit at a time. */
export class GroupCommit {
  /** How many answers are being written. The more there are, the more a short wait saves. */
  writers = 0
  readonly #database: Database
  readonly #logger: Logger
  readonly #waiting: Flushable[] = []
  #busy = false
  #hurried = false
  #gapTimer: NodeJS.Timeout | undefined
  #flushedAt = 0

  constructor(database: Database, logger: Logger) {
    this.#database = database
    this.#logger = logger
  }

  enqueue(writer: Flushable): void {
    if (this.#waiting.push(writer) >= this.#database.partsWorthACommit) this.hurry()
    if (!this.#busy) this.#schedule()
  }

  /** Makes the next commit wait for no more to gather. */
  hurry(): void {
    this.#hurried = true
    if (!this.#gapTimer) return
    clearTimeout(this.#gapTimer)
    this.#gapTimer = undefined
    setImmediate(this.#flush)
  }

  #schedule(): void {
    this.#busy = true
    const gap = Math.min(LONGEST_GAP_MS, this.writers / WRITERS_FOR_EACH_GAP_MS)
    const wait = Math.round(this.#flushedAt + gap - performance.now())
    if (wait > 0 && !this.#hurried) this.#gapTimer = setTimeout(this.#flush, wait)
    else setImmediate(this.#flush)
  }

  /** Every answer waits for this, so a failure must not go unseen. */
  #append(parts: LogPart[]): Promise<string[]> {
    let failures = 0
    return persist(() =>
      this.#database.append(parts).catch((error) => {
        if (failures++ === 0) this.#logger.warn({ code: error.code }, 'a commit failed, and is being tried again')
        throw error
      }),
    )
  }

  readonly #flush = async (): Promise<void> => {
    this.#gapTimer = undefined
    this.#hurried = false
    this.#flushedAt = performance.now()
    const writers: Flushable[] = []
    const parts: LogPart[] = []
    let taken = 0
    let characters = 0
    for (const writer of this.#waiting) {
      if (characters >= FULL_COMMIT_CHARACTERS) break
      taken++
      const part = writer.takePart()
      if (!part) continue
      writers.push(writer)
      parts.push(part)
      characters += part.entries.length
    }
    this.#waiting.splice(0, taken)
    if (parts.length > 0) {
      const refused = new Set(await this.#append(parts))
      parts.forEach((part, index) => {
        writers[index]?.flushed(part, !refused.has(part.answerId))
      })
    }
    this.#busy = false
    if (this.#waiting.length > 0) this.#schedule()
  }
}
