import type { Ask } from '@millrace/engine/src/answer/admission.ts'
import type { Desk } from '@millrace/engine/src/answer/desk.ts'
import type { Services } from '@millrace/engine/src/answer/services.ts'
import type { Audience } from '@millrace/engine/src/answer/stop.ts'
import type { ServiceEnv } from '@millrace/service'
import type { Context } from 'hono'
import type { BodyReader } from './body.ts'
import type { Streams } from './streams.ts'

/** What routes work with. */
export interface Api extends Services {
  desk: Desk
  audience: Audience
  streams: Streams
  bodies: BodyReader
}

export type ApiContext = Context<ServiceEnv>

/** Who asks, and in which request. */
export function askerOf({
  var: { caller, requestId, span },
}: ApiContext): Pick<Ask, 'caller' | 'requestId' | 'traceparent'> {
  return { caller, requestId, traceparent: span?.traceparent }
}
