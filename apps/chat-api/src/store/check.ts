import { accessSync, constants, existsSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { SettingsError } from '@millrace/service'
import type { StoreSettings } from './open.ts'
import { checkPostgres } from './postgres.ts'
import { SQLITE_FILE } from './sqlite.ts'

/** Tries the store and says what it is. It neither migrates nor locks it, so it is safe beside a running API. */
export async function checkStore(settings: StoreSettings): Promise<string> {
  const { MILLRACE_DATA_DIR: folder, DATABASE_URL: url, DATABASE_LISTEN_URL: listenUrl } = settings
  if (url) {
    await checkPostgres(url, 'DATABASE_URL')
    if (listenUrl) await checkPostgres(listenUrl, 'DATABASE_LISTEN_URL')
    return 'PostgreSQL answers'
  }
  const file = resolve(join(folder, SQLITE_FILE))
  let nearest = dirname(file)
  while (!existsSync(nearest)) nearest = dirname(nearest)
  if (!statSync(nearest).isDirectory()) throw new SettingsError(`MILLRACE_DATA_DIR: ${nearest} is not a folder`)
  for (const path of [nearest, file].filter(existsSync)) accessSync(path, constants.R_OK | constants.W_OK)
  return `SQLite can be written at ${file}`
}
