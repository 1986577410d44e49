import { randomUUID } from 'node:crypto'
import type { HttpBindings } from '@hono/node-server'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import { type Context, Hono } from 'hono'
import { HTTPException } from 'hono/http-exception'
import type { Caller } from './caller.ts'
import { corsHeaders, isPreflight, readOrigins } from './cors.ts'
import type { Logger } from './logger.ts'
import type { Metrics } from './metrics.ts'
import { Problem, problemResponse } from './problem.ts'
import type { RawSettings } from './settings.ts'
import { abortResponse } from './streamed-reply.ts'
import type { Span, Tracing } from './tracing.ts'

export interface ServiceEnv {
  Bindings: HttpBindings
  Variables: {
    caller: Caller
    requestId: string
    /** The request's span, where tracing is on. */
    span?: Span
    /** The code of the problem that the request was answered with. */
    refusal?: string
  }
}

export interface AppOptions {
  logger: Logger
  metrics: Metrics
  tracing?: Tracing | undefined
  /** Makes every request id here, in place of taking over an `X-Request-Id`. */
  ownRequestIds?: boolean
}

const wellFormedId = /^[\w.:-]{8,128}$/
const probes = new Set(['/healthz', '/readyz'])

/**
 * A Hono app with request ids, an access log, spans, CORS and problem replies. A handler may write to `c.env.outgoing` and
 * return `RESPONSE_ALREADY_SENT`. To refuse a request, it throws a `Problem`.
 */
export function createApp(raw: RawSettings, options: AppOptions): Hono<ServiceEnv> {
  const { logger, metrics, tracing, ownRequestIds } = options
  const app = new Hono<ServiceEnv>()
  const origins = readOrigins(raw)

  app.use((c, next) => {
    const { incoming, outgoing } = c.env
    const given = ownRequestIds ? undefined : incoming.headers['x-request-id']
    const requestId = typeof given === 'string' && wellFormedId.test(given) ? given : randomUUID()
    const startedAt = performance.now()
    c.set('requestId', requestId)
    outgoing.setHeader('X-Request-Id', requestId)
    if (tracing && !probes.has(c.req.path)) c.set('span', tracing.startRequest(c.req.method, incoming.headers))
    outgoing.on('close', () => recordRequest(logger, c, startedAt))

    // On Node's response, so that replies which are streamed past Hono have them too.
    const cors = corsHeaders(origins, incoming)
    for (const [name, value] of Object.entries(cors)) outgoing.setHeader(name, value)
    if (!isPreflight(incoming)) return next()
    if (!cors['Access-Control-Allow-Origin'])
      throw new Problem(403, 'origin_not_allowed', 'This origin is not in MILLRACE_CORS_ORIGINS.')
    return Promise.resolve(c.body(null, 204))
  })

  function refuse(c: Context<ServiceEnv>, problem: Problem): Response {
    countRefusal(c, metrics, problem.code)
    if (c.env.outgoing.headersSent) {
      // Too late for a status. An abort is the one thing that no client mistakes for an end.
      abortResponse(c.env.outgoing)
      return RESPONSE_ALREADY_SENT
    }
    return problemResponse(problem, c.req.path)
  }

  app.notFound((c) => refuse(c, unrouted(app, c)))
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

/** Notes why a request was refused, for its log line and the metrics. */
export function countRefusal(c: Context<ServiceEnv>, metrics: Metrics, code: string): void {
  c.set('refusal', code)
  if (!probes.has(c.req.path) && !c.env.outgoing.headersSent) metrics.refusals.inc({ code })
}

/** A 405 where the path has routes for other methods only, and otherwise a 404. */
function unrouted(app: Hono<ServiceEnv>, { req }: Context<ServiceEnv>): Problem {
  const allowed = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE']
    .filter((method) => app.router.match(method, req.path)[0].some(([[, route]]) => route.method === method))
    .flatMap((method) => (method === 'GET' ? [method, 'HEAD'] : method))
  const isUnknown = allowed.length === 0 || allowed.includes(req.method)
  const Allow = allowed.join(', ')
  const [status, code, message] = isUnknown
    ? [404, 'not_found', 'There is nothing at this address.']
    : [405, 'method_not_allowed', `This address takes only ${Allow}.`]
  // The path says nothing of the client, and OpenAI's SDKs show a cause only if it is under `error`.
  return new Problem(status, code, message, {
    headers: isUnknown ? {} : { Allow },
    members: { error: { message, code } },
  })
}

/** The query string is left out, since it may hold a ticket or a search. */
function recordRequest(logger: Logger, c: Context<ServiceEnv>, startedAt: number): void {
  const { incoming, outgoing } = c.env
  const caller: Caller | undefined = c.get('caller')
  const line = {
    requestId: c.get('requestId'),
    method: incoming.method,
    path: c.req.path.slice(0, 200),
    status: outgoing.headersSent ? outgoing.statusCode : undefined,
    code: c.get('refusal'),
    aborted: outgoing.writableEnded ? undefined : true,
    ms: Math.round(performance.now() - startedAt),
    tenant: caller?.tenant || undefined,
    user: caller?.user,
  }
  logger[probes.has(line.path) ? 'debug' : 'info'](line, 'request')
  c.get('span')?.end(
    {
      'http.request.method': line.method,
      'url.path': line.path,
      'http.response.status_code': line.status,
      'millrace.request_id': line.requestId,
    },
    outgoing.statusCode >= 500 ? (line.code ?? String(line.status)) : undefined,
  )
}
