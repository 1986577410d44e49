import type { AnswerIds } from '@millrace/protocol'
import type { LogPart, Queries } from './database.ts'
import type { Schema } from './schema.ts'
import { type FirstRows, type Statement, statement, type Write } from './statement.ts'
import type { Accounts, Amount } from './usage.ts'

// All that storing a question reads, and all that it writes. Each takes one round trip.

/** How a question names its place. */
export interface Placing {
  sessionId?: string | undefined
  /** The client's own name for the session, which is started if it is new. */
  sessionAlias?: string | undefined
  /** The question that is edited or answered again. */
  earlierId?: string | undefined
  /** The answer that the question follows, in place of the end of the current branch. */
  parentAnswerId?: string | null | undefined
}

/** Where in a session a question stands. */
export interface Place {
  parentAnswerId: string | null
  turnsBefore: number
  tokensBefore: number
}

export interface SessionState {
  id: string
  currentAnswerId: string
  answerCount: number
  lastCitation: number
  runningAnswerId: string | null
  visibility: Schema['sessions']['visibility']
  assistant: string | null
  model: string | null
}

export type CallerState = Omit<Schema['callers'], 'owner'>

type AdmissionReads = {
  caller: Statement<CallerState>
  running: Statement<{ count: number }>
  keyed: Statement<{ answerId: string; requestHash: string; createdAt: number; owner: string }> | undefined
  session: Statement<SessionState> | undefined
  earlier:
    | Statement<Place & { sessionId: string; message: string; attachments: string; pageContext: string | null }>
    | undefined
  parent: Statement<Place> | undefined
  context: Statement<{ messages: string; follows: string | null }> | undefined
}

export type AdmissionFacts = FirstRows<AdmissionReads>

/** The id of the caller's session that a question names, if it names one. */
function selectSessionId(owner: string, { sessionId, sessionAlias, earlierId }: Placing): Statement | undefined {
  const owned = statement`select id from sessions where owner = ${owner} and visibility != 'temporary'`
  if (earlierId !== undefined)
    return statement`${owned} and id = (select session_id from questions where id = ${earlierId})`
  if (sessionId !== undefined) return statement`${owned} and id = ${sessionId}`
  return sessionAlias === undefined ? undefined : statement`${owned} and alias = ${sessionAlias}`
}

/** The id of the answer that runs in the question's session. */
export function selectRunningId(owner: string, placing: Placing): Statement {
  const sessionId = selectSessionId(owner, placing)
  return sessionId ? statement`select answer_id from running where session_id = (${sessionId})` : statement`null`
}

export function selectFacts(
  owner: string,
  placing: Placing,
  { requestKey, needsContext }: { requestKey: string | undefined; needsContext: boolean },
): AdmissionReads {
  const { earlierId, parentAnswerId } = placing
  const sessionId = selectSessionId(owner, placing)
  return {
    caller: statement`select version, window_end, questions, stored_bytes from callers where owner = ${owner}`,
    running: statement`select count(*) as count from running where owner = ${owner}`,
    keyed:
      requestKey === undefined
        ? undefined
        : statement`select answers.id as "answerId", request_hash as "requestHash", answers.created_at as "createdAt", owner
            from answers join sessions on sessions.id = session_id where request_key = ${requestKey}`,
    session:
      sessionId &&
      statement`select id, visibility, current_answer_id as "currentAnswerId", answer_count as "answerCount", answer_id as "runningAnswerId",
        last_citation as "lastCitation", assistant, model from sessions left join running on session_id = id where id = (${sessionId})`,
    earlier:
      earlierId === undefined
        ? undefined
        : statement`select session_id as "sessionId", message, attachments, page_context as "pageContext", parent_answer_id as "parentAnswerId",
            turns_before as "turnsBefore", tokens_before as "tokensBefore" from questions where id = ${earlierId}`,
    parent:
      sessionId &&
      statement`select answers.id as "parentAnswerId", turns_before + 1 as "turnsBefore", tokens_before + tokens as "tokensBefore"
        from sessions join answers on answers.id = coalesce(${parentAnswerId}, current_answer_id) and answers.session_id = sessions.id
        join questions on questions.id = question_id where sessions.id = (${sessionId})`,
    context:
      sessionId && needsContext
        ? statement`select messages, follows from contexts where session_id = (${sessionId})`
        : undefined,
  }
}

