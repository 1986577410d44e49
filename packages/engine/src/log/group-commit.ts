import type { Logger } from '@millrace/service'
import { type LogPart, type LogStorage, retryWhileStoreDown, StoreError } from '../store/database.ts'

/** `fenced`: another writer has the answer. `rejected`: the store will never take this part. */
export type Outcome = 'stored' | 'fenced' | 'rejected'

export interface Flushable {
  /** Gives up what is waiting to be stored, if anything is. */
  takePart(): LogPart | undefined
  /** Hears what became of that part. */
  flushed(part: LogPart, outcome: Outcome): void
}

/** Less than a frame of a display. */
const LONGEST_GAP_MS = 10
const WRITERS_FOR_EACH_GAP_MS = 2
/** The backlog of an outage, taken whole, could outlast a query's time limit on every try. */
const FULL_COMMIT_CHARACTERS = 1024 * 1024

/** Stores the new entries of all answers together, one commit at a time. */
export class GroupCommit {
  /** How many answers are being written. The more there are, the more a short wait saves. */
  writers = 0
  readonly #storage: Pick<LogStorage, 'append' | 'partsWorthACommit'>
  readonly #logger: Logger
  readonly #waiting: Flushable[] = []
  #busy = false
  #hurried = false
  #gapTimer: NodeJS.Timeout | undefined
  #flushedAt = 0

  constructor(storage: Pick<LogStorage, 'append' | 'partsWorthACommit'>, logger: Logger) {
    this.#storage = storage
    this.#logger = logger
  }

  enqueue(writer: Flushable): void {
    if (this.#waiting.push(writer) >= this.#storage.partsWorthACommit) this.hurry()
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
    const wait = Math.floor(this.#flushedAt + gap - performance.now())
    if (wait > 0 && !this.#hurried) this.#gapTimer = setTimeout(this.#flush, wait)
    else setImmediate(this.#flush)
  }

  async #append(parts: LogPart[]): Promise<Outcome[]> {
    let failures = 0
    const append = (): Promise<string[]> =>
      this.#storage.append(parts).catch((error) => {
        // Every answer waits for this, so a failure must not go unseen.
        if (failures++ === 0) this.#logger.warn({ code: error.code }, 'a commit failed')
        throw error
      })
    try {
      const fenced = new Set(await retryWhileStoreDown(append))
      return parts.map((part) => (fenced.has(part.answerId) ? 'fenced' : 'stored'))
    } catch (error) {
      if (!(error instanceof StoreError) || parts.length === 1) return parts.map(() => 'rejected')
      // Halving the commit finds the part that is at fault, and stores the others.
      const half = parts.length >> 1
      return [...(await this.#append(parts.slice(0, half))), ...(await this.#append(parts.slice(half)))]
    }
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
      const outcomes = await this.#append(parts)
      parts.forEach((part, index) => {
        writers[index]?.flushed(part, outcomes[index] as Outcome)
      })
    }
    this.#busy = false
    if (this.#waiting.length > 0) this.#schedule()
  }
}
