import type { Answer, AnswerIds } from '@millrace/protocol'
import { inserter, precompiled } from './precompiled.ts'
import type { Schema, Sql } from './schema.ts'

export interface StoredAnswer extends AnswerIds {
  requestHash: string
  createdAt: number
  /** JSON, while it runs. */
  job: string | null
  /** JSON. */
  feedback: string | null
}

function selectOwned(sql: Sql, owner: string) {
  return sql
    .selectFrom('answers')
    .innerJoin('sessions', 'sessions.id', 'answers.session_id')
    .select(['answers.id as answerId', 'session_id as sessionId', 'question_id as questionId'])
    .select(['request_hash as requestHash', 'answers.created_at as createdAt', 'job', 'feedback'])
    .where('owner', '=', owner)
}

export function findAnswer(sql: Sql, owner: string, answerId: string): Promise<StoredAnswer | undefined> {
  return selectOwned(sql, owner).where('answers.id', '=', answerId).executeTakeFirst()
}

export function findAnswerByKey(sql: Sql, owner: string, requestKey: string): Promise<StoredAnswer | undefined> {
  return selectOwned(sql, owner).where('request_key', '=', requestKey).executeTakeFirst()
}

export function readJob(sql: Sql, answerId: string): Promise<AnswerIds & { job: string | null }> {
  return sql
    .selectFrom('answers')
    .select(['id as answerId', 'session_id as sessionId', 'question_id as questionId', 'job'])
    .where('id', '=', answerId)
    .executeTakeFirstOrThrow()
}

const insertAnswerRow = inserter('answers')
const insertRunningRow = inserter('running')

/** An earlier answer gives up the key: it is past its day, or erased. */
export async function insertAnswer(sql: Sql, answer: Schema['answers'], running: Schema['running']): Promise<void> {
  if (answer.request_key) {
    await sql.updateTable('answers').set({ request_key: null }).where('request_key', '=', answer.request_key).execute()
  }
  await insertAnswerRow(sql, answer)
  await insertRunningRow(sql, running)
}

export const markEnded = precompiled((sql, ended: { answerId: string; status: Answer['status']; tokens: number }) =>
  sql
    .updateTable('answers')
    .set((row) => ({ status: ended.status, job: null, tokens: row('tokens', '+', ended.tokens) }))
    .where('id', '=', ended.answerId),
)

export async function saveFeedback(sql: Sql, answerId: string, feedback: Answer['feedback']): Promise<void> {
  await sql
    .updateTable('answers')
    .set({ feedback: feedback ? JSON.stringify(feedback) : null })
    .where('id', '=', answerId)
    .execute()
}

export interface ListedAnswer {
  answerId: string
  questionId: string
  feedback: string | null
  /** The whole log, where the answer has ended. */
  entries: string | null
}

export function listAnswers(sql: Sql, questionIds: string[]): Promise<ListedAnswer[]> {
  return sql
    .selectFrom('answers')
    .leftJoin('log_parts', (join) => join.onRef('answer_id', '=', 'answers.id').on('status', '!=', 'running'))
    .select(['answers.id as answerId', 'question_id as questionId', 'feedback', 'entries'])
    .where('question_id', 'in', questionIds)
    .orderBy('ordinal')
    .execute()
}
