import { type Cursor, parseCursor } from '@millrace/engine'
import {
  answerSchema,
  approvalSchema,
  askSchema,
  feedbackSchema,
  ticketSchema,
  toolResultSchema,
} from '@millrace/protocol'
import { parseAccept } from 'hono/utils/accept'
import { z } from 'zod'
import { follow } from '../http/follow.ts'
import { refusal } from '../http/problems.ts'
import { replyToStore } from '../http/recipes.ts'
import { hashRequest, idempotencyHeader, readIdempotencyKey } from '../http/repeats.ts'
import { type Call, events, json, type Operation, type Route, route } from '../http/route.ts'
import { nativeEvents, nativeJson } from './encoders.ts'
import { answerEventSchema } from './schemas.ts'

const resumeHeader = z.object({ 'Last-Event-ID': z.string().optional().describe('Resume after this event') })
const AT_THE_ENDING = '`Last-Event-ID` is that of the ending'

export const answerRoutes: Route[] = [
  route(
    'POST /v1/chat',
    {
      operationId: 'ask',
      summary: 'Ask a question. The reply is a stream, unless `Accept` allows only JSON',
      header: idempotencyHeader.extend(resumeHeader.shape),
      body: askSchema,
      reply: { ...events(answerEventSchema), ...json(answerSchema) },
      empty: AT_THE_ENDING,
    },
    async (call) => {
      const { c, chat, caller, body } = call
      const isStream = wantsStream(c.req.header('accept'))
      const recipe = isStream ? nativeEvents : nativeJson
      const cursor = readCursor(c.req.header('last-event-id'))
      const idempotencyKey = readIdempotencyKey(c)
      const requestHash = await hashRequest(body)
      call.streams.admit(caller)
      if (!cursor) {
        const ask = { ...body, ...call.trace, requestHash, idempotencyKey, reply: replyToStore(call, recipe) }
        return follow(call, await chat.ask(caller, ask), recipe)
      }

      const answer = await chat.findAnswer(caller, cursor.answerId)
      if (answer.requestHash !== requestHash) {
        throw refusal('resume_mismatch', 'Last-Event-ID belongs to another question. Drop the header to ask this one.')
      }
      return follow(call, answer, recipe, isStream ? cursor : undefined)
    },
  ),
  route(
    'GET /v1/answers/{id}',
    { operationId: 'getAnswer', summary: 'Read an answer as it stands', reply: json(answerSchema) },
    async ({ c, chat, streams, caller, param }) =>
      streams.sendJson(c, caller, await chat.readAnswer(caller, param('id'))),
  ),
  route(
    'GET /v1/answers/{id}/events',
    {
      operationId: 'followAnswer',
      summary: 'Follow an answer, from its start or after an event',
      access: 'ticket',
      header: resumeHeader,
      query: z.object({
        lastEventId: z.string().optional().describe('For clients that cannot send `Last-Event-ID`'),
        ticket: z.string().optional().describe('In place of the bearer token; works once'),
      }),
      reply: events(answerEventSchema),
      empty: AT_THE_ENDING,
    },
    async (call) => {
      const answer = await call.chat.findAnswer(call.caller, call.param('id'))
      const cursor = readCursor(call.c.req.header('last-event-id') || call.query.lastEventId)
      if (cursor && cursor.answerId !== answer.answerId)
        throw refusal('invalid_cursor', 'Last-Event-ID belongs to another answer.')
      call.streams.admit(call.caller)
      return follow(call, answer, nativeEvents, cursor)
    },
  ),
  route(
    'POST /v1/answers/{id}/stop',
    { operationId: 'stopAnswer', summary: 'Stop an answer', reply: json(answerSchema) },
    async ({ c, chat, streams, caller, param }) => {
      await chat.stop(caller, param('id'))
      return streams.sendJson(c, caller, await chat.readAnswer(caller, param('id')))
    },
  ),
  postToAnswer(
    'approvals',
    {
      operationId: 'decideCall',
      summary: 'Approve or deny a tool call',
      body: approvalSchema,
      empty: 'The decision is stored',
    },
    ({ chat, caller, body }, answerId) => chat.decide(caller, answerId, body),
  ),
  postToAnswer(
    'tool-results',
    {
      operationId: 'giveToolResult',
      summary: 'Give the result of a call that the client ran',
      body: toolResultSchema,
      empty: 'The result is stored',
    },
    ({ chat, caller, body }, answerId) => chat.giveResult(caller, answerId, body),
  ),
  postToAnswer(
    'feedback',
    { operationId: 'rateAnswer', summary: 'Rate an answer', body: feedbackSchema, empty: 'The feedback is stored' },
    ({ chat, caller, body }, answerId) => chat.sessions.rate(caller, answerId, body),
  ),
  route(
    'POST /v1/answers/{id}/tickets',
    {
      operationId: 'createTicket',
      summary: 'Get a ticket with which `EventSource` can follow an answer',
      reply: json(ticketSchema),
    },
    async ({ c, chat, caller, param }) => c.json(await chat.issueTicket(caller, param('id'))),
  ),
]

/** A route that stores its body with an answer, and replies with 204. */
function postToAnswer<Body>(
  name: string,
  operation: Operation<Body, undefined>,
  store: (call: Call<Body>, answerId: string) => Promise<void>,
): Route {
  return route(`POST /v1/answers/{id}/${name}`, operation, async (call) => {
    await store(call, call.param('id'))
    return call.c.body(null, 204)
  })
}

function readCursor(lastEventId: string | undefined): Cursor | undefined {
  if (!lastEventId) return undefined
  const cursor = parseCursor(lastEventId)
  if (!cursor) throw refusal('invalid_cursor', 'Last-Event-ID is not the id of an event.')
  return cursor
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
