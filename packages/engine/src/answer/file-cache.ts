import { LRUCache } from 'lru-cache'

const KEPT_MS = 10 * 60 * 1000
/** These two bound the work of looking for erased questions. Passing either can only make an entry leave sooner. */
const MOST_FILES = 2000
const MOST_QUESTIONS_A_FILE = 4

/** A cache whose entries know which questions came with their file. */
export class FileCache<Value> {
  readonly #entries: LRUCache<string, { value: Value; questionIds: string[] }>

  constructor(maxSize: number) {
    this.#entries = new LRUCache({ max: MOST_FILES, maxSize, ttl: KEPT_MS, ttlAutopurge: true, updateAgeOnGet: true })
  }

  /** Also notes that this question has the file. */
  get(key: string, questionId: string): Value | undefined {
    const entry = this.#entries.get(key)
    if (entry && !entry.questionIds.includes(questionId))
      entry.questionIds = [...entry.questionIds, questionId].slice(-MOST_QUESTIONS_A_FILE)
    return entry?.value
  }

  set(key: string, questionId: string, value: Value, size: number): void {
    this.#entries.set(key, { value, questionIds: [questionId] }, { size })
  }

  questionIds(): string[] {
    return [...this.#entries.values()].flatMap((entry) => entry.questionIds)
  }

  /** Drops the entries that only these questions had. */
  forget(questionIds: Set<string>): void {
    for (const [key, entry] of [...this.#entries.entries()]) {
      entry.questionIds = entry.questionIds.filter((id) => !questionIds.has(id))
      if (entry.questionIds.length === 0) this.#entries.delete(key)
    }
  }

  clear(): void {
    this.#entries.clear()
  }
}
