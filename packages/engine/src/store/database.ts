import type { Change } from '@millrace/protocol'
import type { RawBuilder } from 'kysely'
import type { Sql } from './schema.ts'

/** What SQLite and PostgreSQL each do in their own way. Every other query is written once, against `sql`. */
export interface Database {
  /** Names this process in the store. */
  instanceId: string
  sql: Sql
  /** For what must not queue behind a burst of questions. */
  urgentSql: Sql
  binaryType: 'blob' | 'bytea'
  /** The database's clock, in milliseconds: leases must not depend on the clocks of instances agreeing. */
  now: RawBuilder<number>
  /** No other process can be using this store. */
  exclusive: boolean
  /** With this many parts waiting, each one's share of a commit's cost is too small to be worth more delay. */
  partsWorthACommit: number
  /** Holds a named lock to the end of the transaction. */
  lock(transaction: Sql, name: string): Promise<void>
  /** Ends the transactions, and later the listener, of instances whose lease has run out, so that they hold nobody up. */
  evictLapsed(): Promise<void>
  /**
   * Commits the parts together, and resolves with the answers whose fence refused theirs.
   * After a failure, the same parts may be sent again.
   */
  append(parts: LogPart[]): Promise<string[]>
  /** Makes every appended part of these answers readable in `log_parts`. */
  settle(answerIds: string[]): Promise<void>
  /** Makes all that has been committed survive a loss of power. */
  sync(): Promise<void>
  /** Removes what deleted rows have left behind in the store's own files. */
  scrub(): Promise<void>
  /** Tells the other instances, if it can. */
  broadcast(notice: Notice): void
  /** Hears the other instances. */
  listen(hear: (notice: Notice) => void): void
  close(): Promise<void>
}

export interface LogPart {
  answerId: string
  epoch: number
  start: number
  end: number
  /** Lines of text, so that two parts join without being parsed. */
  entries: string
}

/** A notice only says where to look. Losing one costs delay, never data. */
export type Notice =
  /** Without ids: any answer. */
  | { kind: 'appended'; answerIds?: string[] | undefined }
  | { kind: 'stop' | 'decided'; answerId: string }
  | { kind: 'changed'; owner: string; change: Change }
  | { kind: 'handed_over' }
  /** Notices may have been lost. */
  | { kind: 'missed' }

/** Any failure of the database. It keeps only the driver's code, since a driver's message can quote a row. */
export class StoreError extends Error {
  readonly code: string
  readonly diskFull: boolean

  constructor(cause: unknown) {
    const code = String((cause as { code?: unknown }).code ?? 'connection_lost')
    const diskFull = code === 'SQLITE_FULL' || code === '53100'
    super(diskFull ? "The database's disk is full" : `The database failed (${code})`)
    this.code = code
    this.diskFull = diskFull
  }
}
