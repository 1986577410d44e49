import type { SqliteDatabase } from 'kysely'
import { StoreError } from './database.ts'
import type { Write } from './statement.ts'

interface Waiting extends PromiseWithResolvers<void> {
  write: Write
}

/**
 * Commits the writes of one turn of the event loop together. Most of a commit's cost is the pages that it rewrites, and
 * questions that arrive together change the same pages.
 */
export class WriteBatcher {
  readonly #file: SqliteDatabase
  readonly #outsideTransaction: (work: () => void) => unknown
  readonly #waiting: Waiting[] = []

  constructor(file: SqliteDatabase, outsideTransaction: (work: () => void) => unknown) {
    this.#file = file
    this.#outsideTransaction = outsideTransaction
  }

  add(write: Write): Promise<void> {
    const outcome = Promise.withResolvers<void>()
    if (this.#waiting.push({ write, ...outcome }) === 1) {
      setImmediate(this.#outsideTransaction, () => this.#commit(this.#waiting.splice(0)))
    }
    return outcome.promise
  }

  /** If the batch fails, each of its writes is tried alone, so that a failure is only its own. */
  #commit(batch: Waiting[]): void {
    try {
      this.#run('begin')
      for (const { write } of batch) this.#apply(write)
      this.#run('commit')
      for (const { resolve } of batch) resolve()
    } catch (error) {
      if (this.#file.inTransaction) this.#run('rollback')
      if (batch.length === 1) batch[0]?.reject(error)
      else for (const one of batch) this.#commit([one])
    }
  }

  #apply({ guards = [], changes }: Write): void {
    for (const { text, values } of guards) if (this.#run(text, values) === 0) throw new StoreError({ code: '40001' })
    for (const change of changes) if (change) this.#run(change.text, change.values)
  }

  #run(text: string, values: unknown[] = []): number {
    return Number(this.#file.prepare(text).run(values).changes)
  }
}
