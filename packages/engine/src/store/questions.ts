import { sql as fragment } from 'kysely'
import { inserter } from './precompiled.ts'
import type { Schema, Sql } from './schema.ts'

/** Where in a session a question stands. */
export interface Place {
  parentAnswerId: string | null
  turnsBefore: number
  tokensBefore: number
}

export function findQuestion(
  sql: Sql,
  owner: string,
  questionId: string,
): Promise<(Place & { sessionId: string; message: string; attachments: string }) | undefined> {
  return sql
    .selectFrom('questions')
    .innerJoin('sessions', 'sessions.id', 'questions.session_id')
    .select(['session_id as sessionId', 'message', 'attachments', 'parent_answer_id as parentAnswerId'])
    .select(['turns_before as turnsBefore', 'tokens_before as tokensBefore'])
    .where('questions.id', '=', questionId)
    .where('owner', '=', owner)
    .executeTakeFirst()
}

export function placeAfter(sql: Sql, answerId: string): Promise<Place> {
  return sql
    .selectFrom('answers')
    .innerJoin('questions', 'questions.id', 'answers.question_id')
    .select([
      'answers.id as parentAnswerId',
      fragment<number>`turns_before + 1`.as('turnsBefore'),
      fragment<number>`tokens_before + tokens`.as('tokensBefore'),
    ])
    .where('answers.id', '=', answerId)
    .executeTakeFirstOrThrow()
}

export const insertQuestion = inserter('questions')

export interface StoredTurn {
  questionId: string
  turnsBefore: number
  tokensBefore: number
  message: string
  attachments: string
  /** The log of the answer on this branch; null for the question that the branch ends in. */
  entries: string | null
}

/** A question and the turns before it, newest first, as far back as `tokens` reaches. */
export async function readBranch(sql: Sql, questionId: string, tokens: number): Promise<StoredTurn[]> {
  const { rows } = await fragment<StoredTurn>`
    with recursive branch as (
      select id, parent_answer_id, turns_before, tokens_before, message, attachments,
        cast(null as text) as answer_id, tokens_before - ${tokens} as reach
      from questions where id = ${questionId}
      union all
      select questions.id, questions.parent_answer_id, questions.turns_before, questions.tokens_before,
        questions.message, questions.attachments, answers.id, reach
      from branch
      join answers on answers.id = branch.parent_answer_id
      join questions on questions.id = answers.question_id
      where questions.tokens_before >= reach
    )
    select id as "questionId", turns_before as "turnsBefore", tokens_before as "tokensBefore", message, attachments,
      (select entries from log_parts where log_parts.answer_id = branch.answer_id) as entries
    from branch`.execute(sql)
  return rows.sort((a, b) => b.turnsBefore - a.turnsBefore)
}

/** The next questions of a session, in order. */
export function listQuestions(
  sql: Sql,
  sessionId: string,
  afterOrdinal: number,
  limit: number,
): Promise<Schema['questions'][]> {
  return sql
    .selectFrom('questions')
    .selectAll()
    .where('session_id', '=', sessionId)
    .where('ordinal', '>', afterOrdinal)
    .orderBy('ordinal')
    .limit(limit)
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

export interface AliasedAnswer {
  answerId: string
  questionId: string
  /** The id that a foreign client gave its question. */
  alias: string | null
}

/** Each answer of the session that a foreign client knows by this name, oldest first. */
export function listAliased(sql: Sql, owner: string, sessionAlias: string): Promise<AliasedAnswer[]> {
  return sql
    .selectFrom('sessions')
    .innerJoin('questions', 'questions.session_id', 'sessions.id')
    .innerJoin('answers', 'answers.question_id', 'questions.id')
    .select(['answers.id as answerId', 'questions.id as questionId', 'questions.alias'])
    .where('owner', '=', owner)
    .where('sessions.alias', '=', sessionAlias)
    .orderBy('answers.ordinal')
    .execute()
}
