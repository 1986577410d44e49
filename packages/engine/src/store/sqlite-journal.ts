import type { SqliteDatabase } from 'kysely'
import { type LogPart, StoreError } from './database.ts'

const FOLD_AFTER_MS = 5000
/** Emptying more at once would stall streams. */
const FOLD_AFTER_CHARACTERS = 2 * 1024 * 1024
/** A part this long fills pages of its own anywhere, so the journal would only add a second write. */
const LONG_PART_CHARACTERS = 256 * 1024

type Row = [answerId: string, epoch: number, start: number, end: number, entries: string]

/**
 * Makes a flush cost one row, however many answers it carries: a row for each in `log_parts` would rewrite a page for
 * each token. Every so often the journal is folded into `log_parts`, one part for each answer, and emptied.
 * Nothing here may be called inside another's transaction.
 */
export class Journal {
  readonly #file: SqliteDatabase
  /** The answers that have a part in the journal. */
  #answerIds = new Set<string>()
  #characters = 0
  #foldedAt = 0

  /** Folds what the last process left. */
  constructor(file: SqliteDatabase) {
    this.#file = file
    this.#run('create table if not exists journal (parts text not null)')
    this.fold()
  }

  append(parts: LogPart[]): void {
    const rows = parts.map(({ answerId, epoch, start, end, entries }): Row => [answerId, epoch, start, end, entries])
    if (parts.some(({ entries }) => entries.length > LONG_PART_CHARACTERS)) {
      this.fold(rows)
      return
    }
    if (this.#characters > FOLD_AFTER_CHARACTERS || performance.now() - this.#foldedAt > FOLD_AFTER_MS) this.fold()
    const text = JSON.stringify(rows)
    this.#run('insert into journal values (?)', text)
    this.#characters += text.length
    for (const { answerId } of parts) this.#answerIds.add(answerId)
  }

  holds(answerId: string): boolean {
    return this.#answerIds.has(answerId)
  }

  /** `newRows` are stored along with the journal's own, and follow them. */
  fold(newRows: Row[] = []): void {
    this.#foldedAt = performance.now()
    const joined = this.#readJoined(newRows)
    if (joined.size === 0) return
    const rejected: Row[] = []
    this.#run('begin')
    try {
      for (const row of joined.values()) if (!this.#tryToStore(row)) rejected.push(row)
      this.#run('delete from journal')
      if (rejected.length > 0) this.#run('insert into journal values (?)', JSON.stringify(rejected))
      this.#run('commit')
    } finally {
      if (this.#file.inTransaction) this.#run('rollback')
    }
    this.#answerIds = new Set(rejected.map(([answerId]) => answerId))
    this.#characters = 0
  }

  /** A part that the table rejects stays in the journal, and holds up no other. */
  #tryToStore(row: Row): boolean {
    try {
      this.#store(row)
      return true
    } catch (error) {
      if (error instanceof StoreError && error.kind === 'rejected') return false
      throw error
    }
  }

  #store(row: Row): void {
    const [answerId, , , end] = row
    // An answer that has ended already has its whole log in one part.
    if (this.#run('update running set end_position = ? where answer_id = ?', end, answerId) === 0) return
    this.#run(
      'insert into log_parts (answer_id, epoch, start_position, end_position, entries) values (?, ?, ?, ?, ?)',
      ...row,
    )
  }

  /** One row for each answer. Reading them back costs less than keeping every token in memory until now. */
  #readJoined(newRows: Row[]): Map<string, Row> {
    const joined = new Map<string, Row>()
    const join = (row: Row): void => {
      const earlier = joined.get(row[0])
      joined.set(row[0], earlier ? [row[0], row[1], earlier[2], row[3], earlier[4] + row[4]] : row)
    }
    const stored = this.#file.prepare('select parts from journal order by rowid').all([]) as { parts: string }[]
    for (const { parts } of stored) (JSON.parse(parts) as Row[]).forEach(join)
    newRows.forEach(join)
    return joined
  }

  /** Gives the number of rows that it changed. */
  #run(statement: string, ...parameters: unknown[]): number {
    return Number(this.#file.prepare(statement).run(parameters).changes)
  }
}
