import type { Export } from '@millrace/protocol'
import type { StoredAnswer } from '../store/answers.ts'
import { readFile } from '../store/files.ts'
import { listSessions, type SessionRow } from '../store/sessions.ts'
import { summarize } from './listing.ts'
import { eachTurn, type ReadAccess, type Turn, toAnswer, unlessErased } from './turns.ts'

/** JSON in pieces, so that a history of any size is sent in little memory. */
export type JsonPieces = AsyncGenerator<string>

type QuestionOpener = (question: Turn['question']) => Iterable<string> | JsonPieces

const SESSIONS_AT_ONCE = 100

export async function* answerJson({ owner, logs, memory }: Omit<ReadAccess, 'sql'>, answer: StoredAnswer): JsonPieces {
  const release = await memory.take(owner, answer.bytes)
  try {
    yield JSON.stringify(toAnswer(await logs.read(answer.answerId), answer.feedback))
  } finally {
    release()
  }
}

export async function* sessionJson(access: ReadAccess, session: SessionRow): JsonPieces {
  yield openList(summarize(session), 'questions')
  yield* questionsJson(eachTurn(access, session), (question) => [openList(question, 'answers')])
}

/** All that a caller owns. */
export async function* exportJson(
  access: ReadAccess,
  head: Omit<Export, 'sessions'>,
  sessions = eachSession(access),
): JsonPieces {
  yield openList(head, 'sessions')
  let separator = ''
  for await (const session of sessions) {
    const questions = questionsJson(eachTurn(access, session), (question) => openWithFiles(access, question))
    try {
      // Read before any of the session is sent, so that one which was erased since its listing is left out.
      const first = await unlessErased(questions.next())
      if (!first) continue
      const summary = { ...summarize(session), ...(session.held_for && { erased: true }) }
      yield separator + openList(summary, 'questions') + first.value
      yield* questions
      separator = ','
    } finally {
      await questions.return(undefined)
    }
  }
  yield ']}'
}

/** Oldest first: a session that is asked in meanwhile moves ahead of the reading, so none is missed. */
async function* eachSession({ sql, owner }: ReadAccess): AsyncIterable<SessionRow> {
  const seen = new Set<string>()
  for (const visibility of ['listed', 'unlisted'] as const) {
    let page: SessionRow[] = []
    do {
      page = await listSessions(sql, owner, { visibility, order: 'asc', after: page.at(-1), limit: SESSIONS_AT_ONCE })
      yield* page.filter((session) => !seen.has(session.id))
      for (const session of page) seen.add(session.id)
    } while (page.length === SESSIONS_AT_ONCE)
  }
}

/** The items of a session's `questions`, and the end of the session. `open` writes a question up to its first answer. */
async function* questionsJson(turns: AsyncIterable<Turn>, open: QuestionOpener): JsonPieces {
  let lastId: string | undefined
  for await (const { question, answer } of turns) {
    if (lastId) yield question.questionId === lastId ? ',' : ']},'
    if (question.questionId !== lastId) yield* open(question)
    yield JSON.stringify(answer)
    lastId = question.questionId
  }
  yield ']}]}'
}

async function* openWithFiles({ sql }: ReadAccess, { attachments, ...question }: Turn['question']): JsonPieces {
  yield openList(question, 'attachments')
  for (const [index, file] of attachments.entries()) {
    yield `${index > 0 ? ',' : ''}${JSON.stringify(file).slice(0, -1)},"data":"`
    for await (const piece of readFile(sql, question.questionId, index, file.size)) yield piece.toString('base64')
    yield '"}'
  }
  yield '],"answers":['
}

/** The start of an object whose last member is a list. */
function openList(members: object, name: string): string {
  return `${JSON.stringify(members).slice(0, -1)},"${name}":[`
}
