import { refusal } from '@millrace/engine/src/refusals.ts'
import { askSchema } from '@millrace/protocol'
import type { ServiceEnv } from '@millrace/service'
import { Hono } from 'hono'
import { parseAccept } from 'hono/utils/accept'
import { type Api, askerOf } from './api.ts'
import { createJsonEncoder, nativeEncoder } from './encoders.ts'
import { follow } from './follow.ts'
import { hashRequest, readIdempotencyKey } from './repeats.ts'
import { readCursor, requireAnswer } from './resume.ts'

export function chatRoute(api: Api): Hono<ServiceEnv> {
  return new Hono<ServiceEnv>().post('/chat', async (c) => {
    const isStream = wantsStream(c.req.header('accept'))
    const encoder = isStream ? nativeEncoder : createJsonEncoder()
    const cursor = readCursor(c.req.header('last-event-id'))
    const idempotencyKey = readIdempotencyKey(c)
    const request = await api.bodies.read(c.env.incoming, askSchema)
    const requestHash = await hashRequest(request)
    api.streams.admit(c.var.caller)
    if (!cursor) {
      return follow(api, c, await api.desk.ask({ ...request, ...askerOf(c), requestHash, idempotencyKey }), encoder)
    }

    const answer = await requireAnswer(api, c, cursor.answerId)
    if (answer.requestHash !== requestHash) {
      throw refusal('resume_mismatch', 'Last-Event-ID belongs to another question. Drop the header to ask this one.')
    }
    return follow(api, c, answer, encoder, isStream ? cursor : undefined)
  })
}

function wantsStream(accept: string | undefined): boolean {
  if (!accept || accept === 'text/event-stream') return true
  const qualities = new Map(parseAccept(accept).map(({ type, q }) => [type.toLowerCase(), q]))
  const allows = (kind: string, subtype: string): boolean =>
    (qualities.get(`${kind}/${subtype}`) ?? qualities.get(`${kind}/*`) ?? qualities.get('*/*') ?? 0) > 0
  if (allows('text', 'event-stream')) return true
  if (allows('application', 'json')) return false
  throw refusal('not_acceptable', 'Accept must allow text/event-stream or application/json.')
}
