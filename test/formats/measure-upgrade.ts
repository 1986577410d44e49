// Times the upgrade of a store of format 1 with 100,000 sessions.
import { openDatabase } from '../../packages/engine/src/store/open.ts'
import { makeFolder } from '../support/folders.ts'
import { query, startPostgres } from '../support/postgres.ts'
import { oldStoreSql, seedOldSqlite } from './old-store.ts'

const SESSIONS = Number(process.argv[2] ?? 100_000)

async function time(name, settings) {
  const startedAt = performance.now()
  const database = await openDatabase(settings)
  console.log(`${name}: ${((performance.now() - startedAt) / 1000).toFixed(1)} s for ${SESSIONS} sessions`)
  await database.close()
}

const folder = makeFolder()
const postgres = await startPostgres({ settings: {} })
try {
  seedOldSqlite(folder.path, SESSIONS)
  await time('SQLite', { MILLRACE_DATA_DIR: folder.path })
  await query(postgres.url, `${oldStoreSql('postgres', SESSIONS)}; analyze`)
  await time('PostgreSQL', { DATABASE_URL: postgres.url })
} finally {
  folder.close()
  await postgres.close()
}
