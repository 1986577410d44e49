import type { RawSettings } from '@millrace/service'
import { z } from 'zod'
import type { Database } from './database.ts'

const postgresUrl = z.string().regex(/^postgres(ql)?:\/\//, 'must start with postgres://')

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
export async function openDatabase(settings: StoreSettings): Promise<Database> {
  const { MILLRACE_DATA_DIR: folder, DATABASE_URL: url, DATABASE_LISTEN_URL: listenUrl } = settings
  return url
    ? (await import('./postgres.ts')).openPostgres(url, listenUrl ?? url)
    : (await import('./sqlite.ts')).openSqlite(folder)
}
