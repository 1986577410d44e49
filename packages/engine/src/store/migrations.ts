import { SettingsError } from '@millrace/service'
import { sql } from 'kysely'
import type { Database } from './database.ts'

/** The statements that lead to each version of the format. A released version is never edited: add the next. */
const versions: ((database: Database) => string[])[] = [
  ({ binaryType }) => [
    `create table sessions (
      id text primary key, owner text not null, alias text, title text not null, current_answer_id text not null,
      answer_count integer not null, created_at bigint not null, updated_at bigint not null)`,
    'create index sessions_by_owner on sessions (owner, updated_at, id)',
    'create index sessions_by_age on sessions (updated_at)',
    'create unique index sessions_by_alias on sessions (owner, alias) where alias is not null',
    `create table questions (
      id text primary key, session_id text not null references sessions on delete cascade, ordinal integer not null,
      alias text, parent_answer_id text, turns_before integer not null, tokens_before bigint not null,
      attachments text not null, created_at bigint not null, message text not null)`,
    'create index questions_by_session on questions (session_id, ordinal)',
    `create table file_pieces (
      question_id text not null, ordinal integer not null, start integer not null, data ${binaryType} not null,
      primary key (question_id, ordinal, start))`,
    'create table loose_files (question_id text primary key, purge_at bigint not null)',
    `create table answers (
      id text primary key, session_id text not null, question_id text not null references questions on delete cascade,
      ordinal integer not null, status text not null, request_key text, request_hash text not null,
      tokens integer not null, feedback text, created_at bigint not null, job text)`,
    'create index answers_by_question on answers (question_id)',
    'create unique index answers_by_request_key on answers (request_key) where request_key is not null',
    `create table log_parts (
      answer_id text not null references answers on delete cascade, epoch integer not null,
      start_position integer not null, end_position integer not null, entries text not null,
      primary key (answer_id, end_position))`,
    `create table running (
      answer_id text primary key references answers, session_id text not null unique, owner text not null,
      tenant_account text not null, site_account text, instance_id text not null, epoch integer not null,
      end_position integer not null, stop_requested integer not null, reserved_tokens bigint not null,
      reserved_cost double precision not null)`,
    'create index running_by_owner on running (owner)',
    'create table instances (id text primary key, expires_at bigint not null, handed_over integer not null)',
    `create table approvals (
      answer_id text not null references answers on delete cascade, call_id text not null, approved integer not null,
      primary key (answer_id, call_id))`,
    `create table readers (
      answer_id text not null references running on delete cascade, instance_id text not null,
      primary key (answer_id, instance_id))`,
    `create table tickets (
      hash text primary key, answer_id text not null, caller text not null, expires_at bigint not null)`,
    'create table rates (owner text primary key, window_end bigint not null, questions integer not null)',
    `create table usage (
      account text not null, day text not null, input_tokens bigint not null, output_tokens bigint not null,
      cost double precision not null, primary key (account, day))`,
  ],
]

/** Brings the store to the newest format in one transaction. Instances that start together take turns. */
export async function migrate(database: Database): Promise<void> {
  await database.sql.transaction().execute(async (transaction) => {
    await database.lock(transaction, 'migrations')
    await sql`create table if not exists schema_version (version integer primary key)`.execute(transaction)
    const applied = await transaction.selectFrom('schema_version').selectAll().execute()
    if (applied.length > versions.length) {
      throw new SettingsError(`The store has format ${applied.length}, from a newer Millrace than this one`)
    }
    for (const [index, statements] of [...versions.entries()].slice(applied.length)) {
      for (const statement of statements(database)) await sql.raw(statement).execute(transaction)
      await transaction
        .insertInto('schema_version')
        .values({ version: index + 1 })
        .execute()
    }
  })
}
