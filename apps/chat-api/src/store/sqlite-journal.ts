import { CompiledQuery, sql } from 'kysely'
import type { LogPart } from './database.ts'
import type { Sql } from './schema.ts'

const FOLD_AFTER_MS = 2000
const FOLD_AFTER_PARTS = 10_000

/**
 * Makes a flush cost one row, however many answers it carries: a row for each in `log_parts` would rewrite a page for
 * each token. Every so often the journal is folded into `log_parts`, one part for each answer, and emptied.
 */
export class Journal {
  readonly #sql: Sql
  /** What the journal table holds, by answer. */
  readonly #unfolded = new Map<string, LogPart>()
  #partCount = 0
  #foldedAt = performance.now()

  constructor(queries: Sql) {
    this.#sql = queries
  }

  /** Folds what the last process left. */
  async recover(): Promise<void> {
    await sql`create table if not exists journal (parts text not null)`.execute(this.#sql)
    const { rows } = await sql<{ parts: string }>`select parts from journal order by rowid`.execute(this.#sql)
    for (const row of rows) this.#remember(JSON.parse(row.parts))
    await this.fold()
  }

  /** Refuses nothing: only this process can write the store, and it gives an answer one writer at a time. */
  async append(parts: LogPart[]): Promise<string[]> {
    if (this.#partCount > FOLD_AFTER_PARTS || performance.now() - this.#foldedAt > FOLD_AFTER_MS) await this.fold()
    // Holding the connection keeps a fold from coming between the row and the memory of it.
    await this.#sql.connection().execute(async (connection) => {
      await connection.executeQuery(CompiledQuery.raw('insert into journal values (?)', [JSON.stringify(parts)]))
      this.#remember(parts)
    })
    return []
  }

  holds(answerId: string): boolean {
    return this.#unfolded.has(answerId)
  }

  async fold(): Promise<void> {
    this.#foldedAt = performance.now()
    if (this.#unfolded.size === 0) return
    await this.#sql.connection().execute(async (connection) => {
      await connection.transaction().execute(async (transaction) => {
        const parts = sql`json_each(${JSON.stringify([...this.#unfolded.values()])})`
        // An answer that has ended already has its whole log in one part.
        await sql`
          insert into log_parts (answer_id, epoch, start_position, end_position, entries)
          select answer_id, value ->> 'epoch', value ->> 'start', value ->> 'end', value ->> 'entries'
          from ${parts} cross join running on answer_id = value ->> 'answerId'`.execute(transaction)
        await sql`
          update running
          set end_position = (select max(end_position) from log_parts where answer_id = running.answer_id)
          where answer_id in (select value ->> 'answerId' from ${parts})`.execute(transaction)
        await sql`delete from journal`.execute(transaction)
      })
      this.#unfolded.clear()
      this.#partCount = 0
    })
  }

  #remember(parts: LogPart[]): void {
    this.#partCount += parts.length
    for (const part of parts) {
      const earlier = this.#unfolded.get(part.answerId)
      if (earlier) {
        earlier.epoch = part.epoch
        earlier.end = part.end
        earlier.entries += part.entries
      } else {
        this.#unfolded.set(part.answerId, { ...part })
      }
    }
  }
}
