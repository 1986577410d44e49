import { type Reading, Thread } from '../adapters/thread.ts'
import { ThreadEncoder } from '../adapters/thread-encoder.ts'
import { follow } from '../http/follow.ts'
import { refusal } from '../http/problems.ts'
import { defineEncoder } from '../http/recipes.ts'
import { idempotencyHeader } from '../http/repeats.ts'
import { type Call, events, json, named, type ProblemFormat, type Route, route } from '../http/route.ts'
import { createAgUiFormat, type RunOptions, runOptions } from './frames.ts'
import { agUiRequestSchema, clientCallsIn, decisionsIn, pageContext, type RunInput, threadMessages } from './request.ts'

const problems: ProblemFormat = {
  content: json('A `RUN_ERROR` event'),
  render: ({ status, code, message, headers }) =>
    Response.json({ type: 'RUN_ERROR', message, code }, { status, headers }),
}

const runEvents = defineEncoder(
  'ag-ui',
  (run: RunOptions, answerId) => new ThreadEncoder(createAgUiFormat(run, answerId), run.progress ?? {}),
)

export const agUiRoutes: Route[] = [
  route(
    'POST /v1/ag-ui',
    {
      operationId: 'runAgUi',
      summary: 'Ask, or go on after an interrupt or a frontend call, through AG-UI',
      header: idempotencyHeader,
      body: named('AgUiRequest', agUiRequestSchema),
      reply: events('The events of AG-UI 1.0'),
      problems,
    },
    async (call) => {
      call.streams.admit(call.caller)
      const reading = await askOrReply(call)
      return follow(call, reading, runEvents(runOptions(call.body, reading)))
    },
  ),
]

async function askOrReply(call: Call<RunInput>): Promise<Reading> {
  const input = call.body
  const thread = await Thread.open(call, `ag-ui:${input.threadId}`)
  const messages = threadMessages(input)
  const decisions = decisionsIn(input)
  const last = messages.at(-1)
  // The client allows no new question until each interrupt is resolved, so one may come with cancellations.
  const asksOn = last?.role === 'user' && !thread.find(last)
  const calls = clientCallsIn(input.messages.slice(input.messages.findLastIndex(({ role }) => role === 'user') + 1))
  const replies = decisions.length > 0 || calls.some(({ outcome }) => outcome)
  if (replies && !asksOn) return thread.reply(decisions, calls)
  if (decisions.some(({ approve }) => approve)) {
    throw refusal('invalid_request', 'resume: send an approval in a run of its own, and the new question after it')
  }
  return thread.ask({
    ...input.forwardedProps,
    context: pageContext(input),
    tools: input.tools ?? [],
    messages,
    calls: clientCallsIn(input.messages),
    isWhole: true,
    retryKey: input.runId,
    recipe: runEvents(runOptions(input)),
  })
}
