// Times the upgrade of a store of format 1 with 100,000 sessions, each with two turns of 2 KB and a small file.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { openDatabase } from '../../packages/engine/src/store/open.ts'
import { makeFolder } from '../support/folders.ts'
import { query, startPostgres } from '../support/postgres.ts'

const SESSIONS = Number(process.argv[2] ?? 100_000)

function seed(kind) {
  const ended = "(select id from sessions where title = 'Ended')"
  const asked = `(select id from questions where session_id = ${ended})`
  return `${readFileSync(join(import.meta.dirname, `format-1.${kind}.sql`), 'utf8')};
    update instances set expires_at = 0;
    create table copies as
      with recursive numbers(n) as (select 1 union all select n + 1 from numbers where n < ${SESSIONS}) select n from numbers;
    insert into sessions select n || id, '["acme","user-' || (n % 10000) || '"]', alias, 'Copy', n || current_answer_id,
      answer_count, created_at, updated_at from copies, sessions where id = ${ended};
    insert into questions select n || id, n || session_id, ordinal, alias, n || parent_answer_id, turns_before, tokens_before,
      attachments, created_at, message from copies, questions where session_id = ${ended};
    insert into file_pieces select n || question_id, ordinal, start, data from copies, file_pieces;
    insert into answers select n || id, n || session_id, n || question_id, ordinal, status, null, request_hash, tokens,
      feedback, created_at, job from copies, answers where question_id in ${asked};
    insert into log_parts select n || answer_id, epoch, start_position, end_position, '"${'mill '.repeat(300)}"' || entries
      from copies, log_parts where answer_id in (select id from answers where question_id in ${asked});
    insert into usage select '["acme","user-' || (n % 10000) || '"]', '2026-12-' || (10 + (n - 1) / 10000), 60, 15, 0 from copies`
}

async function time(name, settings) {
  const startedAt = performance.now()
  const database = await openDatabase(settings)
  console.log(`${name}: ${((performance.now() - startedAt) / 1000).toFixed(1)} s for ${SESSIONS} sessions`)
  await database.close()
}

const folder = makeFolder()
const postgres = await startPostgres({ settings: {} })
try {
  const file = new Sqlite(join(folder.path, 'millrace.db'))
  file.pragma('foreign_keys = off')
  file.exec(seed('sqlite')).close()
  await time('SQLite', { MILLRACE_DATA_DIR: folder.path })
  await query(postgres.url, `${seed('postgres')}; analyze`)
  await time('PostgreSQL', { DATABASE_URL: postgres.url })
} finally {
  folder.close()
  await postgres.close()
}
