import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'

/** The SQL for a store of format 1 with many sessions, each with two turns of 2 KB and a small file. */
export function oldStoreSql(kind, sessions) {
  const ended = "(select id from sessions where title = 'Ended')"
  const asked = `(select id from questions where session_id = ${ended})`
  return `${readFileSync(join(import.meta.dirname, `format-1.${kind}.sql`), 'utf8')};
    update instances set expires_at = 0;
    create table copies as
      with recursive numbers(n) as (select 1 union all select n + 1 from numbers where n < ${sessions}) select n from numbers;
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

export function seedOldSqlite(folder, sessions) {
  const file = new Sqlite(join(folder, 'millrace.db'))
  file.pragma('foreign_keys = off')
  file.exec(oldStoreSql('sqlite', sessions)).close()
}
