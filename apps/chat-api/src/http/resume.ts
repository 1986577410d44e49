import type { Asked } from '@millrace/engine/src/answer/desk.ts'
import type { Job } from '@millrace/engine/src/answer/job.ts'
import { type Cursor, parseCursor } from '@millrace/engine/src/log/cursor.ts'
import { notFound, refusal } from '@millrace/engine/src/refusals.ts'
import { ownerOf } from '@millrace/engine/src/store/accounts.ts'
import { findAnswer, type StoredAnswer } from '@millrace/engine/src/store/answers.ts'
import type { Api, ApiContext } from './api.ts'

export function readCursor(lastEventId: string | undefined): Cursor | undefined {
  if (!lastEventId) return undefined
  const cursor = parseCursor(lastEventId)
  if (!cursor) throw refusal('invalid_cursor', 'Last-Event-ID is not the id of an event.')
  return cursor
}

/** One of the caller's own answers. */
export async function requireAnswer(api: Api, c: ApiContext, answerId: string): Promise<StoredAnswer & Asked> {
  const answer = await findAnswer(api.database.sql, ownerOf(c.var.caller), answerId)
  if (!answer) throw notFound('answer')
  const job: Job | null = JSON.parse(answer.job ?? 'null')
  return { ...answer, stopOnDisconnect: job?.stopOnDisconnect === true }
}
