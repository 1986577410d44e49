import { type Answer, type Question, type SessionChange, type SessionSummary, wellFormed } from '@millrace/protocol'
import { Problem } from '@millrace/service'
import type { Services } from '../answer/services.ts'
import { deserialize, type Entry } from '../log/entry.ts'
import { toAnswer } from '../log/reading.ts'
import { notFound } from '../refusals.ts'
import { shareTime } from '../share-time.ts'
import { listAnswers } from '../store/answers.ts'
import { listLinks, listQuestions } from '../store/questions.ts'
import type { Sql } from '../store/schema.ts'
import { findSession, type SessionRow, updateSession } from '../store/sessions.ts'

const QUESTIONS_AT_ONCE = 25

export function summarize(session: SessionRow): SessionSummary {
  return {
    sessionId: session.id,
    title: session.title,
    currentAnswerId: session.current_answer_id,
    createdAt: new Date(session.created_at).toISOString(),
    updatedAt: new Date(session.updated_at).toISOString(),
  }
}

export async function requireSession({ database }: Services, owner: string, sessionId: string): Promise<SessionRow> {
  const session = await findSession(database.sql, owner, 'id', sessionId)
  if (!session) throw notFound('session')
  return session
}

/** An answer as it stands. `entries` saves a read where the caller has its whole log already. */
export async function readAnswer(
  { logs }: Services,
  stored: { answerId: string; feedback: string | null; entries?: string | null },
): Promise<Answer> {
  let entries: Entry[]
  if (stored.entries) {
    entries = deserialize(stored.entries)
  } else {
    const { log, release } = await logs.open(stored.answerId)
    entries = log.entries()
    release()
  }
  if (entries.length === 0) throw notFound('answer')
  return { ...toAnswer(entries), ...(stored.feedback && { feedback: JSON.parse(stored.feedback) }) }
}

/**
 * A session's questions with their answers, oldest first. It reads a few at a time, and lets other work run between.
 * It fails, and does not end early, if the session is erased meanwhile.
 */
export async function* readQuestions(services: Services, session: SessionRow): AsyncGenerator<Question> {
  const { sql } = services.database
  let unread = session.answer_count
  for (let after: number | undefined = 0; after !== undefined; ) {
    await shareTime()
    const rows = await listQuestions(sql, session.id, after, QUESTIONS_AT_ONCE)
    if (rows.length === 0) break
    const ids = rows.map((row) => row.id)
    const answersOf = Map.groupBy(await listAnswers(sql, ids), (answer) => answer.questionId)
    for (const row of rows) {
      const answers = answersOf.get(row.id)
      if (!answers) throw notFound('session')
      unread -= answers.length
      yield {
        questionId: row.id,
        parentAnswerId: row.parent_answer_id,
        message: row.message,
        attachments: JSON.parse(row.attachments),
        createdAt: new Date(row.created_at).toISOString(),
        answers: await Promise.all(answers.map((answer) => readAnswer(services, answer))),
      }
    }
    after = rows[QUESTIONS_AT_ONCE - 1]?.ordinal
  }
  if (unread > 0) throw notFound('session')
}

/** Resolves with nothing if the session that is being read has been erased. */
export async function unlessErased<Result>(reading: Promise<Result>): Promise<Result | undefined> {
  try {
    return await reading
  } catch (error) {
    if (error instanceof Problem && error.code === 'not_found') return undefined
    throw error
  }
}

export async function changeSession(
  services: Services,
  session: SessionRow,
  { title, currentAnswerId }: SessionChange,
): Promise<SessionSummary> {
  const { database } = services
  const changed = await database.sql.transaction().execute(async (transaction) => {
    // It takes turns with the caller's questions, so that none is stored between finding a branch's end and going there.
    await database.lock(transaction, session.owner)
    const leaf = currentAnswerId === undefined ? undefined : await newestLeaf(transaction, session, currentAnswerId)
    return updateSession(transaction, session, {
      ...(title !== undefined && { title: wellFormed(title.trim()) }),
      ...(leaf !== undefined && { current_answer_id: leaf }),
    })
  })
  if (!changed) throw notFound('session')
  services.notices.announce(session.owner, { type: 'session', data: { sessionId: session.id, change: 'updated' } })
  return summarize(changed)
}

/** The newest answer on any branch that runs through the given one. */
async function newestLeaf(sql: Sql, session: SessionRow, throughId: string): Promise<string> {
  const onBranch = new Set<string | null>()
  let newest: string | undefined
  for (const { answerId, parentAnswerId } of await listLinks(sql, session.id)) {
    if (answerId !== throughId && !onBranch.has(parentAnswerId)) continue
    onBranch.add(answerId)
    newest = answerId
  }
  if (newest === undefined) throw notFound('answer in this session')
  return newest
}
