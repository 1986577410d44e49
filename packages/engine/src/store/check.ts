import { accessSync, constants, existsSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { SettingsError } from '@millrace/service'
import { checkListening, type StoreSettings } from './open.ts'
import { requireUsable } from './postgres-checks.ts'
import { SQLITE_FILE } from './sqlite.ts'

/** Tries the store and says what it is. It neither migrates nor locks it, so it is safe beside a running API. */
export async function checkStore(settings: StoreSettings): Promise<string> {
  const { MILLRACE_DATA_DIR: folder, DATABASE_URL: url } = settings
  if (url) {
    await requireUsable(url)
    await checkListening(settings)
    return 'PostgreSQL answers'
  }
  const file = resolve(join(folder, SQLITE_FILE))
  let nearest = dirname(file)
  while (!existsSync(nearest)) nearest = dirname(nearest)
  if (!statSync(nearest).isDirectory()) throw new SettingsError(`MILLRACE_DATA_DIR: ${nearest} is not a folder`)
  for (const path of [nearest, file].filter(existsSync)) accessSync(path, constants.R_OK | constants.W_OK)
  return `SQLite can be written at ${file}`
}