export interface NewAnswer {
  ids: AnswerIds
  accounts: Accounts
  instanceId: string
  /** The caller's row as it is to be. The write fails if another question was stored since it was read. */
  caller: CallerState
  /** The session as it was read, or what a new one starts with. */
  session: SessionState | Pick<Schema['sessions'], 'alias' | 'title' | 'visibility'>
  /** These two stay with the session, for its next question. */
  assistant: string | undefined
  model: string
  /** JSON: the conversation that a client brings to a new session. */
  context: string | undefined
  /** The session that this conversation goes on from. */
  follows: string | undefined
  /** Absent where a stored question is answered again. */
  question:
    | (Place & { alias: string | undefined; message: string; attachments: string; pageContext: string | null })
    | undefined
  requestKey: string | undefined
  requestHash: string
  spec: string
  echo: string | undefined
  tokens: number
  bytes: number
  firstPart: LogPart
  reserved: Amount
  /** Records this instance as a reader, for an answer that stops when its last reader leaves. */
  hasReader: boolean
}

/** Stores a question with its running answer, and makes that the end of the session's current branch. */
export function insertAnswer(answer: NewAnswer): Required<Write> {
  const { ids, accounts, instanceId, caller, session, question, context, bytes, firstPart, reserved } = answer
  const { sessionId, questionId, answerId } = ids
  const owner = accounts.caller
  const ordinal = 'id' in session ? session.answerCount + 1 : 1
  const now = Date.now()
  return {
    guards: [
      statement`insert into callers (owner, version, window_end, questions, stored_bytes)
        values (${owner}, ${caller.version}, ${caller.window_end}, ${caller.questions}, ${bytes})
        on conflict (owner) do update set version = excluded.version, window_end = excluded.window_end,
          questions = excluded.questions, stored_bytes = callers.stored_bytes + excluded.stored_bytes
        where callers.version = excluded.version - 1`,
      'id' in session
        ? statement`update sessions set current_answer_id = ${answerId}, answer_count = ${ordinal}, updated_at = ${now},
            bytes = bytes + ${bytes}, assistant = ${answer.assistant}, model = ${answer.model}
            where id = ${sessionId} and owner = ${owner} and current_answer_id = ${session.currentAnswerId}`
        : statement`insert into sessions (id, owner, alias, title, visibility, current_answer_id, answer_count, created_at, updated_at, bytes, assistant, model)
            values (${sessionId}, ${owner}, ${session.alias}, ${session.title}, ${session.visibility}, ${answerId}, 1, ${now}, ${now}, ${bytes},
              ${answer.assistant}, ${answer.model})`,
    ],
    changes: [
      context === undefined
        ? undefined
        : statement`insert into contexts (session_id, follows, messages) values (${sessionId}, ${answer.follows}, ${context})`,
      question &&
        statement`insert into questions (id, session_id, ordinal, alias, parent_answer_id, turns_before, tokens_before, attachments, created_at, message, page_context)
          values (${questionId}, ${sessionId}, ${ordinal}, ${question.alias}, ${question.parentAnswerId}, ${question.turnsBefore},
            ${question.tokensBefore}, ${question.attachments}, ${now}, ${question.message}, ${question.pageContext})`,
      question && question.attachments !== '[]'
        ? statement`delete from loose_files where question_id = ${questionId}`
        : undefined,
      statement`insert into answers (id, session_id, question_id, ordinal, status, request_key, request_hash, tokens, created_at, echo, job)
        values (${answerId}, ${sessionId}, ${questionId}, ${ordinal}, 'running', ${answer.requestKey}, ${answer.requestHash},
          ${answer.tokens}, ${now}, ${answer.echo}, ${answer.spec})`,
      statement`insert into running (answer_id, session_id, owner, tenant_account, site_account, group_accounts, instance_id, epoch, end_position, reserved_tokens, reserved_cost)
        values (${answerId}, ${sessionId}, ${owner}, ${accounts.tenant}, ${accounts.site}, ${accounts.groups.join('')}, ${instanceId}, 0, ${firstPart.end},
          ${reserved.tokens}, ${reserved.cost})`,
      insertPart(firstPart),
      answer.hasReader
        ? statement`insert into readers (answer_id, instance_id) values (${answerId}, ${instanceId})`
        : undefined,
    ],
  }
}

export function insertPart({ answerId, epoch, start, end, entries }: LogPart): Statement {
  return statement`insert into log_parts (answer_id, epoch, start_position, end_position, entries)
    values (${answerId}, ${epoch}, ${start}, ${end}, ${entries})`
}

/** Lets another question use the key of an answer that is past its day, or erased. */
export async function releaseRequestKey(queries: Queries, answerId: string): Promise<void> {
  await queries.write({ changes: [statement`update answers set request_key = null where id = ${answerId}`] })
}

/** Counts what a caller has stored afresh, which takes in what they have erased. */
export async function recountStoredBytes({ sql }: Queries, owner: string): Promise<number> {
  const total = sql
    .selectFrom('sessions')
    .select(({ fn, lit }) => fn.coalesce(fn.sum<number>('bytes'), lit(0)).as('bytes'))
    .where('owner', '=', owner)
  const update = sql.updateTable('callers').set({ stored_bytes: total }).where('owner', '=', owner)
  return (await update.returning('stored_bytes').executeTakeFirst())?.stored_bytes ?? 0
}
