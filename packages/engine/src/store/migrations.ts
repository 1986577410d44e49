import { setTimeout as sleep } from 'node:timers/promises'
import { SettingsError } from '@millrace/service'
import { sql } from 'kysely'
import type { Sql } from './schema.ts'

type Dialect = 'sqlite' | 'postgres'

const LEASE_CHECK_MS = 500

/** Undoes the statement that calls it, if a guard of a `Write` changed no row. */
const REQUIRE_ROWS = `
  create or replace function millrace_require_rows(changed bigint) returns void language plpgsql as $$
  begin
    if changed = 0 then raise serialization_failure using message = 'Millrace lost a race, and will try again'; end if;
  end $$`

/** The statements that lead to each format. A released format is never edited: add the next. */
const formats: ((dialect: Dialect) => string[])[] = [
  (dialect) => [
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
      question_id text not null, ordinal integer not null, start integer not null, data ${binaryType(dialect)} not null,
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
  (dialect) => [
    "alter table sessions add column visibility text not null default 'listed'",
    'alter table sessions add column erase_at bigint',
    'alter table sessions add column held_for text',
    'alter table sessions add column bytes bigint not null default 0',
    'alter table sessions add column assistant text',
    'alter table sessions add column model text',
    'alter table questions add column page_context text',
    'drop index sessions_by_owner',
    `update sessions set bytes =
      (select coalesce(sum(octet_length(message)), 0) from questions where session_id = sessions.id) +
      (select coalesce(sum(octet_length(data)), 0) from questions
        join file_pieces on question_id = questions.id where session_id = sessions.id) +
      (select coalesce(sum(octet_length(entries)), 0) from questions
        join answers on question_id = questions.id join log_parts on answer_id = answers.id
        where questions.session_id = sessions.id)`,
    'create index sessions_by_owner on sessions (owner, visibility, updated_at, id)',
    'create index sessions_to_erase on sessions (erase_at) where erase_at is not null',
    'create index sessions_held on sessions (held_for) where held_for is not null',
    'alter table answers add column echo text',
    `create table contexts (
      session_id text primary key references sessions on delete cascade, follows text, messages text not null)`,
    'create index contexts_by_follows on contexts (follows) where follows is not null',

    `create table callers (
      owner text primary key, version bigint not null, window_end bigint not null, questions integer not null,
      stored_bytes bigint not null)`,
    `insert into callers
      select sessions.owner, 1, coalesce(max(window_end), 0), coalesce(max(rates.questions), 0), sum(bytes)
      from sessions left join rates on rates.owner = sessions.owner where sessions.owner != '' group by sessions.owner`,
    'drop table rates',

    `create table inbox (
      answer_id text not null references answers on delete cascade, subject text not null, actor text not null,
      message text not null, created_at bigint not null, primary key (answer_id, subject))`,
    `insert into inbox
      select answer_id, 'call:' || call_id, '',
        '{"kind":"decision","approve":' || case approved when 1 then 'true' else 'false' end || '}', 0
      from approvals
      union all select answer_id, 'stop', '', '{"kind":"stop"}', 0 from running where stop_requested = 1`,
    'drop table approvals',
    'alter table running drop column stop_requested',
    'alter table running add column inbox_size integer not null default 0',
    "alter table running add column group_accounts text not null default ''",
    'alter table running add column wake_at bigint not null default 0',
    'update running set inbox_size = (select count(*) from inbox where inbox.answer_id = running.answer_id)',

    `create table shared_usage (
      account text not null, day text not null, shard integer not null, tokens bigint not null,
      cost double precision not null, primary key (account, day, shard))`,
    "insert into shared_usage select account, day, 0, input_tokens + output_tokens, cost from usage where account like '{%'",
    'alter table usage rename to old_usage',
    `create table usage (
      account text not null, day text not null, assistant text not null, model text not null,
      group_names text not null, tenant text not null, input_tokens bigint not null, output_tokens bigint not null,
      cost double precision not null, groups_hash text not null default '',
      constraint usage_key primary key (account, day, assistant, model, groups_hash))
      ${dialect === 'sqlite' ? 'without rowid' : ''}`,
    `insert into usage
      select account, day, '', '', '[]', account${dialect === 'postgres' ? '::json' : ''} ->> 0,
        input_tokens, output_tokens, cost, ''
      from old_usage where account like '[%'`,
    'drop table old_usage',
    'create index usage_by_tenant on usage (tenant, account)',
    `create table budget_claims (
      answer_id text primary key, owner text not null, tenant_account text not null, site_account text,
      group_accounts text not null, tokens bigint not null, cost double precision not null, expires_at bigint not null)`,

    `create table ratings (
      answer_id text primary key references answers on delete cascade, tenant text not null, rating text not null,
      rated_at bigint not null)`,
    'create index ratings_by_tenant on ratings (tenant, rated_at, answer_id)',
    'create table blocks (owner text primary key)',
    'create table holds (owner text primary key)',
    'create table revisions (subject text primary key, revision text not null)',
    `create table audit (
      id text primary key, tenant text not null, created_at bigint not null, action text not null, actor text,
      owner text, log_at bigint default 0, details text not null)`,
    'create index audit_by_tenant on audit (tenant, created_at, id)',
    'create index audit_by_action on audit (tenant, action, created_at, id)',
    'create index audit_by_owner on audit (owner, created_at, id)',
    'create index audit_by_age on audit (created_at)',
    'create index audit_to_log on audit (log_at, created_at) where log_at is not null',

    `create table resumable_replies (
      hash text primary key, answer_id text references answers on delete cascade, is_reader integer not null,
      attempt integer not null default 0, expires_at bigint, caller text not null, recipe text not null,
      marks text not null default '')`,
    'create index resumable_replies_by_answer on resumable_replies (answer_id)',

    'alter table sessions add column last_citation integer not null default 0',
    `create table collections (
      key text primary key, revision bigint not null, bytes bigint not null, passages bigint not null,
      model text not null, model_owner text not null, seen_at bigint not null)`,
    `create table documents (
      id text primary key, collection text not null, path text, status text not null, cause text,
      revision bigint not null, size bigint not null, hash text not null, stamp text not null, title text not null,
      passages integer not null, embedded_with text not null, claimed_by text not null, added_at bigint not null,
      purge_at bigint)`,
    'create unique index documents_by_path on documents (collection, path, status)',
    'create index documents_by_revision on documents (collection, revision)',
    'create index documents_by_status on documents (collection, status, embedded_with, revision)',
    'create index documents_to_purge on documents (purge_at) where purge_at is not null',
    `create table document_pieces (
      document_id text not null references documents on delete cascade, start integer not null,
      data ${binaryType(dialect)} not null, primary key (document_id, start))`,
    `create table passages (
      document_id text not null references documents on delete cascade, ordinal integer not null,
      section text not null, page integer, text text not null, primary key (document_id, ordinal))`,
    `create table passage_vectors (
      document_id text not null references documents on delete cascade, ordinal integer not null,
      model text not null, vector ${binaryType(dialect)} not null, primary key (document_id, ordinal))`,

    `create table signing_keys (
      generation integer primary key, id text not null, public_key text not null, private_key text not null,
      starts_at bigint not null, needed_until bigint not null)`,
    `create table personal_keys (
      id text primary key, owner text not null, slot integer not null, tenant text not null, name text not null,
      created_at bigint not null, expires_at bigint not null, unique (owner, slot))`,
    `create table grants (
      owner text not null, server text not null, sealed text not null, locked_until bigint not null,
      created_at bigint not null, primary key (owner, server))`,
    `create table sign_in_flows (
      id text primary key, owner text not null, server text not null, answer_id text, call_id text,
      sealed text not null, locked_until bigint not null, expires_at bigint not null)`,
    'create index sign_in_flows_by_owner on sign_in_flows (owner)',

    'alter table instances add column format integer not null default 1',
    // An instance of the old release that was only frozen names no format, so it cannot take its lease again.
    ...(dialect === 'postgres' ? ['alter table instances alter column format drop default', REQUIRE_ROWS] : []),
  ],
]

export const FORMAT = formats.length

/** The names that must be free before a store of this format can be migrated. An empty database has format 0. */
export function tablesAddedAfter(format: number): string[] {
  const createdBy = (steps: typeof formats): string[] =>
    steps.flatMap((step) => step('postgres')).flatMap((text) => /^create table (\w+)/.exec(text)?.[1] ?? [])
  const present = createdBy(formats.slice(0, format))
  return createdBy(formats.slice(format)).filter((name) => !present.includes(name))
}

function binaryType(dialect: Dialect): string {
  return dialect === 'postgres' ? 'bytea' : 'blob'
}

/**
 * Brings the store to the newest format in one transaction, so an interruption changes nothing. It waits, and says so
 * through `report`, until no instance that uses an older format holds a lease.
 */
export async function migrate(database: Sql, dialect: Dialect, report: (message: string) => void): Promise<void> {
  const attempt = (transaction: Sql): Promise<boolean> => migrateIfUnused(transaction, dialect, report)
  for (let tries = 0; !(await database.transaction().execute(attempt)); tries++) {
    if (tries === 0) report('the store is upgraded once every instance of the older release has stopped')
    await sleep(LEASE_CHECK_MS)
  }
}

async function migrateIfUnused(
  transaction: Sql,
  dialect: Dialect,
  report: (message: string) => void,
): Promise<boolean> {
  // Instances that start together take turns.
  if (dialect === 'postgres')
    await sql`select pg_advisory_xact_lock(hashtextextended('migrations', 0))`.execute(transaction)
  await sql`create table if not exists schema_version (version integer primary key)`.execute(transaction)
  const format = (await transaction.selectFrom('schema_version').selectAll().execute()).length
  if (format > FORMAT) throw new SettingsError(`The store has format ${format}, from a newer Millrace than this one`)
  if (format > 0 && format < FORMAT) {
    if (dialect === 'postgres' && (await isInUse(transaction))) return false
    report(`upgrading the store from format ${format} to ${FORMAT}`)
  }
  for (const [index, statements] of [...formats.entries()].slice(format)) {
    for (const text of statements(dialect)) await sql.raw(text).execute(transaction)
    await sql`insert into schema_version values (${index + 1})`.execute(transaction)
  }
  return true
}

/** The lock keeps any lease from being taken between this look and the end of the transaction. */
async function isInUse(transaction: Sql): Promise<boolean> {
  await sql`lock table instances in exclusive mode`.execute(transaction)
  const live = sql`select from instances where expires_at > extract(epoch from clock_timestamp()) * 1000`
  return (await live.execute(transaction)).rows.length > 0
}
