import { sql as fragment } from 'kysely'
import { logBytes } from './answers.ts'
import type { Schema, Sql } from './schema.ts'

export type SessionRow = Schema['sessions']

export function findSession(sql: Sql, owner: string, sessionId: string): Promise<SessionRow | undefined> {
  return sql
    .selectFrom('sessions')
    .selectAll()
    .where('owner', '=', owner)
    .where('id', '=', sessionId)
    .where('visibility', '!=', 'temporary')
    .executeTakeFirst()
}

/** Gives nothing if the session has been erased, or asked in, since it was read. */
export function updateSession(
  sql: Sql,
  session: SessionRow,
  change: Partial<SessionRow>,
): Promise<SessionRow | undefined> {
  return sql
    .updateTable('sessions')
    .set({ owner: session.owner, ...change })
    .where('id', '=', session.id)
    .where('owner', '=', session.owner)
    .where('answer_count', '=', session.answer_count)
    .returningAll()
    .executeTakeFirst()
}

export type SessionKey = Pick<SessionRow, 'id' | 'updated_at'>

/** A page of a caller's sessions, in order of their last question. */
export function listSessions(
  sql: Sql,
  owner: string,
  {
    visibility,
    order,
    after,
    limit,
  }: { visibility: 'listed' | 'unlisted'; order: 'asc' | 'desc'; after: SessionKey | undefined; limit: number },
): Promise<SessionRow[]> {
  const page = sql
    .selectFrom('sessions')
    .selectAll()
    .where('owner', '=', owner)
    .where('visibility', '=', visibility)
    .orderBy('updated_at', order)
    .orderBy('id', order)
    .limit(limit)
  if (!after) return page.execute()
  const key = fragment`(${after.updated_at}, ${after.id})`
  return page.where(fragment`(updated_at, id)`, order === 'asc' ? '>' : '<', key).execute()
}

/** An answer's place in its session, and what reading it with its question takes. */
export interface TurnOutline {
  answerId: string
  questionOrdinal: number
  ordinal: number
  bytes: number
}

/** The next answers of a session, by question and then by age. */
export function outlineTurns(
  sql: Sql,
  sessionId: string,
  after: TurnOutline | undefined,
  limit: number,
): Promise<TurnOutline[]> {
  const { questionOrdinal = 0, ordinal = 0 } = after ?? {}
  return sql
    .selectFrom('questions')
    .innerJoin('answers', 'answers.question_id', 'questions.id')
    .select(['answers.id as answerId', 'questions.ordinal as questionOrdinal', 'answers.ordinal'])
    .select(fragment<number>`octet_length(message) + coalesce(octet_length(page_context), 0) + ${logBytes}`.as('bytes'))
    .where('questions.session_id', '=', sessionId)
    .where('questions.ordinal', '>=', questionOrdinal)
    .where((row) => row('questions.ordinal', '>', questionOrdinal).or('answers.ordinal', '>', ordinal))
    .orderBy('questions.ordinal')
    .orderBy('answers.ordinal')
    .limit(limit)
    .execute()
}

export interface TurnRow {
  questionId: string
  parentAnswerId: string | null
  message: string
  attachments: string
  pageContext: string | null
  createdAt: number
  answerId: string
  feedback: string | null
  /** The whole log, where the answer has ended. */
  entries: string | null
}

export function readTurns(sql: Sql, answerIds: string[]): Promise<TurnRow[]> {
  return sql
    .selectFrom('answers')
    .innerJoin('questions', 'questions.id', 'answers.question_id')
    .leftJoin('log_parts', (join) => join.onRef('answer_id', '=', 'answers.id').on('status', '!=', 'running'))
    .select(['question_id as questionId', 'parent_answer_id as parentAnswerId', 'message', 'attachments'])
    .select(['questions.created_at as createdAt', 'answers.id as answerId', 'feedback', 'entries'])
    .select('page_context as pageContext')
    .where('answers.id', 'in', answerIds)
    .execute()
}

/** Each answer of a session with the answer that it follows, oldest first. */
export function listLinks(sql: Sql, sessionId: string): Promise<{ answerId: string; parentAnswerId: string | null }[]> {
  return sql
    .selectFrom('questions')
    .innerJoin('answers', 'answers.question_id', 'questions.id')
    .select(['answers.id as answerId', 'parent_answer_id as parentAnswerId'])
    .where('questions.session_id', '=', sessionId)
    .orderBy('answers.ordinal')
    .execute()
}

/** JSON: the conversation that a client brought to a session. */
export async function readContext(sql: Sql, sessionId: string): Promise<string | undefined> {
  const row = await sql.selectFrom('contexts').select('messages').where('session_id', '=', sessionId).executeTakeFirst()
  return row?.messages
}

export interface AliasedAnswer {
  answerId: string
  questionId: string
  /** The id that the client gave its question. */
  alias: string | null
  sessionId: string
  /** The end of the session's current branch. */
  currentAnswerId: string
}

/** Each answer of the session that a client knows by this name, oldest first. */
export function listAliased(sql: Sql, owner: string, sessionAlias: string): Promise<AliasedAnswer[]> {
  return sql
    .selectFrom('sessions')
    .innerJoin('questions', 'questions.session_id', 'sessions.id')
    .innerJoin('answers', 'answers.question_id', 'questions.id')
    .select(['answers.id as answerId', 'questions.id as questionId', 'questions.alias'])
    .select(['sessions.id as sessionId', 'current_answer_id as currentAnswerId'])
    .where('owner', '=', owner)
    .where('sessions.alias', '=', sessionAlias)
    .orderBy('answers.ordinal')
    .execute()
}
