import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { join } from 'node:path'
import { SettingsError } from '@millrace/service'
import Sqlite from 'better-sqlite3'
import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement, sql } from 'kysely'
import { LRUCache } from 'lru-cache'
import { readParts } from './answers.ts'
import { type Database, type Queries, StoreError, unlessConflict } from './database.ts'
import { migrate } from './migrations.ts'
import type { Schema } from './schema.ts'
import { Journal } from './sqlite-journal.ts'
import { WriteBatcher } from './sqlite-writes.ts'
import type { FirstRows } from './statement.ts'

export const SQLITE_FILE = 'millrace.db'
const SYNC_MS = 1000
const BUSY_MS = 5000

/** Another process has the folder's lock. */
export class FolderInUse extends SettingsError {}

/** `ifInUse` is the advice to give when another process has the store. */
export async function openSqlite(folder: string, ifInUse: string, report = (_: string): void => {}): Promise<Database> {
  const lockFile = lockFolder(folder, ifInUse)
  const path = join(folder, SQLITE_FILE)
  // Otherwise the first checkpoint after a restore would wait for the whole file, and every stream with it.
  if (existsSync(path)) await syncFile(path)
  // The folder may be open to others. SQLite gives its other files the mode of this one.
  else writeFileSync(path, '', { mode: 0o600 })
  const { file, statements, outsideTransaction, queries, common, sync } = connect(path)
  const closeFiles = (): void => {
    file.close()
    lockFile.close()
  }
  await migrate(queries, 'sqlite', report).catch((error) => {
    closeFiles()
    throw error
  })
  const journal = new Journal(statements)
  const countOthersCommits = (): unknown => file.pragma('data_version', { simple: true })
  let othersCommits = countOthersCommits()
  // The last process may have died before its scrub could finish.
  let needsScrub = true
  function scrub(): void {
    needsScrub = true
    othersCommits = countOthersCommits()
    journal.fold()
    // Waiting for a backup's reader would stall every stream.
    file.pragma('busy_timeout = 0')
    try {
      needsScrub = guarded(file, () => file.pragma('wal_checkpoint(truncate)', { simple: true })) === 1
    } finally {
      file.pragma(`busy_timeout = ${BUSY_MS}`)
    }
  }
  let upkeep: Promise<void> | undefined
  const timer = setInterval(() => {
    // A disk that fails is reported by the next commit.
    upkeep ??= sync()
      // The command line may have erased something.
      .then(() => (needsScrub || countOthersCommits() !== othersCommits ? outsideTransaction(scrub) : undefined))
      .catch(() => {})
      .finally(() => {
        upkeep = undefined
      })
  }, SYNC_MS).unref()

  const database: Database = {
    ...common,
    log: {
      partsWorthACommit: 80,
      // Refuses nothing: only this process can write the store, and it gives an answer one writer at a time.
      append: (parts) => outsideTransaction(() => journal.append(parts)).then(() => []),
      async read(positions) {
        if (positions.some(({ answerId }) => journal.holds(answerId))) await outsideTransaction(() => journal.fold())
        return readParts(queries, positions)
      },
    },
    file: { sync, scrub: () => outsideTransaction(scrub) },
    // There is one connection, and no query waits while it holds it.
    forCaller: () => database,
    async close() {
      clearInterval(timer)
      await upkeep
      closeFiles()
    },
  }
  return database
}

/** A connection to the file, with all that needs no lock on its folder. */
export function connect(path: string) {
  const file = new Sqlite(path, { timeout: BUSY_MS })
  // A commit survives the death of the process at once, and power loss from the next `sync`.
  file.pragma('journal_mode = wal')
  file.pragma('synchronous = normal')
  file.pragma('foreign_keys = on')
  file.pragma('secure_delete = on')
  // 4 MB holds the pages that every question touches, and the system caches the rest.
  file.pragma('cache_size = -4000')

  const statements = withCachedStatements(file)
  const queries = new Kysely<Schema>({ dialect: new SqliteDialect({ database: statements }) })
  // Kysely lends the connection once its transaction is over. Mostly there is none, and no need to ask.
  const outsideTransaction = async <Result>(work: () => Result): Promise<Result> =>
    statements.inTransaction ? queries.connection().execute(async () => work()) : work()
  const writes = new WriteBatcher(statements, outsideTransaction)
  const common: Queries & Pick<Database, 'instanceId' | 'now'> = {
    instanceId: randomUUID(),
    sql: queries,
    read: (reads) =>
      outsideTransaction(() => {
        const rows: Record<string, unknown> = {}
        for (const [name, read] of Object.entries(reads)) {
          if (read) rows[name] = statements.prepare(read.text).all(read.values)[0]
        }
        return rows as FirstRows<typeof reads>
      }),
    write: (write) => unlessConflict(writes.add(write)),
    now: sql<number>`cast(unixepoch('subsec') * 1000 as integer)`,
  }
  const sync = (): Promise<void> => syncFile(`${path}-wal`).catch((error) => Promise.reject(new StoreError(error)))
  return { file, statements, outsideTransaction, queries, common, sync }
}

/** SQLite's own syncs would stall the event loop. Closing a file lifts the process's locks, so SQLite must hold none on it. */
async function syncFile(path: string): Promise<void> {
  const handle = await open(path, 'r+')
  await handle.datasync().finally(() => handle.close())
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
    if (code === 'SQLITE_BUSY')
      throw new FolderInUse(`MILLRACE_DATA_DIR: another process is using ${folder}. ${ifInUse}`)
    throw new SettingsError(`MILLRACE_DATA_DIR: cannot write to ${folder} (${code})`)
  }
}

/** Kysely would prepare each statement anew for every run. Each call into the driver is slow, even to read a flag. */
function withCachedStatements(file: Sqlite.Database): SqliteDatabase {
  let mayBeInTransaction = false
  const statements = new LRUCache<string, SqliteStatement>({
    max: 300,
    memoMethod(text) {
      const statement = guarded(file, () => file.prepare(text))
      const begins = /^\s*(begin|savepoint)\b/i.test(text)
      return {
        reader: statement.reader,
        all: (parameters) => guarded(file, () => statement.all(...parameters)),
        run(parameters) {
          mayBeInTransaction ||= begins
          return guarded(file, () => statement.run(...parameters))
        },
        iterate: (parameters) => statement.iterate(parameters),
      }
    },
  })
  return {
    prepare: (text) => statements.memo(text),
    close: () => file.close(),
    get inTransaction() {
      mayBeInTransaction &&= file.inTransaction
      return mayBeInTransaction
    },
  }
}

function guarded<Result>(file: Sqlite.Database, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    throw new StoreError(file.open ? error : { code: 'closed' })
  }
}
