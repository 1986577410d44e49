import type { Question } from '@millrace/protocol'
import type { Caller } from '@millrace/service'
import type { FileInfo } from '../answer/attachments.ts'
import type { Services } from '../answer/services.ts'
import { ownerOf } from '../store/accounts.ts'
import { readFile } from '../store/files.ts'
import { listSessions, type SessionRow } from '../store/sessions.ts'
import { readUsage } from '../store/usage.ts'
import { readQuestions, summarize, unlessErased } from './sessions.ts'

/** JSON in pieces, so that a history of any size is sent in little memory. */
export type JsonPieces = AsyncIterable<string>

const SESSIONS_AT_ONCE = 100

export function sessionJson(services: Services, session: SessionRow): JsonPieces {
  return withList(summarize(session), 'questions', readQuestions(services, session), async function* (question) {
    yield JSON.stringify(question)
  })
}

/** All that a caller owns. */
export async function* exportJson(services: Services, caller: Caller): JsonPieces {
  const owner = ownerOf(caller)
  const head = { tenant: caller.tenant, user: caller.user, usage: await readUsage(services.database.sql, owner, '') }
  yield* withList(head, 'sessions', openSessions(services, owner), ([session, questions]) =>
    withList(summarize(session), 'questions', questions, (question) => questionJson(services, question)),
  )
}

/** Reads each session's first question before any of it is sent, so that one erased since its listing is left out. */
async function* openSessions(services: Services, owner: string): AsyncIterable<[SessionRow, AsyncIterable<Question>]> {
  for await (const session of everySession(services, owner)) {
    const questions = readQuestions(services, session)
    const first = await unlessErased(questions.next())
    if (first) yield [session, prepend(first.value, questions)]
  }
}

async function* prepend<Item>(first: Item, rest: AsyncIterable<Item>): AsyncIterable<Item> {
  yield first
  yield* rest
}

/** Oldest first: a session that is asked in meanwhile moves ahead of the reading, so none is missed. */
async function* everySession({ database }: Services, owner: string): AsyncIterable<SessionRow> {
  const seen = new Set<string>()
  let page: SessionRow[] = []
  do {
    page = await listSessions(database.sql, owner, { order: 'asc', after: page.at(-1), limit: SESSIONS_AT_ONCE })
    yield* page.filter((session) => !seen.has(session.id))
    for (const session of page) seen.add(session.id)
  } while (page.length === SESSIONS_AT_ONCE)
}

function questionJson(services: Services, question: Question): JsonPieces {
  const { attachments, ...rest } = question
  return withList(rest, 'attachments', attachments.entries(), (file) => fileJson(services, question, file))
}

async function* fileJson(
  { database }: Services,
  { questionId }: Question,
  [index, file]: [number, FileInfo],
): JsonPieces {
  yield `${JSON.stringify(file).slice(0, -1)},"data":"`
  for await (const piece of readFile(database.sql, questionId, index, file.size)) yield piece.toString('base64')
  yield '"}'
}

/** An object whose last member is a list. */
async function* withList<Item>(
  head: object,
  name: string,
  items: AsyncIterable<Item> | Iterable<Item>,
  encode: (item: Item) => JsonPieces,
): JsonPieces {
  yield `${JSON.stringify(head).slice(0, -1)},"${name}":[`
  let isFirst = true
  for await (const item of items) {
    if (!isFirst) yield ','
    isFirst = false
    yield* encode(item)
  }
  yield ']}'
}
