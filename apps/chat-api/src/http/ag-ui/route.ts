import { refusal } from '@millrace/engine/src/refusals.ts'
import type { Problem, ServiceEnv } from '@millrace/service'
import { Hono } from 'hono'
import type { Api, ApiContext } from '../api.ts'
import { follow } from '../follow.ts'
import { type Reading, takeDecisions } from '../foreign/decisions.ts'
import { Thread } from '../foreign/thread.ts'
import { ThreadEncoder } from '../foreign/thread-encoder.ts'
import { agUiRequestSchema, decisionsIn, type RunInput, threadMessages } from './request.ts'
import { createAgUiWording } from './wording.ts'

export function agUiRoute(api: Api): Hono<ServiceEnv> {
  return new Hono<ServiceEnv>().post('/ag-ui', async (c) => {
    const input = await api.bodies.read(c.env.incoming, agUiRequestSchema)
    api.streams.admit(c.var.caller)
    const reading = await askOrDecide(api, c, input)
    return follow(api, c, reading, new ThreadEncoder(createAgUiWording(input, reading), reading))
  })
}

async function askOrDecide(api: Api, c: ApiContext, input: RunInput): Promise<Reading> {
  const thread = await Thread.open(api, c, `ag-ui:${input.threadId}`)
  const messages = threadMessages(input)
  const decisions = decisionsIn(input)
  const last = messages.at(-1)
  // The client lets nobody ask on until each interrupt is addressed, so a question may come with cancellations.
  const asksOn = last?.role === 'user' && !thread.find(last)
  if (decisions.length > 0 && !asksOn) return takeDecisions(api, c, thread, decisions)
  if (decisions.some(({ approve }) => approve)) {
    throw refusal('invalid_request', 'resume: send an approval in a run of its own, and the new question after it')
  }
  return thread.ask({ ...input.forwardedProps, messages, retryKey: input.runId })
}

export function agUiProblem({ status, code, message, headers }: Problem): Response {
  return Response.json({ type: 'RUN_ERROR', message, code }, { status, headers })
}
