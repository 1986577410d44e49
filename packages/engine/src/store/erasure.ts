import { loosenFiles } from './files.ts'
import type { Sql } from './schema.ts'

/** No caller has this name, so a session that is given to it can be neither read nor asked in. */
const NOBODY = ''
const BATCH = 50

export type Doomed = { owner: string; sessionId?: string } | { idleSince: number }

/** Takes a batch of sessions from their owners, at once and for good. `purgeBatch` then deletes them. */
export async function disownBatch(sql: Sql, doomed: Doomed): Promise<{ id: string; owner: string }[]> {
  let query = sql.selectFrom('sessions').select(['id', 'owner']).limit(BATCH)
  if ('idleSince' in doomed) query = query.where('updated_at', '<', doomed.idleSince).where('owner', '!=', NOBODY)
  else if (doomed.sessionId === undefined) query = query.where('owner', '=', doomed.owner)
  else query = query.where('owner', '=', doomed.owner).where('id', '=', doomed.sessionId)

  const sessions = await query.execute()
  if (sessions.length === 0) return []
  const ids = sessions.map((session) => session.id)
  let update = sql.updateTable('sessions').set({ owner: NOBODY, alias: null, title: '' }).where('id', 'in', ids)
  // A question that arrived since the select keeps its session.
  if ('idleSince' in doomed) update = update.where('updated_at', '<', doomed.idleSince)
  const disowned = new Set((await update.returning('id').execute()).map((session) => session.id))
  return sessions.filter((session) => disowned.has(session.id))
}

export async function listDisownedRunning(sql: Sql): Promise<string[]> {
  const rows = await sql
    .selectFrom('sessions')
    .innerJoin('running', 'running.session_id', 'sessions.id')
    .select('answer_id')
    .where('sessions.owner', '=', NOBODY)
    .execute()
  return rows.map((row) => row.answer_id)
}

/** Deletes a little of what has been disowned and is not running. Resolves with whether it found anything. */
export async function purgeBatch(sql: Sql): Promise<boolean> {
  const sessions = await sql
    .selectFrom('sessions')
    .select('id')
    .where('owner', '=', NOBODY)
    .where('id', 'not in', sql.selectFrom('running').select('session_id'))
    .limit(BATCH)
    .execute()
  if (sessions.length === 0) return false
  const ids = sessions.map((session) => session.id)
  await sql.transaction().execute(async (transaction) => {
    const questions = await transaction
      .deleteFrom('questions')
      .where('id', 'in', sql.selectFrom('questions').select('id').where('session_id', 'in', ids).limit(BATCH))
      .returning(['id', 'attachments'])
      .execute()
    const withFiles = questions.flatMap(({ id, attachments }) => (attachments === '[]' ? [] : id))
    await loosenFiles(transaction, withFiles)
    if (questions.length > 0) return
    const hasQuestions = sql.selectFrom('questions').select('session_id').where('session_id', 'in', ids)
    await transaction.deleteFrom('sessions').where('id', 'in', ids).where('id', 'not in', hasQuestions).execute()
  })
  return true
}
