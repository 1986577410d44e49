import type { ServiceEnv } from '@millrace/service'
import { Hono } from 'hono'
import { type Api, askerOf } from '../api.ts'
import { follow } from '../follow.ts'
import { hashRequest, readIdempotencyKey } from '../repeats.ts'
import { createChunkEncoder, createCompletionEncoder } from './encoders.ts'
import { completionRequestSchema, toAsk } from './request.ts'

export function openAiRoute(api: Api): Hono<ServiceEnv> {
  return new Hono<ServiceEnv>().post('/chat/completions', async (c) => {
    const idempotencyKey = readIdempotencyKey(c)
    const request = await api.bodies.read(c.env.incoming, completionRequestSchema)
    const ask = toAsk(request)
    const encoder = request.stream
      ? createChunkEncoder(request.stream_options?.include_usage === true)
      : createCompletionEncoder(c.env.outgoing)
    api.streams.admit(c.var.caller)
    const asked = await api.desk.ask({ ...ask, ...askerOf(c), idempotencyKey, requestHash: await hashRequest(ask) })
    return follow(api, c, asked, encoder)
  })
}
