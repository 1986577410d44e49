import { refusal } from '@millrace/engine/src/refusals.ts'
import { ownerOf } from '@millrace/engine/src/store/accounts.ts'
import { findRunningInSession } from '@millrace/engine/src/store/running.ts'
import { findSession } from '@millrace/engine/src/store/sessions.ts'
import { wellFormed } from '@millrace/protocol'
import type { Problem, ServiceEnv } from '@millrace/service'
import { Hono } from 'hono'
import type { z } from 'zod'
import type { Api, ApiContext } from '../api.ts'
import { follow } from '../follow.ts'
import { type Reading, takeDecisions } from '../foreign/decisions.ts'
import { Thread } from '../foreign/thread.ts'
import { ThreadEncoder } from '../foreign/thread-encoder.ts'
import { requireAnswer } from '../resume.ts'
import { aiSdkRequestSchema, decisionsIn, toThreadMessage } from './request.ts'
import { aiSdkWording } from './wording.ts'

const ALIAS_PREFIX = 'ai-sdk:'

export function aiSdkRoutes(api: Api): Hono<ServiceEnv> {
  const { sql } = api.database
  const reply = (c: ApiContext, reading: Reading): Promise<Response> =>
    follow(api, c, reading, new ThreadEncoder(aiSdkWording, reading))

  return new Hono<ServiceEnv>()
    .post('/ai-sdk/chat', async (c) => {
      const request = await api.bodies.read(c.env.incoming, aiSdkRequestSchema)
      api.streams.admit(c.var.caller)
      return reply(c, await askOrDecide(api, c, request))
    })
    .get('/ai-sdk/chat/:chatId/stream', async (c) => {
      const alias = ALIAS_PREFIX + wellFormed(c.req.param('chatId'))
      const session = await findSession(sql, ownerOf(c.var.caller), 'alias', alias)
      const answerId = session && (await findRunningInSession(sql, session.id))
      if (!answerId) return c.body(null, 204)
      api.streams.admit(c.var.caller)
      return reply(c, await requireAnswer(api, c, answerId))
    })
}

async function askOrDecide(api: Api, c: ApiContext, request: z.infer<typeof aiSdkRequestSchema>): Promise<Reading> {
  const messages = request.messages ?? (request.message ? [request.message] : [])
  const isRegenerate = request.trigger === 'regenerate-message'
  const named = isRegenerate || !request.messageId ? undefined : messages.find(({ id }) => id === request.messageId)
  const subject = named ?? messages.at(-1)
  const thread = await Thread.open(api, c, ALIAS_PREFIX + request.id)

  if (subject?.role === 'assistant' && !isRegenerate) {
    const decisions = decisionsIn(subject)
    if (decisions.length > 0) return takeDecisions(api, c, thread, decisions)
    throw refusal('invalid_request', "messages: the last one must be the user's, or hold a decision on an approval")
  }
  return thread.ask({
    ...request,
    messages: [{ role: 'system', parts: [{ text: request.system ?? '' }] }, ...messages.map(toThreadMessage)],
    // An edit and a regenerate reuse the id of their message, and mean to ask again.
    retryKey: isRegenerate || named ? undefined : (subject?.id ?? undefined),
  })
}

/** The client shows the body as the error's message. */
export function aiSdkProblem({ status, code, message, headers }: Problem): Response {
  return new Response(`${message} (${code})`, {
    status,
    headers: { 'Content-Type': 'text/plain; charset=utf-8', 'X-Content-Type-Options': 'nosniff', ...headers },
  })
}
