import { sql as fragment } from 'kysely'
import { inSmallBatches } from '../yield.ts'
import { logBytes } from './answers.ts'
import { bypassSessions } from './chains.ts'
import { emptyReplies } from './resumable-replies.ts'
import type { Schema, Sql } from './schema.ts'
import { Statement } from './statement.ts'

/** No caller has this name, so a session that is given to it can be neither read nor asked in. */
export const NOBODY = ''
const BATCH = 50

export type ErasureFilter =
  | { owner: string; sessionId?: string }
  | { idleSince: number }
  /** The temporary sessions whose time is up. */
  | { dueAt: number }

const IS_HELD = 'owner in (select owner from holds)'
/** During a hold an erased session is kept whole, under the name of the user whose hold it is. */
const DISOWN = `update sessions set owner = '${NOBODY}', alias = null, erase_at = null,
  held_for = case when ${IS_HELD} then owner end, title = case when ${IS_HELD} then title else '' end`

/** Takes all of an owner's sessions from them, as part of another write. */
export function disownAll(owner: string): Statement {
  return new Statement(`${DISOWN} where owner = ?`, [owner])
}

/**
 * Takes a batch of sessions from their owners, at once and for good. `purgeBatch` then deletes them. Retention passes
 * over the users who are held.
 */
export async function disownBatch(
  sql: Sql,
  filter: ErasureFilter,
): Promise<Pick<Schema['sessions'], 'id' | 'owner' | 'visibility'>[]> {
  const condition =
    'owner' in filter
      ? fragment<boolean>`owner = ${filter.owner} ${filter.sessionId ? fragment`and id = ${filter.sessionId}` : fragment``}`
      : 'idleSince' in filter
        ? fragment<boolean>`owner != ${NOBODY} and updated_at < ${filter.idleSince} and not ${fragment.raw(IS_HELD)}`
        : fragment<boolean>`erase_at <= ${filter.dueAt}`
  const sessions = await sql
    .selectFrom('sessions')
    .select(['id', 'owner', 'visibility'])
    .where(condition)
    .limit(BATCH)
    .execute()
  if (sessions.length === 0) return []
  // A session that was asked in since the select is no longer idle.
  const { rows } = await fragment<{ id: string }>`${fragment.raw(DISOWN)}
    where id in (${fragment.join(idsOf(sessions))}) and ${condition} returning id`.execute(sql)
  const disowned = new Set(idsOf(rows))
  return sessions.filter((session) => disowned.has(session.id))
}

export async function listDisownedRunning(sql: Sql): Promise<string[]> {
  const rows = await sql
    .selectFrom('sessions')
    .innerJoin('running', 'running.session_id', 'sessions.id')
    .select('answer_id as id')
    .where('sessions.owner', '=', NOBODY)
    .execute()
  return idsOf(rows)
}

/** Deletes some sessions that have been disowned, and are neither held nor running. Resolves with whether it found any. */
export async function purgeBatch(sql: Sql): Promise<boolean> {
  const sessions = await sql
    .selectFrom('sessions')
    .leftJoin('contexts', 'session_id', 'id')
    .select(['id', fragment<number>`coalesce(octet_length(messages), 0)`.as('bytes')])
    .where('owner', '=', NOBODY)
    // A session can be marked as held by an erasure that overlaps the hold's release.
    .where(fragment<boolean>`not exists (select 1 from holds where holds.owner = held_for)`)
    .where('id', 'not in', sql.selectFrom('running').select('session_id'))
    .limit(BATCH)
    .execute()
  if (sessions.length === 0) return false
  await bypassSessions(sql, idsOf(sessions))
  while (await purgeQuestions(sql, idsOf(sessions)));
  await deleteInSmallBatches(sql, 'sessions', sessions)
  return true
}

async function purgeQuestions(sql: Sql, sessionIds: string[]): Promise<boolean> {
  const questions = await sql
    .selectFrom('questions')
    .select(['id', 'attachments', fragment<number>`octet_length(message)`.as('bytes')])
    .where('session_id', 'in', sessionIds)
    .limit(BATCH)
    .execute()
  if (questions.length === 0) return false
  const files = questions.flatMap(({ id, attachments }) =>
    attachments === '[]' ? [] : { question_id: id, purge_at: 0 },
  )
  if (files.length > 0) {
    await sql
      .insertInto('loose_files')
      .values(files)
      .onConflict((conflict) => conflict.doNothing())
      .execute()
  }
  const answers = sql
    .selectFrom('answers')
    .select(['id', logBytes.as('bytes')])
    .where('question_id', 'in', idsOf(questions))
  await deleteInSmallBatches(sql, 'answers', await answers.execute())
  await deleteInSmallBatches(sql, 'questions', questions)
  return true
}

async function deleteInSmallBatches(
  sql: Sql,
  table: 'sessions' | 'questions' | 'answers',
  rows: { id: string; bytes: number }[],
): Promise<void> {
  for await (const batch of inSmallBatches(rows)) {
    if (table === 'answers') await emptyReplies(sql, idsOf(batch))
    await sql.deleteFrom(table).where('id', 'in', idsOf(batch)).execute()
  }
}

function idsOf(rows: { id: string }[]): string[] {
  return rows.map((row) => row.id)
}
