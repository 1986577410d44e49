import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { SettingsError } from '@millrace/service'
import { sql } from 'kysely'
import { isAnyLeaseLive } from './cluster.ts'
import type { Database } from './database.ts'
import type { StoreSettings } from './open.ts'
import { openPostgres } from './postgres.ts'
import { type Sql, type Table, tables } from './schema.ts'
import { openSqlite, SQLITE_FILE } from './sqlite.ts'

const BATCH_ROWS = 1000
const BATCH_BYTES = 4 * 1024 * 1024

/**
 * Copies the SQLite store into an empty PostgreSQL database in one transaction, and gives each table's row count.
 * Opening the source takes its lock and folds its journal, so running answers come along with all of their text.
 */
export async function copyToPostgres(
  settings: StoreSettings,
  report: (message: string) => void,
): Promise<Map<Table, number>> {
  const { MILLRACE_DATA_DIR: folder, DATABASE_URL: url } = settings
  if (!url) throw new SettingsError('DATABASE_URL: is required, and names the database to copy into')
  if (!existsSync(join(folder, SQLITE_FILE))) throw new SettingsError(`MILLRACE_DATA_DIR: ${folder} holds no store`)
  // First, since opening the source upgrades it, and a wrong address must not cause that.
  const target = await openPostgres(url, url)
  let source: Database | undefined
  try {
    source = await openSqlite(folder, 'Stop the API before you copy its store', report)
    return await copyTables(source, target)
  } finally {
    await Promise.all([source?.close(), target.close()])
  }
}

async function copyTables(source: Database, target: Database): Promise<Map<Table, number>> {
  const counts = new Map<Table, number>()
  try {
    await target.sql.transaction().execute(async (transaction) => {
      await requireUnused({ ...target, sql: transaction })
      for (const table of tables) counts.set(table, await copyTable(source.sql, transaction, table))
    })
  } catch (error) {
    const table = tables[counts.size]
    // Past the last table it was the commit that failed, whose outcome is unknown.
    if (error instanceof SettingsError || !table) throw error
    throw new Error(`${(error as Error).message} at the table ${table}. Nothing was copied.`, { cause: error })
  }
  return counts
}

async function requireUnused(target: Database): Promise<void> {
  if (await isAnyLeaseLive(target))
    throw new SettingsError('DATABASE_URL: an API is using this database; stop it first')
  await sql`lock table ${sql.join(tables.map((table) => sql.table(table)))} in exclusive mode`.execute(target.sql)
  // An API that was only tried against the database leaves its lapsed lease and the names of its collections, which are nobody's data.
  for (const table of tables.filter((table) => table !== 'instances' && table !== 'collections')) {
    const { rows } = await sql`select 1 from ${sql.table(table)} limit 1`.execute(target.sql)
    if (rows.length > 0) throw new SettingsError(`DATABASE_URL: the database is not empty (it has ${table})`)
  }
  await target.sql.deleteFrom('collections').execute()
}

async function copyTable(source: Sql, target: Sql, table: Table): Promise<number> {
  let count = 0
  for await (const rows of inBatches(source.selectFrom(table).selectAll().stream())) {
    await target.insertInto(table).values(rows).execute()
    count += rows.length
  }
  return count
}

async function* inBatches<Row extends object>(rows: AsyncIterable<Row>): AsyncGenerator<Row[]> {
  let batch: Row[] = []
  let bytes = 0
  for await (const row of rows) {
    batch.push(row)
    for (const value of Object.values(row)) bytes += value?.length ?? 0
    if (batch.length < BATCH_ROWS && bytes < BATCH_BYTES) continue
    yield batch
    batch = []
    bytes = 0
  }
  if (batch.length > 0) yield batch
}
