import type { Question } from '@millrace/protocol'
import type { Caller } from '@millrace/service'
import type { FileInfo } from '../answer/attachments.ts'
import type { Services } from '../answer/services.ts'
import { ownerOf } from '../store/accounts.ts'
import { readFile } from '../store/files.ts'
import { listSessions, type SessionRow } from '../store/sessions.ts'
import { readUsage } from '../store/usage.ts'
import { readQuestions, summarize } from './sessions.ts'

/** JSON in pieces, so that a history of any size is sent in little memory. */
export type JsonPieces = AsyncIterable<string>

const SESSIONS_AT_ONCE = 100

export function sessionJson(services: Services, session: SessionRow, withFiles = false): JsonPieces {
  return withList(summarize(session), 'questions', readQuestions(services, session.id), async function* (question) {
    const { attachments, ...rest } = question
    if (!withFiles) yield JSON.stringify(question)
    else yield* withList(rest, 'attachments', attachments.entries(), (file) => fileJson(services, question, file))
  })
}

/** All that a caller owns. */
export async function* exportJson(services: Services, caller: Caller): JsonPieces {
  const owner = ownerOf(caller)
  const head = { tenant: caller.tenant, user: caller.user, usage: await readUsage(services.database.sql, owner, '') }
  yield* withList(head, 'sessions', everySession(services, owner), (session) => sessionJson(services, session, true))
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
