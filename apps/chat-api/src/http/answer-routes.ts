import { answerApproval } from '@millrace/engine/src/answer/approval.ts'
import { stopAnswer } from '@millrace/engine/src/answer/stop.ts'
import { refusal } from '@millrace/engine/src/refusals.ts'
import { readAnswer } from '@millrace/engine/src/sessions/sessions.ts'
import { ownerOf } from '@millrace/engine/src/store/accounts.ts'
import { saveFeedback } from '@millrace/engine/src/store/answers.ts'
import { issueTicket } from '@millrace/engine/src/store/tickets.ts'
import { approvalSchema, feedbackSchema, wellFormed } from '@millrace/protocol'
import type { ServiceEnv } from '@millrace/service'
import { Hono } from 'hono'
import type { Api } from './api.ts'
import { nativeEncoder } from './encoders.ts'
import { follow } from './follow.ts'
import { readCursor, requireAnswer } from './resume.ts'

export function answerRoutes(api: Api): Hono<ServiceEnv> {
  const { sql } = api.database
  return new Hono<ServiceEnv>()
    .get('/answers/:id', async (c) => c.json(await readAnswer(api, await requireAnswer(api, c, c.req.param('id')))))
    .get('/answers/:id/events', async (c) => {
      const answer = await requireAnswer(api, c, c.req.param('id'))
      // A new EventSource cannot send the header.
      const cursor = readCursor(c.req.header('last-event-id') || c.req.query('lastEventId'))
      if (cursor && cursor.answerId !== answer.answerId) {
        throw refusal('invalid_cursor', 'Last-Event-ID belongs to another answer.')
      }
      api.streams.admit(c.var.caller)
      return follow(api, c, answer, nativeEncoder, cursor)
    })
    .post('/answers/:id/stop', async (c) => {
      const answer = await requireAnswer(api, c, c.req.param('id'))
      await stopAnswer(api, answer.answerId)
      return c.json(await readAnswer(api, answer))
    })
    .post('/answers/:id/approvals', async (c) => {
      const { answerId } = await requireAnswer(api, c, c.req.param('id'))
      await answerApproval(api, answerId, await api.bodies.read(c.env.incoming, approvalSchema))
      return c.body(null, 204)
    })
    .post('/answers/:id/feedback', async (c) => {
      const { answerId, sessionId } = await requireAnswer(api, c, c.req.param('id'))
      const { rating, comment } = await api.bodies.read(c.env.incoming, feedbackSchema)
      await saveFeedback(sql, answerId, rating ? { rating, comment: comment && wellFormed(comment) } : undefined)
      api.notices.announce(ownerOf(c.var.caller), { type: 'session', data: { sessionId, change: 'updated' } })
      return c.body(null, 204)
    })
    .post('/answers/:id/tickets', async (c) => {
      const { answerId } = await requireAnswer(api, c, c.req.param('id'))
      return c.json(await issueTicket(sql, c.var.caller, answerId))
    })
}
