import { foldForSearch, type SessionPage, type SessionQuery, type SessionSummary } from '@millrace/protocol'
import { ChatError } from '../errors.ts'
import { listSessions, type SessionKey, type SessionRow } from '../store/sessions.ts'
import { snippetOf } from './snippet.ts'
import { eachTurn, type ReadAccess, unlessErased } from './turns.ts'

/** A search that has read for this long replies with what it has, and a cursor to go on from. */
const SEARCH_MS = 2000

export function summarize(session: SessionRow): SessionSummary {
  return {
    sessionId: session.id,
    title: session.title,
    currentAnswerId: session.current_answer_id,
    ...(session.assistant && { assistant: session.assistant }),
    ...(session.model && { model: session.model }),
    createdAt: new Date(session.created_at).toISOString(),
    updatedAt: new Date(session.updated_at).toISOString(),
  }
}

export async function pageSessions(access: ReadAccess, query: SessionQuery): Promise<SessionPage> {
  const { limit, cursor, q = '' } = query
  const visibility = query.unlisted ? 'unlisted' : 'listed'
  const words = foldForSearch(q).match(/\S+/g) ?? []
  const deadline = performance.now() + SEARCH_MS
  const sessions: SessionPage['sessions'] = []
  let after = cursor ? parseSessionCursor(cursor) : undefined
  for (;;) {
    const rows = await listSessions(access.sql, access.owner, { visibility, order: 'desc', after, limit: limit + 1 })
    for (const row of rows) {
      if (after && (sessions.length === limit || performance.now() > deadline)) {
        return { sessions, nextCursor: `${after.updated_at}.${after.id}` }
      }
      const match = words.length === 0 ? {} : await unlessErased(matchAll(access, row, words))
      if (match) sessions.push({ ...summarize(row), ...match })
      after = row
    }
    if (rows.length <= limit) return { sessions }
  }
}

function parseSessionCursor(cursor: string): SessionKey {
  const { time, id } = parsePageCursor(cursor)
  return { updated_at: time, id }
}

/** The place in a list that is ordered by time and id. */
export function parsePageCursor(cursor: string): { time: number; id: string } {
  const [, time, id] = /^(\d{1,15})\.(\w{1,64})$/.exec(cursor) ?? []
  if (id === undefined) throw new ChatError('invalid_cursor', 'cursor is not the nextCursor of a page.')
  return { time: Number(time), id }
}

/** Undefined unless the session has all the words. They match inside words too, which finds text in scripts without spaces. */
async function matchAll(
  access: ReadAccess,
  session: SessionRow,
  words: string[],
): Promise<{ snippet?: string } | undefined> {
  const title = foldForSearch(session.title)
  let missing = words.filter((word) => !title.includes(word))
  if (missing.length === 0) return {}
  let first: Parameters<typeof snippetOf> | undefined
  for await (const { question, answer } of eachTurn(access, session)) {
    for (const [text, isMarkdown] of [
      [question.message, false],
      [answer.text, true],
    ] as const) {
      const folded = foldForSearch(text)
      const found = missing.find((word) => folded.includes(word))
      if (found === undefined) continue
      first ??= [text, found, isMarkdown]
      missing = missing.filter((word) => !folded.includes(word))
      if (missing.length === 0) return { snippet: await snippetOf(...first) }
    }
  }
  return undefined
}
