import { randomUUID } from 'node:crypto'
import { type AnswerIds, cut } from '@millrace/protocol'
import { counted } from '@millrace/service'
import { notFound, refusal } from '../refusals.ts'
import { keepFiles } from '../store/files.ts'
import { findQuestion, insertQuestion, type Place, placeAfter } from '../store/questions.ts'
import { findRunningInSession } from '../store/running.ts'
import type { Sql } from '../store/schema.ts'
import { findSession, insertSession, type SessionRow, updateSession } from '../store/sessions.ts'
import type { FileInfo } from './attachments.ts'

export interface Placing {
  sessionId?: string | undefined
  /** A foreign client's name for the session, which is started if it is new. */
  sessionAlias?: string | undefined
  /** A foreign client's name for the question. */
  questionAlias?: string | undefined
  /** An answer of the session that the question follows, in place of the end of the current branch. */
  after?: string | undefined
  edit?: string | undefined
  regenerate?: string | undefined
}

export interface Placed extends Place {
  ids: AnswerIds
  ordinal: number
  message: string
  files: FileInfo[]
}

const START: Place = { parentAnswerId: null, turnsBefore: 0, tokensBefore: 0 }
const TITLE_LENGTH = 80

/** Ids that rise with time keep the store's indexes growing at one end. They are no secret: every route checks the owner. */
export function newId(): string {
  return Date.now().toString(16).padStart(12, '0') + randomUUID().slice(-12)
}

/** Stores a question at its place in its session, and makes the coming answer the end of the current branch. */
export async function placeQuestion(
  transaction: Sql,
  owner: string,
  asked: Placing & { questionId: string; answerId: string; message: string; files: FileInfo[]; mostAnswers: number },
): Promise<Placed> {
  const { answerId, message, files } = asked
  const earlierId = asked.regenerate ?? asked.edit
  const earlier = earlierId === undefined ? undefined : await findQuestion(transaction, owner, earlierId)
  if (earlierId !== undefined && (!earlier || earlier.sessionId !== (asked.sessionId ?? earlier.sessionId))) {
    throw notFound('question')
  }

  const session = await sessionFor(transaction, owner, earlier?.sessionId ?? asked.sessionId, asked.sessionAlias)
  const now = Date.now()
  const ordinal = (session?.answer_count ?? 0) + 1
  const head = { current_answer_id: answerId, answer_count: ordinal, updated_at: now }
  const sessionId = session?.id ?? newId()
  if (session) {
    await requireRoom(transaction, session, asked.mostAnswers)
    if (!(await updateSession(transaction, session, head))) throw notFound('session')
  } else {
    const alias = asked.sessionAlias ?? null
    const title = titleOf(message) || titleOf(files[0]?.name ?? '')
    await insertSession(transaction, { id: sessionId, owner, alias, title, created_at: now, ...head })
  }

  if (earlier && asked.regenerate !== undefined) {
    const ids = { sessionId, questionId: asked.regenerate, answerId }
    return { ...earlier, ids, ordinal, files: JSON.parse(earlier.attachments) }
  }
  const place = earlier ?? (session ? await placeAfter(transaction, asked.after ?? session.current_answer_id) : START)
  const question = {
    id: asked.questionId,
    session_id: sessionId,
    ordinal,
    alias: asked.questionAlias ?? null,
    parent_answer_id: place.parentAnswerId,
    turns_before: place.turnsBefore,
    tokens_before: place.tokensBefore,
    message,
    attachments: JSON.stringify(files),
    created_at: now,
  }
  await insertQuestion(transaction, question)
  if (files.length > 0) await keepFiles(transaction, question.id)
  return { ...place, ids: { sessionId, questionId: question.id, answerId }, ordinal, message, files }
}

async function sessionFor(sql: Sql, owner: string, id?: string, alias?: string): Promise<SessionRow | undefined> {
  if (id === undefined) return alias === undefined ? undefined : findSession(sql, owner, 'alias', alias)
  const session = await findSession(sql, owner, 'id', id)
  if (!session) throw notFound('session')
  return session
}

async function requireRoom(sql: Sql, session: SessionRow, mostAnswers: number): Promise<void> {
  const answerId = await findRunningInSession(sql, session.id)
  if (answerId) throw refusal('answer_in_progress', 'An answer in this session is still running.', { answerId })
  if (session.answer_count >= mostAnswers) {
    throw refusal('session_full', `A session holds at most ${counted(mostAnswers, 'answer')}. Start a new one.`)
  }
}

function titleOf(message: string): string {
  const line = cut(message.trimStart(), TITLE_LENGTH * 10)
    .replace(/\s+/g, ' ')
    .trimEnd()
  return line.length > TITLE_LENGTH ? `${cut(line, TITLE_LENGTH - 1).trimEnd()}…` : line
}
