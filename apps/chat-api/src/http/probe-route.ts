import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import type { ServiceEnv } from '@millrace/service'
import { Hono } from 'hono'
import { z } from 'zod'
import type { Api } from './api.ts'
import { validate } from './body.ts'
import { nativeEncoder } from './encoders.ts'

const MOST_SECONDS = 300
const LONGEST_ECHO = 200
const TICK_MS = 250

export const probeQuerySchema = z.object({
  test: z
    .enum(['pace', 'idle', 'cut'])
    .default('pace')
    .describe('`pace` sends four events a second, `idle` only heartbeats, and `cut` aborts the reply'),
  seconds: z.coerce.number().positive().max(MOST_SECONDS).optional().describe('How long the stream lasts'),
})

export const probeDataSchema = z.object({
  elapsedMs: z.int(),
  lastEventId: z.string().nullable(),
  heartbeatSeconds: z.number(),
})

/**
 * A stream with known behaviour, for `millrace doctor`. It has the headers, heartbeats, limits and abort of a real
 * one, and touches neither a model nor the store.
 */
export function probeRoute({ streams, limits: { heartbeatSeconds } }: Api): Hono<ServiceEnv> {
  const usualSeconds = { pace: 3, cut: 0.5, idle: Math.min(heartbeatSeconds + 2, MOST_SECONDS) }

  return new Hono<ServiceEnv>().get('/probe', (c) => {
    const query = validate(probeQuerySchema, c.req.query())
    const { test, seconds = usualSeconds[query.test] } = query
    const lastEventId = c.req.header('last-event-id')?.slice(0, LONGEST_ECHO) ?? null
    const startedAt = performance.now()
    function encode(name: 'tick' | 'done'): string {
      const data = { elapsedMs: Math.round(performance.now() - startedAt), lastEventId, heartbeatSeconds }
      return `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`
    }

    streams.admit(c.var.caller)
    const stream = streams.open(c.env.outgoing, c.var.caller, nativeEncoder, () => {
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
    return RESPONSE_ALREADY_SENT
  })
}
