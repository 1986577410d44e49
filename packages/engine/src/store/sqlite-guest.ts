import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { SettingsError } from '@millrace/service'
import { readParts } from './answers.ts'
import type { Database } from './database.ts'
import { FORMAT } from './migrations.ts'
import { connect, FolderInUse, openSqlite, SQLITE_FILE } from './sqlite.ts'

/**
 * Opens the store without the folder's lock, so it neither needs an API to stop nor keeps one from starting. It leaves
 * the journal to the lock's holder, and so sees a running answer's text a few seconds late.
 */
export async function openSqliteAsGuest(folder: string): Promise<Database> {
  const path = join(folder, SQLITE_FILE)
  if (!existsSync(path)) throw new SettingsError(`MILLRACE_DATA_DIR: ${folder} holds no store`)
  const { file, queries, common, sync } = connect(path)
  const format = (await queries.selectFrom('schema_version').selectAll().execute()).length
  if (format !== FORMAT) {
    file.close()
    throw new SettingsError(`MILLRACE_DATA_DIR: the store has format ${format}. Start this release's API on it first`)
  }
  const database: Database = {
    ...common,
    log: {
      partsWorthACommit: 1,
      append: () => Promise.reject(new Error('A guest writes no answer')),
      read: (positions) => readParts(queries, positions),
    },
    file: { sync, scrub: () => scrubIfUnused(folder) },
    forCaller: () => database,
    close: async () => void file.close(),
  }
  return database
}

/** A running API scrubs by itself, within a second of another process's commit. */
async function scrubIfUnused(folder: string): Promise<void> {
  try {
    const database = await openSqlite(folder, '')
    await database.file?.scrub().finally(() => database.close())
  } catch (error) {
    if (!(error instanceof FolderInUse)) throw error
  }
}
