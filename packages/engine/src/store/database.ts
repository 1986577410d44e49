import { setTimeout as sleep } from 'node:timers/promises'
import type { Change } from '@millrace/protocol'
import type { RawBuilder } from 'kysely'
import { backoffMs } from '../backoff.ts'
import type { Sql } from './schema.ts'
import type { FirstRows, Reads, Write } from './statement.ts'

/** SQL, which is written once for both databases. */
export interface Queries {
  sql: Sql
  /** Runs the statements in one round trip, on one snapshot. */
  read<Given extends Reads>(reads: Given): Promise<FirstRows<Given>>
  /** Commits in one round trip, so no lock outlasts it. False, with nothing changed, if a guard or a unique key failed. */
  write(write: Write): Promise<boolean>
}

export interface Database extends Queries {
  /** Names this engine in the store. */
  instanceId: string
  /** The database's clock, in milliseconds: leases must not depend on the clocks of instances agreeing. */
  now: RawBuilder<number>
  log: LogStorage
  /** Absent for SQLite, which one process has to itself. */
  cluster?: Cluster
  /** Absent for PostgreSQL, whose server manages its own files. */
  file?: DatabaseFile
  /** The same queries, on one caller's share of the connections. */
  forCaller(owner: string): Queries
  close(): Promise<void>
}

/** Where the logs of running answers go. */
export interface LogStorage {
  /** With this many parts waiting, each one's share of a commit's cost is too small to be worth more delay. */
  partsWorthACommit: number
  /**
   * Commits the parts together, and resolves with the answers whose fence refused theirs.
   * After a failure, the same parts may be sent again.
   */
  append(parts: LogPart[]): Promise<string[]>
  /** The parts of each answer that reach past a position, in order. */
  read(positions: { answerId: string; end: number }[]): Promise<LogPart[]>
}

export interface Cluster {
  /** For renewing the lease, which must not queue behind a burst of questions. */
  leaseSql: Sql
  broadcast(notice: Notice): void
  listen(hear: (notice: Notice) => void): void
  /** Ends the listeners of instances whose lease ran out long ago. */
  evictLapsed(): Promise<void>
}

export interface DatabaseFile {
  /** Makes all that has been committed survive a loss of power. */
  sync(): Promise<void>
  /** Removes what deleted rows have left in the file: now, or as soon as no backup is reading it. */
  scrub(): Promise<void>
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
  /** The answer's inbox has a new message. */
  | { kind: 'inbox'; answerId: string }
  | { kind: 'changed'; owner: string; change: Change }
  /** All of the owner's sessions are erased. */
  | { kind: 'erased'; owner: string }
  | { kind: 'handed_over' }
  /** Notices may have been lost. */
  | { kind: 'missed' }

/** PostgreSQL's classes for bad data, a broken constraint, a size limit and a trigger's exception, and SQLite's codes. */
const REJECTED = /^(22|23|54|P0)\w{3}$|^SQLITE_(CONSTRAINT|TOOBIG|MISMATCH)/
/** What a lost race looks like: a guard's failure, a deadlock, a key that was taken, or a row that has gone. */
const CONFLICT = /^(40001|40P01|23505|23503|SQLITE_CONSTRAINT_(UNIQUE|PRIMARYKEY|FOREIGNKEY))$/

/** Any failure of the database. It keeps only the driver's code, since a driver's message can quote a row. */
export class StoreError extends Error {
  readonly code: string
  /** `busy`: no connection came free. `rejected`: the same statement would fail again. `closed`: by this process. */
  readonly kind: 'unavailable' | 'full' | 'busy' | 'rejected' | 'closed'

  constructor(cause: unknown) {
    const code = String((cause as { code?: unknown }).code ?? 'connection_lost')
    const isFull = code === 'SQLITE_FULL' || code === '53100'
    super(isFull ? "The database's disk is full" : `The database failed (${code})`)
    this.code = code
    if (code === 'busy' || code === 'closed') this.kind = code
    else this.kind = isFull ? 'full' : REJECTED.test(code) ? 'rejected' : 'unavailable'
  }
}

/** Whether a write went through. */
export function unlessConflict(writing: Promise<unknown>): Promise<boolean> {
  return writing.then(
    () => true,
    (error) => (error instanceof StoreError && CONFLICT.test(error.code) ? false : Promise.reject(error)),
  )
}

/** Repeats `work` until the store is back, or the signal aborts. The work must be safe to repeat. */
export async function retryWhileStoreDown<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
  for (let failures = 0; ; failures++) {
    try {
      return await work()
    } catch (error) {
      if (!(error instanceof StoreError) || error.kind === 'rejected' || error.kind === 'closed') throw error
    }
    await sleep(backoffMs(failures, 50, 1000))
    signal?.throwIfAborted()
  }
}
