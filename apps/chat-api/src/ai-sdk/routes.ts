import { wellFormed } from '@millrace/protocol'
import type { z } from 'zod'
import { type Progress, type Reading, Thread } from '../adapters/thread.ts'
import { ThreadEncoder } from '../adapters/thread-encoder.ts'
import { follow } from '../http/follow.ts'
import { refusal } from '../http/problems.ts'
import { defineEncoder } from '../http/recipes.ts'
import { idempotencyHeader } from '../http/repeats.ts'
import { type Call, events, named, type ProblemFormat, type Route, route } from '../http/route.ts'
import { aiSdkFormat } from './frames.ts'
import { messagesJson } from './messages.ts'
import { aiSdkRequestSchema, clientCallsIn, decisionsIn, toolsIn, toThreadMessage } from './request.ts'

const ALIAS_PREFIX = 'ai-sdk:'

/** The client shows the body as the error's message. */
const problems: ProblemFormat = {
  content: { 'text/plain': { type: 'string' } },
  render: ({ status, code, message, headers }) =>
    new Response(`${message} (${code})`, {
      status,
      headers: { 'Content-Type': 'text/plain; charset=utf-8', 'X-Content-Type-Options': 'nosniff', ...headers },
    }),
}

const uiMessages = defineEncoder('ai-sdk', (progress: Progress) => new ThreadEncoder(aiSdkFormat, progress))

const uiMessageStream = { reply: events('The UI message stream of the Vercel AI SDK'), problems }

export const aiSdkRoutes: Route[] = [
  route(
    'POST /v1/ai-sdk/chat',
    {
      operationId: 'aiSdkChat',
      summary: 'Ask, or reply to a call, from the Vercel AI SDK',
      header: idempotencyHeader,
      body: named('AiSdkRequest', aiSdkRequestSchema),
      ...uiMessageStream,
    },
    async (call) => {
      call.streams.admit(call.caller)
      return reply(call, await askOrReply(call))
    },
  ),
  route(
    'GET /v1/ai-sdk/chat/{chatId}/stream',
    {
      operationId: 'aiSdkResume',
      summary: "Replay and follow a chat's last answer, running or ended",
      empty: 'The chat has no answer',
      ...uiMessageStream,
    },
    async (call) => {
      const thread = await Thread.open(call, aliasIn(call))
      // The client does not say how much it has, and would take a 204 to mean that it has all.
      const answer = await thread.findCurrent()
      if (!answer) return call.c.body(null, 204)
      call.streams.admit(call.caller)
      return reply(call, answer)
    },
  ),
  route(
    'GET /v1/ai-sdk/chat/{chatId}/messages',
    {
      operationId: 'aiSdkMessages',
      summary: "Read a chat's current branch",
      reply: { 'application/json': { type: 'array', items: { type: 'object' }, description: 'UI messages' } },
      problems,
    },
    (call) => {
      call.streams.admit(call.caller)
      return call.streams.sendJson(call.c, call.caller, messagesJson(call, aliasIn(call)))
    },
  ),
]

function aliasIn(call: Call): string {
  return ALIAS_PREFIX + wellFormed(call.param('chatId'))
}

function reply(call: Call, reading: Reading): Promise<Response> {
  return follow(call, reading, uiMessages(reading.progress ?? {}))
}

async function askOrReply(call: Call<z.infer<typeof aiSdkRequestSchema>>): Promise<Reading> {
  const request = call.body
  const messages = request.messages ?? (request.message ? [request.message] : [])
  const isRegenerate = request.trigger === 'regenerate-message'
  const named = isRegenerate || !request.messageId ? undefined : messages.find(({ id }) => id === request.messageId)
  const subject = named ?? messages.at(-1)
  const thread = await Thread.open(call, ALIAS_PREFIX + request.id)

  if (subject?.role === 'assistant' && !isRegenerate) {
    const decisions = decisionsIn(subject)
    const calls = clientCallsIn(subject)
    if (decisions.length > 0 || calls.some(({ outcome }) => outcome)) return thread.reply(decisions, calls)
    throw refusal('invalid_request', "messages: the last one must be the user's, or hold a decision or a tool's output")
  }
  return thread.ask({
    ...request,
    tools: toolsIn(request),
    responseFormat: request.responseFormat ?? undefined,
    messages: [{ role: 'system', parts: [{ text: request.system ?? '' }] }, ...messages.map(toThreadMessage)],
    recipe: uiMessages({}),
    calls: messages.flatMap(clientCallsIn),
    isWhole: Boolean(request.messages),
    // An edit and a regenerate reuse the id of their message, and mean to ask again.
    retryKey: isRegenerate || named ? undefined : (subject?.id ?? undefined),
  })
}
