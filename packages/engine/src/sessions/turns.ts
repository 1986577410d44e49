import { type Answer, emptyAnswer, type Question, reduceAnswer } from '@millrace/protocol'
import { listFiles } from '../answer/attachments.ts'
import { ChatError, notFound } from '../errors.ts'
import { deserialize, type Entry, isEvent, mergeText } from '../log/entry.ts'
import type { Logs } from '../log/logs.ts'
import type { KeyedSemaphore } from '../semaphore.ts'
import type { Sql } from '../store/schema.ts'
import { outlineTurns, readTurns, type SessionRow, type TurnOutline } from '../store/sessions.ts'
import { inSmallBatches } from '../yield.ts'

/** What one caller's reading of history may use. */
export interface ReadAccess {
  owner: string
  sql: Sql
  logs: Logs
  /** Bytes of history in memory, by owner. */
  memory: KeyedSemaphore
}

export interface Turn {
  question: Omit<Question, 'answers'>
  answer: Answer
}

const OUTLINES_AT_ONCE = 200

export function toAnswer(entries: Entry[], feedback: string | null): Answer {
  if (entries.length === 0) throw notFound('answer')
  const answer = mergeText(entries).filter(isEvent).reduce(reduceAnswer, emptyAnswer())
  return feedback ? { ...answer, feedback: JSON.parse(feedback) } : answer
}

/**
 * Each answer of a session with its question, by question and then by age. It holds little at a time, however large the
 * session. It fails, and does not end early, if the session is erased meanwhile.
 */
export async function* eachTurn(access: ReadAccess, session: SessionRow): AsyncGenerator<Turn> {
  let unread = session.answer_count
  let outlines: TurnOutline[] = []
  do {
    outlines = await outlineTurns(access.sql, session.id, outlines.at(-1), OUTLINES_AT_ONCE)
    for await (const batch of inSmallBatches(outlines)) yield* readBatch(access, batch)
    unread -= outlines.length
  } while (outlines.length === OUTLINES_AT_ONCE)
  if (unread > 0) throw notFound('session')
}

async function* readBatch({ owner, sql, logs, memory }: ReadAccess, batch: TurnOutline[]): AsyncGenerator<Turn> {
  const release = await memory.take(
    owner,
    batch.reduce((sum, { bytes }) => sum + bytes, 0),
  )
  try {
    const rows = await readTurns(
      sql,
      batch.map(({ answerId }) => answerId),
    )
    for (const { answerId } of batch) {
      const row = rows.find((one) => one.answerId === answerId)
      if (!row) throw notFound('session')
      const { questionId, parentAnswerId, message, attachments, pageContext, createdAt, entries, feedback } = row
      yield {
        question: {
          questionId,
          parentAnswerId,
          message,
          attachments: listFiles(attachments),
          ...(pageContext && { context: JSON.parse(pageContext) }),
          createdAt: new Date(createdAt).toISOString(),
        },
        answer: toAnswer(entries ? deserialize(entries) : await logs.read(answerId), feedback),
      }
    }
  } finally {
    release()
  }
}

/** Resolves with nothing if the session that is being read has been erased. */
export async function unlessErased<Result>(reading: Promise<Result>): Promise<Result | undefined> {
  try {
    return await reading
  } catch (error) {
    if (error instanceof ChatError && error.code === 'not_found') return undefined
    throw error
  }
}
