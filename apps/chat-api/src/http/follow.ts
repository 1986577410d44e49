import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import type { Asked } from '@millrace/engine/src/answer/desk.ts'
import type { AnswerLog } from '@millrace/engine/src/log/answer-log.ts'
import { type Cursor, formatCursor } from '@millrace/engine/src/log/cursor.ts'
import { isEvent } from '@millrace/engine/src/log/entry.ts'
import { notFound, refusal } from '@millrace/engine/src/refusals.ts'
import type { Api, ApiContext } from './api.ts'
import type { Encoder } from './encoders.ts'
import type { Stream } from './streams.ts'

/** What a reader that has stopped reading can leave in memory, give or take one event. */
const LONGEST_WRITE = 32 * 1024

/** Replies with an answer, from its start or after a cursor. This is the one read path: live is replay that waits. */
export async function follow(
  api: Api,
  c: ApiContext,
  asked: Asked,
  encoder: Encoder,
  after?: Cursor,
): Promise<Response> {
  const { log, release } = await api.logs.open(asked.answerId)
  try {
    if (log.end === 0) throw notFound('answer')
    if (after) await requireCursor(api, log, after)
    // Readers that arrive together have all passed the first check by now. One whose question was just stored stays.
    if (!asked.isNew) api.streams.admit(c.var.caller)
  } catch (error) {
    release()
    throw error
  }
  if (log.state === 'ended' && after?.end === log.end) {
    release()
    return c.body(null, 204)
  }

  const seat = asked.stopOnDisconnect && log.state === 'open' ? api.audience.join(log.answerId) : undefined
  c.env.outgoing.setHeader('X-Answer-Id', log.answerId)
  let unwatch: (() => void) | undefined
  const stream = api.streams.open(c.env.outgoing, c.var.caller, encoder, ({ wasCut, response }) => {
    unwatch?.()
    release()
    seat?.leave(!wasCut && !response.writableEnded && log.state === 'open')
  })
  // The headers leave with the first write, and whoever has them may close another reader of this answer at once.
  if (seat) await seat.recorded
  if (stream.response.destroyed) return RESPONSE_ALREADY_SENT
  const pump = createPump(log, stream, encoder, after?.end ?? 0)
  unwatch = log.watch(pump)
  stream.response.on('drain', pump)
  pump()
  return RESPONSE_ALREADY_SENT
}

async function requireCursor({ logs }: Api, log: AnswerLog, cursor: Cursor): Promise<void> {
  // Another instance can read a commit, and send it, before its writer has heard that it succeeded.
  if (!log.holds(cursor)) await logs.refresh([log])
  if (!log.holds(cursor)) {
    throw refusal('invalid_cursor', 'Last-Event-ID is not a place in the stored answer. Read it from the start.')
  }
}

/** Each call sends what the log has past the reader's position, for as long as the client keeps up. */
function createPump(log: AnswerLog, stream: Stream, encoder: Encoder, from: number): () => void {
  let position = from
  let text = encoder.opening
  return () => {
    if (log.state === 'lost') return stream.cut()
    while (!stream.blocked && !stream.response.destroyed) {
      for (let span = log.after(position); span; span = log.after(position)) {
        position = span.end
        if (isEvent(span.entry)) text += encoder.encode(span.entry, formatCursor(log.answerId, span.epoch, position))
        if (text.length >= LONGEST_WRITE) break
      }
      const isCaughtUp = position === log.end
      const closing = isCaughtUp ? (log.state === 'ended' ? '' : encoder.pause?.(log)) : undefined
      if (closing !== undefined) stream.end(text + closing)
      else if (text !== '') stream.write(text)
      text = ''
      if (isCaughtUp) return
    }
  }
}
