import type { Answer, AnswerIds, Spend } from '@millrace/protocol'
import type { Caller } from '@millrace/service'
import { sql as fragment } from 'kysely'
import { insertPart } from './admission.ts'
import type { LogPart, Queries } from './database.ts'
import type { Schema, Sql } from './schema.ts'
import { type Statement, statement } from './statement.ts'
import { type Accounts, addUsage, ownerOf } from './usage.ts'

export interface StoredAnswer extends AnswerIds {
  requestHash: string
  /** The `AnswerSpec` as JSON, while it runs. */
  spec: string | null
  /** JSON. */
  feedback: string | null
  /** As `Ask` had it. */
  echo: string | null
  /** The size of its stored log. */
  bytes: number
  visibility: Schema['sessions']['visibility']
}

const LOG_BYTES = statement`(select coalesce(sum(octet_length(entries)), 0) from log_parts where log_parts.answer_id = answers.id)`
export const logBytes = fragment.raw<number>(LOG_BYTES.text)

export async function findAnswer(queries: Queries, owner: string, answerId: string): Promise<StoredAnswer | undefined> {
  const { answer } = await queries.read({
    answer: statement<StoredAnswer>`select answers.id as "answerId", session_id as "sessionId", question_id as "questionId",
        request_hash as "requestHash", job as spec, feedback, visibility, echo, ${LOG_BYTES} as bytes
      from answers join sessions on sessions.id = session_id where owner = ${owner} and answers.id = ${answerId}`,
  })
  return answer
}

/** What a writer needs, besides the log, to pick an answer up. Both members are JSON. */
export function readSpec(
  sql: Sql,
  answerId: string,
): Promise<AnswerIds & { spec: string | null; context: string | null }> {
  return sql
    .selectFrom('answers')
    .leftJoin('contexts', 'contexts.session_id', 'answers.session_id')
    .select(['id as answerId', 'answers.session_id as sessionId', 'question_id as questionId'])
    .select(['job as spec', 'messages as context'])
    .where('id', '=', answerId)
    .executeTakeFirstOrThrow()
}

export function readParts(sql: Sql, positions: { answerId: string; end: number }[]): Promise<LogPart[]> {
  return sql
    .selectFrom('log_parts')
    .select(['answer_id as answerId', 'epoch', 'start_position as start', 'end_position as end', 'entries'])
    .where((row) =>
      row.or(positions.map(({ answerId, end }) => row('answer_id', '=', answerId).and('end_position', '>', end))),
    )
    .orderBy('end_position')
    .execute()
}

/** The logs of those of these answers that are the owner's and are done, from the newest back, within `mostBytes`. */
export async function readEndedLogs(
  sql: Sql,
  owner: string,
  answerIds: string[],
  mostBytes: number,
): Promise<{ answerId: string; entries: string }[]> {
  if (answerIds.length === 0) return []
  const sized = sql
    .selectFrom('answers')
    .innerJoin('sessions', 'sessions.id', 'answers.session_id')
    .select(['answers.id', fragment<number>`sum(${logBytes}) over (order by answers.id desc)`.as('bytes_so_far')])
    .where('answers.id', 'in', answerIds)
    .where('owner', '=', owner)
    .where('status', '=', 'done')
  return sql
    .selectFrom(sized.as('sized'))
    .innerJoin('log_parts', 'answer_id', 'sized.id')
    .select(['answer_id as answerId', 'entries'])
    .where('bytes_so_far', '<=', mostBytes)
    .execute()
}

export interface EndedAnswer {
  caller: Caller
  sessionId: string
  status: Answer['status']
  /** The whole log. */
  log: LogPart
  assistant: string | undefined
  model: string
  spend: Spend
  accounts: Accounts
  /** The outcomes of its tool calls. */
  audit: Statement | undefined
  /** The answer's estimated size in a later prompt. */
  tokens: number
  /** The highest number among its citations, or 0. */
  lastCitation: number
  /** When to erase the session, if it is a temporary one. */
  eraseAt: number | undefined
}

/**
 * Replaces an answer's parts with its whole log, adds up its usage, and deletes the row that is both its fence and its
 * reservation. False, with nothing changed, if another writer has the answer.
 */
export function finishAnswer(queries: Queries, ended: EndedAnswer): Promise<boolean> {
  const { caller, log, lastCitation, eraseAt } = ended
  const erasure = eraseAt === undefined ? statement`` : statement`, erase_at = ${eraseAt}`
  const { answerId } = log
  const bytes = Buffer.byteLength(log.entries)
  return queries.write({
    guards: [statement`delete from running where answer_id = ${answerId} and epoch = ${log.epoch}`],
    changes: [
      statement`update callers set stored_bytes = stored_bytes + ${bytes} where owner = ${ownerOf(caller)}`,
      statement`update sessions set bytes = bytes + ${bytes}${erasure},
        last_citation = case when last_citation < ${lastCitation} then ${lastCitation} else last_citation end
        where id = ${ended.sessionId}`,
      statement`delete from log_parts where answer_id = ${answerId}`,
      insertPart(log),
      statement`update answers set status = ${ended.status}, job = null, tokens = tokens + ${ended.tokens} where id = ${answerId}`,
      ...addUsage(caller, ended, ended.spend),
      ended.audit,
    ],
  })
}

export async function saveFeedback(
  queries: Queries,
  tenant: string,
  answerId: string,
  feedback: Answer['feedback'],
): Promise<void> {
  await queries.write({
    changes: [
      statement`update answers set feedback = ${feedback && JSON.stringify(feedback)} where id = ${answerId}`,
      feedback
        ? statement`insert into ratings (answer_id, tenant, rating, rated_at)
            values (${answerId}, ${tenant}, ${feedback.rating}, ${Date.now()})
            on conflict (answer_id) do update set rating = excluded.rating, rated_at = excluded.rated_at`
        : statement`delete from ratings where answer_id = ${answerId}`,
    ],
  })
}
