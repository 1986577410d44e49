import { once } from 'node:events'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import type { JsonPieces } from '@millrace/engine/src/sessions/export.ts'
import type { Api, ApiContext } from './api.ts'
import { JSON_FRAMING } from './streams.ts'

/** Sends JSON of any size at the client's pace. */
export async function sendJson({ streams }: Api, c: ApiContext, pieces: JsonPieces): Promise<Response> {
  const closed = new AbortController()
  streams.admit(c.var.caller)
  const stream = streams.open(c.env.outgoing, c.var.caller, { ...JSON_FRAMING, heartbeat: '' }, () => closed.abort())
  for await (const piece of pieces) {
    if (stream.blocked) await once(stream.response, 'drain', closed).catch(() => {})
    if (closed.signal.aborted) return RESPONSE_ALREADY_SENT
    stream.write(piece)
  }
  stream.end('')
  return RESPONSE_ALREADY_SENT
}
