import { formatResumeTerms, RESUME_HEADER } from '@millrace/service'
import { z } from 'zod'
import { type Call, events, json, named, type Route, route } from '../http/route.ts'
import { nativeEncoder } from './encoders.ts'
import { namedEvents } from './schemas.ts'

const MOST_SECONDS = 300
const LONGEST_ECHO = 200
const TICK_MS = 250

const probeQuerySchema = z.object({
  test: z
    .enum(['pace', 'idle', 'cut'])
    .default('pace')
    .describe('`pace` sends four events a second, `idle` only heartbeats, and `cut` aborts the reply'),
  seconds: z.coerce.number().positive().max(MOST_SECONDS).optional().describe('How long the stream lasts'),
})

const probeDataSchema = z.object({
  elapsedMs: z.int(),
  lastEventId: z.string().nullable(),
  heartbeatSeconds: z.number(),
})

const health = { access: 'none', reply: json(named('Health', z.object({ status: z.string() }))) } as const

export const probeRoutes: Route[] = [
  route('GET /healthz', { operationId: 'checkHealth', summary: 'Whether the process is up', ...health }, ({ c }) =>
    c.json({ status: 'ok' }),
  ),
  route(
    'GET /readyz',
    { operationId: 'checkReadiness', summary: 'Whether it takes questions', ...health },
    ({ c, chat }) => {
      const { heartbeatSeconds } = chat.settings.limits
      c.header(RESUME_HEADER, formatResumeTerms({ heartbeatSeconds, wantsLeave: false }))
      const refusal = chat.whyNotReady()
      if (refusal) throw refusal
      return c.json({ status: 'ready' })
    },
  ),
  route(
    'GET /v1/probe',
    {
      operationId: 'probe',
      summary: 'Get a stream with known behaviour, to test the network that it passes through',
      header: z.object({ 'Last-Event-ID': z.string().optional().describe('Given back in each event') }),
      query: probeQuerySchema,
      reply: events(named('ProbeEvent', z.union(namedEvents({ tick: probeDataSchema, done: probeDataSchema })))),
    },
    sendProbe,
  ),
]

/**
 * A stream with known behaviour, for `millrace doctor`. It has the headers, heartbeats, limits and abort of a real
 * one, and touches neither a model nor the store.
 */
function sendProbe({
  c,
  chat,
  streams,
  caller,
  query,
}: Call<unknown, z.infer<typeof probeQuerySchema>>): Response | Promise<Response> {
  const { heartbeatSeconds } = chat.settings.limits
  const usualSeconds = { pace: 3, cut: 0.5, idle: Math.min(heartbeatSeconds + 2, MOST_SECONDS) }
  const { test, seconds = usualSeconds[query.test] } = query
  const lastEventId = c.req.header('last-event-id')?.slice(0, LONGEST_ECHO) ?? null
  const startedAt = performance.now()
  function encode(name: 'tick' | 'done'): string {
    const data = { elapsedMs: Math.round(performance.now() - startedAt), lastEventId, heartbeatSeconds }
    return `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`
  }

  streams.admit(caller)
  const stream = streams.open(c, caller, nativeEncoder, () => {
    clearInterval(ticks)
    clearTimeout(ending)
  })
  const tick = (): void => void (stream.blocked || stream.write(encode('tick')))
  const ticks = test === 'pace' ? setInterval(tick, TICK_MS) : undefined
  const ending = setTimeout(
    () => (test === 'cut' || stream.blocked ? stream.cut() : stream.end(encode('done'))),
    seconds * 1000,
  )
  tick()
  return stream.response
}
