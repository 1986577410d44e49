import { readStoreSettings } from '@millrace/engine'
import { copyToPostgres } from '@millrace/engine/src/store/copy.ts'
import { readSettings } from '@millrace/service'

export async function copyStore(): Promise<void> {
  const counts = await copyToPostgres(readStoreSettings(readSettings(process.env)), console.log)
  for (const [table, rows] of counts) console.log(`${String(rows).padStart(10)}  ${table}`)
  if (!process.env.MILLRACE_SECRET_KEY && (counts.get('grants') || counts.get('signing_keys')))
    console.log('Set MILLRACE_SECRET_KEY to what the file "secret-key" in the data folder holds.')
  console.log('Copied. Start the API with this DATABASE_URL; the SQLite store is still where it was.')
}
