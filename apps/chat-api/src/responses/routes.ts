import { type Asked, notFound } from '@millrace/engine'
import { follow } from '../http/follow.ts'
import { refusal } from '../http/problems.ts'
import { type Recipe, replyToStore } from '../http/recipes.ts'
import { hashRequest, idempotencyHeader, readIdempotencyKey } from '../http/repeats.ts'
import { type Call, events, json, named, type Route, route } from '../http/route.ts'
import { openAiProblems as problems } from '../openai/errors.ts'
import { type Echo, echoOf } from './echo.ts'
import { responseEvents, responseObject } from './encoders.ts'
import { responseId } from './ids.ts'
import { NO_COMPACTION, readInput } from './input.ts'
import { readPrevious } from './previous.ts'
import { requireSupported, toAsk } from './request.ts'
import { type ResponseRequest, responseRequestSchema, retrievalQuerySchema } from './schema.ts'
import { readResponse, requireResponse, type StoredResponse } from './stored.ts'

const response = json('A `response`, as in the Open Responses specification')
const responseOrEvents = { ...response, ...events('Its streaming events, and then `[DONE]`') }

export const responseRoutes: Route[] = [
  route(
    'POST /v1/responses',
    {
      operationId: 'createResponse',
      summary: "Ask through OpenAI's Responses API",
      header: idempotencyHeader,
      body: named('ResponseRequest', responseRequestSchema),
      reply: responseOrEvents,
      problems,
    },
    create,
  ),
  route(
    'GET /v1/responses/{id}',
    {
      operationId: 'getResponse',
      summary: 'Read a response as it stands, or follow its events',
      query: retrievalQuerySchema,
      reply: responseOrEvents,
      problems,
    },
    async (call) => {
      const { answer, echo } = await requireResponse(call)
      const { stream, starting_after: startingAfter } = call.query
      call.streams.admit(call.caller)
      if (stream) return follow(call, answer, responseEvents({ echo, startingAfter }))
      // One that is not to be stored is kept only for its own client to get it whole: by a stream, or by polling.
      if (!echo.store && !echo.background) throw notFound('response')
      return sendResponse(call, { answer, echo })
    },
  ),
  route(
    'POST /v1/responses/{id}/cancel',
    { operationId: 'cancelResponse', summary: 'Stop a response', reply: response, problems },
    async (call) => {
      const stored = await requireResponse(call)
      await call.chat.stop(call.caller, stored.answer.answerId)
      return sendResponse(call, stored)
    },
  ),
  route(
    'DELETE /v1/responses/{id}',
    { operationId: 'deleteResponse', summary: 'Erase a response', reply: json('`{id, object, deleted}`'), problems },
    async (call) => {
      const { answer } = await requireResponse(call)
      await call.chat.sessions.erase(call.caller, answer.sessionId)
      return call.c.json({ id: responseId(answer.answerId), object: 'response.deleted', deleted: true })
    },
  ),
  route(
    'GET /v1/responses',
    { operationId: 'refuseWebSocket', summary: 'Always refused: there is no WebSocket mode', problems },
    () => {
      throw refusal('not_supported', 'WebSocket mode is not supported. Use POST /v1/responses with "stream": true.')
    },
  ),
  route(
    'POST /v1/responses/compact',
    { operationId: 'refuseCompaction', summary: 'Always refused: there is no compaction', problems },
    () => {
      throw refusal('not_supported', `/v1/responses/compact: ${NO_COMPACTION}.`)
    },
  ),
]

async function create(call: Call<ResponseRequest>): Promise<Response> {
  const { c, chat, caller, body } = call
  requireSupported(body)
  const idempotencyKey = readIdempotencyKey(c)
  const previous = body.previous_response_id ? await readPrevious(call, body.previous_response_id) : undefined
  const ask = toAsk(body, await readInput(call, previous?.messages), previous)
  const requestHash = await hashRequest(ask)
  const isPolled = body.background && !body.stream
  const recipeFor = (echo: Echo): Recipe => (body.stream ? responseEvents({ echo }) : responseObject(echo))
  const echo = JSON.stringify(echoOf(body))
  const reply = replyToStore(call, isPolled ? undefined : recipeFor(JSON.parse(echo)))
  call.streams.admit(caller)
  const answer = await chat.ask(caller, { ...ask, ...call.trace, idempotencyKey, requestHash, echo, reply })
  // The reply is made from what was stored, so that it is the same as any later read.
  const stored: Echo = JSON.parse((!answer.isNew && (await chat.findAnswer(caller, answer.answerId)).echo) || echo)
  return isPolled ? sendResponse(call, { answer, echo: stored }) : follow(call, answer, recipeFor(stored))
}

async function sendResponse(call: Call, stored: StoredResponse<Asked>): Promise<Response> {
  return call.c.json(await readResponse(call, stored), 200, { 'X-Answer-Id': stored.answer.answerId })
}
