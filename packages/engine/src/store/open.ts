import { accessSync, constants, existsSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { type RawSettings, SettingsError } from '@millrace/service'
import { z } from 'zod'
import type { Database } from './database.ts'

const postgresUrl = z
  .string()
  .regex(/^postgres(ql)?:\/\//, 'must start with postgres://')
  .refine(isWholeUrl, 'is not a valid address; in a password, percent-encode # as %23, / as %2F, ? as %3F and % as %25')

/** A password that ends the host's part early may still parse, with its own start as the port and its @ further on. */
function isWholeUrl(text: string): boolean {
  // The address of a socket has no host.
  const url = URL.parse(text.replace('@/', '@socket/'))
  return url !== null && !text.includes('#') && ![url.pathname, ...url.searchParams.keys()].join().includes('@')
}

const storeSchema = z.object({
  MILLRACE_DATA_DIR: z.string().default('./data'),
  DATABASE_URL: postgresUrl.optional(),
  DATABASE_LISTEN_URL: postgresUrl.optional(),
})

export type StoreSettings = z.infer<typeof storeSchema>

export function readStoreSettings(raw: RawSettings): StoreSettings {
  return raw.env(storeSchema)
}

/** Opens and migrates the store. Only the driver in use is loaded. */
export async function openDatabase(settings: StoreSettings, report?: (message: string) => void): Promise<Database> {
  const { MILLRACE_DATA_DIR: folder, DATABASE_URL: url, DATABASE_LISTEN_URL: listenUrl } = settings
  return url
    ? (await import('./postgres.ts')).openPostgres(url, listenUrl ?? url, report)
    : (await import('./sqlite.ts')).openSqlite(folder, 'Several instances need PostgreSQL (DATABASE_URL)', report)
}

/** Opens a store that exists already, and leaves it to any API that is running on it, or starts meanwhile. */
export async function openBesideApi(settings: StoreSettings): Promise<Database> {
  return settings.DATABASE_URL
    ? openDatabase(settings)
    : (await import('./sqlite-guest.ts')).openSqliteAsGuest(settings.MILLRACE_DATA_DIR)
}

/** Throws a `SettingsError` if this instance would not hear the others. */
export async function checkListening(settings: StoreSettings): Promise<void> {
  const { DATABASE_URL: url, DATABASE_LISTEN_URL: listenUrl } = settings
  if (url) await (await import('./postgres-checks.ts')).requireHearing(url, listenUrl)
}

/** Tries the store and says what it is. It neither migrates nor locks it, so it is safe beside a running API. */
export async function checkStore(settings: StoreSettings): Promise<string> {
  const { MILLRACE_DATA_DIR: folder, DATABASE_URL: url } = settings
  if (url) {
    await (await import('./postgres-checks.ts')).requireUsable(url)
    await checkListening(settings)
    return 'PostgreSQL answers'
  }
  const file = resolve(join(folder, (await import('./sqlite.ts')).SQLITE_FILE))
  let nearest = dirname(file)
  while (!existsSync(nearest)) nearest = dirname(nearest)
  if (!statSync(nearest).isDirectory()) throw new SettingsError(`MILLRACE_DATA_DIR: ${nearest} is not a folder`)
  for (const path of [nearest, file].filter(existsSync)) accessSync(path, constants.R_OK | constants.W_OK)
  return `SQLite can be written at ${file}`
}
