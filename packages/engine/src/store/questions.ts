import { sql as fragment } from 'kysely'
import { yieldIfBusy } from '../yield.ts'
import { NOBODY } from './erasure.ts'
import type { Sql } from './schema.ts'

const IDS_A_QUERY = 500

/** `attachments` is JSON. */
export function findQuestion(
  sql: Sql,
  owner: string,
  questionId: string,
): Promise<{ message: string; attachments: string } | undefined> {
  return sql
    .selectFrom('questions')
    .innerJoin('sessions', 'sessions.id', 'questions.session_id')
    .select(['message', 'attachments'])
    .where('questions.id', '=', questionId)
    .where('owner', '=', owner)
    .executeTakeFirst()
}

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

export type AttachedTurn = Pick<StoredTurn, 'questionId' | 'attachments'>

/** Those of a question and the turns before it that have files, oldest first. Most sessions have none, and are not walked. */
export async function listAttached(sql: Sql, questionId: string): Promise<AttachedTurn[]> {
  const { rows } = await fragment<AttachedTurn>`
    with recursive branch as (
      select id, parent_answer_id, turns_before, attachments from questions as asked
      where id = ${questionId}
        and exists (select 1 from questions where session_id = asked.session_id and attachments != '[]')
      union all
      select questions.id, questions.parent_answer_id, questions.turns_before, questions.attachments
      from branch
      join answers on answers.id = branch.parent_answer_id
      join questions on questions.id = answers.question_id
    )
    select id as "questionId", attachments from branch where attachments != '[]' order by turns_before`.execute(sql)
  return rows
}

/** Those of these questions that are stored, in a session that has not been erased. */
export async function findUnerased(sql: Sql, questionIds: string[]): Promise<Set<string>> {
  const found = new Set<string>()
  for (let start = 0; start < questionIds.length; start += IDS_A_QUERY) {
    const rows = await sql
      .selectFrom('questions')
      .innerJoin('sessions', 'sessions.id', 'questions.session_id')
      .select('questions.id')
      .where('questions.id', 'in', questionIds.slice(start, start + IDS_A_QUERY))
      .where('sessions.owner', '!=', NOBODY)
      .execute()
    for (const { id } of rows) found.add(id)
    await yieldIfBusy()
  }
  return found
}
