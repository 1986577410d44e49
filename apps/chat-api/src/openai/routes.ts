import { follow } from '../http/follow.ts'
import { replyToStore } from '../http/recipes.ts'
import { hashRequest, idempotencyHeader, readIdempotencyKey } from '../http/repeats.ts'
import { events, json, named, type Route, route } from '../http/route.ts'
import { completionRecipe } from './encoders.ts'
import { openAiProblems } from './errors.ts'
import { completionRequestSchema, toAsk } from './request.ts'

export const openAiRoutes: Route[] = [
  route(
    'POST /v1/chat/completions',
    {
      operationId: 'createChatCompletion',
      summary: 'Ask through OpenAI Chat Completions',
      header: idempotencyHeader,
      body: named('ChatCompletionRequest', completionRequestSchema),
      reply: { ...json('A `chat.completion`'), ...events('Each event is a `chat.completion.chunk`') },
      problems: openAiProblems,
    },
    async (call) => {
      const { c, chat, caller, body } = call
      const idempotencyKey = readIdempotencyKey(c)
      const ask = toAsk(body)
      const recipe = completionRecipe(body.stream === true, body.stream_options?.include_usage === true)
      const reply = replyToStore(call, recipe)
      const requestHash = await hashRequest(ask)
      call.streams.admit(caller)
      return follow(call, await chat.ask(caller, { ...ask, ...call.trace, idempotencyKey, requestHash, reply }), recipe)
    },
  ),
]
