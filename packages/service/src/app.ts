import { randomUUID } from 'node:crypto'
import type { HttpBindings } from '@hono/node-server'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import { type Context, Hono, type MiddlewareHandler } from 'hono'
import { HTTPException } from 'hono/http-exception'
import type { Auth } from './auth/auth.ts'
import type { Caller } from './caller.ts'
import { createCors, isPreflight } from './cors.ts'
import type { Logger } from './logger.ts'
import type { Metrics } from './metrics.ts'
import { Problem, problemResponse } from './problem.ts'
import type { RawSettings } from './settings.ts'

export interface ServiceEnv {
  Bindings: HttpBindings
  Variables: {
    caller: Caller
    requestId: string
    /** Set this to reply to problems in another protocol's shape. */
    renderProblem?: (problem: Problem) => Response
    /** The code of the problem that the request was answered with. */
    refusal?: string
  }
}

export interface AppOptions {
  logger: Logger
  metrics: Metrics
  /** Makes every request id here, in place of taking over an `X-Request-Id`. */
  ownRequestIds?: boolean
}

const wellFormedId = /^[\w.:-]{8,128}$/
const probes = new Set(['/healthz', '/readyz'])

/**
 * A Hono app with request ids, an access log, CORS and problem replies. A handler may write to `c.env.outgoing` and
 * return `RESPONSE_ALREADY_SENT`. To refuse a request, it throws a `Problem`.
 */
export function createApp(raw: RawSettings, { logger, metrics, ownRequestIds }: AppOptions): Hono<ServiceEnv> {
  const app = new Hono<ServiceEnv>()
  const applyCors = createCors(raw)

  app.use((c, next) => {
    const { incoming, outgoing } = c.env
    const given = ownRequestIds ? undefined : incoming.headers['x-request-id']
    const requestId = typeof given === 'string' && wellFormedId.test(given) ? given : randomUUID()
    const startedAt = performance.now()
    c.set('requestId', requestId)
    outgoing.setHeader('X-Request-Id', requestId)
    outgoing.on('close', () => logRequest(logger, c, startedAt))

    const isAllowed = applyCors(incoming, outgoing)
    if (!isPreflight(incoming)) return next()
    if (!isAllowed) throw new Problem(403, 'origin_not_allowed', 'This origin is not in MILLRACE_CORS_ORIGINS.')
    return Promise.resolve(c.body(null, 204))
  })

  function refuse(c: Context<ServiceEnv>, problem: Problem): Response {
    c.set('refusal', problem.code)
    if (c.env.outgoing.headersSent) {
      // Too late for a status. An abort is the one thing that no client mistakes for an end.
      c.env.outgoing.destroy()
      return RESPONSE_ALREADY_SENT
    }
    metrics.refusals.inc({ code: problem.code })
    return (c.get('renderProblem') ?? problemResponse)(problem)
  }

  app.notFound((c) => refuse(c, new Problem(404, 'not_found', 'There is nothing at this address.')))
  app.onError((error, c) => {
    if (error instanceof Problem) return refuse(c, error)
    if (error instanceof HTTPException && error.status < 500) {
      return refuse(c, new Problem(error.status, 'invalid_request', error.message))
    }
    if (error === c.env.incoming.errored) return refuse(c, new Problem(400, 'invalid_request', 'The body was cut off.'))
    logger.error({ requestId: c.get('requestId'), err: error }, 'request failed')
    return refuse(c, new Problem(500, 'internal_error', 'Something went wrong on the server.'))
  })
  return app
}

/** Refuses a request that has no valid token, and sets `c.var.caller` on one that has. */
export function authenticate(auth: Auth): MiddlewareHandler<ServiceEnv> {
  return async (c, next) => {
    c.set('caller', await auth.authenticate(c.env.incoming))
    await next()
  }
}

/** The query string is left out, since it may hold a ticket or a search. */
function logRequest(logger: Logger, c: Context<ServiceEnv>, startedAt: number): void {
  const { incoming, outgoing } = c.env
  const caller: Caller | undefined = c.get('caller')
  logger[probes.has(c.req.path) ? 'debug' : 'info'](
    {
      requestId: c.get('requestId'),
      method: incoming.method,
      path: c.req.path.slice(0, 200),
      status: outgoing.headersSent ? outgoing.statusCode : undefined,
      code: c.get('refusal'),
      aborted: outgoing.writableEnded ? undefined : true,
      ms: Math.round(performance.now() - startedAt),
      tenant: caller?.tenant || undefined,
      user: caller?.user,
    },
    'request',
  )
}
