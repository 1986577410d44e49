import { sql as fragment } from 'kysely'
import { logBytes } from './answers.ts'
import type { Sql } from './schema.ts'

// A chain is a line of sessions, each of which goes on from the first exchange of the one that it follows.

export interface ChainLink {
  answerId: string
  follows: string | null
  /** Empty for one that is erased, and not yet purged. */
  owner: string
  bytes: number
}

/** A session and some of those before it, newest first. */
export async function outlineChain(sql: Sql, sessionId: string, limit: number): Promise<ChainLink[]> {
  const { rows } = await fragment<ChainLink>`
    with recursive chain (id, depth) as (
      select cast(${sessionId} as text), 1
      union all
      select follows, depth + 1 from chain join contexts on session_id = chain.id where depth < ${limit})
    select answers.id as "answerId", follows, coalesce(owner, '') as owner,
      coalesce(octet_length(messages), 0) + coalesce(octet_length(message), 0) + ${logBytes} as bytes
    from chain
    left join sessions on sessions.id = chain.id
    left join contexts on contexts.session_id = chain.id
    left join questions on questions.session_id = chain.id and questions.ordinal = 1
    left join answers on question_id = questions.id and answers.ordinal = 1
    order by depth`.execute(sql)
  return rows
}

export interface ExchangeRow {
  answerId: string
  questionId: string
  message: string
  attachments: string
  entries: string
  brought: string | null
  /** Only the first of a chain has it. */
  echo: string | null
}

export function readExchanges(sql: Sql, answerIds: string[]): Promise<ExchangeRow[]> {
  return sql
    .selectFrom('answers')
    .innerJoin('questions', 'questions.id', 'answers.question_id')
    .innerJoin('log_parts', 'answer_id', 'answers.id')
    .leftJoin('contexts', 'contexts.session_id', 'answers.session_id')
    .select(['answers.id as answerId', 'question_id as questionId', 'message', 'attachments', 'entries'])
    .select(['messages as brought', fragment<string | null>`case when follows is null then echo end`.as('echo')])
    .where('answers.id', 'in', answerIds)
    .execute()
}

/** Makes whatever follows one of these sessions follow the one before it, so that a chain outlives a part of itself. */
export async function bypassSessions(sql: Sql, sessionIds: string[]): Promise<void> {
  const bypass = fragment`update contexts
    set follows = coalesce((select gone.follows from contexts as gone where gone.session_id = contexts.follows), '')
    where follows in (${fragment.join(sessionIds)})`
  // Repeated, since a session's predecessor may be among those that are purged.
  while ((await bypass.execute(sql)).numAffectedRows);
}
