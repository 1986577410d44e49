import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { SettingsError } from '@millrace/service'
import Sqlite from 'better-sqlite3'
import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement, sql } from 'kysely'
import { LRUCache } from 'lru-cache'
import { type Database, StoreError } from './database.ts'
import { migrate } from './migrations.ts'
import type { Schema } from './schema.ts'
import { Journal } from './sqlite-journal.ts'

export const SQLITE_FILE = 'millrace.db'
const SYNC_MS = 1000

/** `ifInUse` is the advice to give when another process has the store. */
export async function openSqlite(folder: string, ifInUse: string): Promise<Database> {
  const lockFile = lockFolder(folder, ifInUse)
  const path = join(folder, SQLITE_FILE)
  // Otherwise the first checkpoint after a restore would wait for the whole file, and every stream with it.
  if (existsSync(path)) await syncFile(path)
  // The folder may be open to others. SQLite gives its other files the mode of this one.
  else writeFileSync(path, '', { mode: 0o600 })
  const file = new Sqlite(path)
  // A commit survives the death of the process at once, and power loss from the next `sync`.
  file.pragma('journal_mode = wal')
  file.pragma('synchronous = normal')
  file.pragma('foreign_keys = on')
  file.pragma('secure_delete = on')
  // 4 MB holds the pages that every question touches, and the system caches the rest.
  file.pragma('cache_size = -4000')

  const statements = withCachedStatements(file)
  const queries = new Kysely<Schema>({ dialect: new SqliteDialect({ database: statements }) })
  let journal: Journal
  // Kysely lends the connection once its transaction is over. Mostly there is none, and no need to ask.
  const outsideTransaction = async (work: () => void): Promise<void> =>
    file.inTransaction ? queries.connection().execute(async () => work()) : work()
  const database: Database = {
    instanceId: randomUUID(),
    sql: queries,
    urgentSql: queries,
    binaryType: 'blob',
    now: sql<number>`cast(unixepoch('subsec') * 1000 as integer)`,
    exclusive: true,
    partsWorthACommit: 80,
    // One connection runs one transaction at a time.
    lock: async () => {},
    evictLapsed: async () => {},
    // Refuses nothing: only this process can write the store, and it gives an answer one writer at a time.
    append: (parts) => outsideTransaction(() => journal.append(parts)).then(() => []),
    async settle(answerIds) {
      if (answerIds.some((answerId) => journal.holds(answerId))) await outsideTransaction(() => journal.fold())
    },
    sync: () => syncFile(`${file.name}-wal`).catch((error) => Promise.reject(new StoreError(error))),
    async scrub() {
      await outsideTransaction(() => journal.fold())
      await sql`pragma wal_checkpoint(truncate)`.execute(queries)
    },
    broadcast() {},
    listen() {},
    async close() {
      file.close()
      lockFile.close()
    },
  }
  await migrate(database)
  journal = new Journal(statements)
  void keepSynced(database, file)
  return database
}

/** SQLite's own syncs would stall the event loop. Closing a file lifts the process's locks, so SQLite must hold none on it. */
async function syncFile(path: string): Promise<void> {
  const handle = await open(path, 'r+')
  await handle.datasync().finally(() => handle.close())
}

async function keepSynced(database: Database, file: Sqlite.Database): Promise<void> {
  // A disk that fails is reported by the next commit.
  while (file.open) await Promise.all([database.sync().catch(() => {}), sleep(SYNC_MS, undefined, { ref: false })])
}

/** The lock is on a file of its own, so that a backup can read the store. The system lifts it when the process dies. */
function lockFolder(folder: string, ifInUse: string): Sqlite.Database {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    const lockFile = new Sqlite(join(folder, 'millrace.lock'), { timeout: 500 })
    lockFile.pragma('journal_mode = memory')
    return lockFile.exec('begin exclusive')
  } catch (error) {
    const { code } = new StoreError(error)
    throw new SettingsError(
      code === 'SQLITE_BUSY'
        ? `MILLRACE_DATA_DIR: another process is using ${folder}. ${ifInUse}`
        : `MILLRACE_DATA_DIR: cannot write to ${folder} (${code})`,
    )
  }
}

/** Kysely would prepare each statement anew for every run. */
function withCachedStatements(file: Sqlite.Database): SqliteDatabase {
  const statements = new LRUCache<string, SqliteStatement>({
    max: 300,
    memoMethod(text) {
      const statement = guarded(() => file.prepare(text))
      return {
        reader: statement.reader,
        all: (parameters) => guarded(() => statement.all(parameters)),
        run: (parameters) => guarded(() => statement.run(parameters)),
        iterate: (parameters) => statement.iterate(parameters),
      }
    },
  })
  return {
    prepare: (text) => statements.memo(text),
    close: () => file.close(),
    get inTransaction() {
      return file.inTransaction
    },
  }
}

function guarded<Result>(work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    throw new StoreError(error)
  }
}
