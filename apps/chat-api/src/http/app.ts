import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import { type Chat, ownerOf } from '@millrace/engine'
import {
  type Caller,
  findPersonalKey,
  type Logger,
  NOT_TAKEN,
  Problem,
  RESUME_HEADER,
  refuseTokenInUrl,
  type VoucherFinder,
} from '@millrace/service'
import type { Context, Hono } from 'hono'
import { adminRoutes } from '../admin/routes.ts'
import { agUiRoutes } from '../ag-ui/routes.ts'
import { aiSdkRoutes } from '../ai-sdk/routes.ts'
import { answerRoutes } from '../native/answers.ts'
import { callerRoutes } from '../native/callers.ts'
import { documentRoutes } from '../native/documents.ts'
import { keyRoutes } from '../native/keys.ts'
import { probeRoutes } from '../native/probe.ts'
import { sessionRoutes } from '../native/sessions.ts'
import { signInRoutes } from '../native/sign-ins.ts'
import { openAiRoutes } from '../openai/routes.ts'
import { responseRoutes } from '../responses/routes.ts'
import { resumingRoutes } from '../resuming/routes.ts'
import { type BodyReader, validate } from './body.ts'
import { openApiRoute } from './openapi.ts'
import { standardProblems, toProblem } from './problems.ts'
import { readSecret } from './recipes.ts'
import type { Call, Route } from './route.ts'
import type { Streams } from './streams.ts'
import type { Transport } from './transport.ts'

/** What differs between Millrace's own server and another program's. */
export interface Host {
  transport: Transport
  /** Who sent a request. It refuses by throwing a `Problem`. */
  identify(c: Context): Promise<Caller>
  findVoucher: VoucherFinder
  trace(c: Context): Call['trace']
  /** Hears who a request turned out to be from, or why it was refused. */
  record(c: Context, outcome: { caller: Caller } | { refusal: string }): void
}

export const routes: Route[] = [
  ...answerRoutes,
  ...sessionRoutes,
  ...callerRoutes,
  ...keyRoutes,
  ...signInRoutes,
  ...documentRoutes,
  ...adminRoutes,
  ...probeRoutes,
  ...resumingRoutes,
  ...aiSdkRoutes,
  ...openAiRoutes,
  ...responseRoutes,
  ...agUiRoutes,
  openApiRoute(() => routes),
]

const NOBODY: Caller = { tenant: '', user: '', scopes: [], expiresAt: 0 }

/** Each route authenticates, validates and refuses by itself, so that no middleware of Millrace's meets a host's routes. */
export function addRoutes(
  app: Hono,
  host: Host,
  chat: Chat,
  streams: Streams,
  bodies: BodyReader,
  logger: Logger,
): void {
  function identify({ access }: Route, c: Context): Promise<Caller> {
    const ticket = access === 'ticket' && c.req.query('ticket')
    if (ticket) return redeemTicket(chat, c, ticket)
    const secret = access === 'reply' && readSecret(c)
    return secret ? chat.resumable.find(secret).then((reply) => reply?.caller ?? authenticate(c)) : authenticate(c)
  }

  function authenticate(c: Context): Promise<Caller> {
    const key = findPersonalKey(c.req.header('authorization'))
    if (!key) return host.identify(c)
    refuseTokenInUrl(c.req.url)
    return chat.keys.authenticate(key)
  }

  async function serve(route: Route, c: Context): Promise<Response> {
    const caller = route.access === 'none' ? NOBODY : await identify(route, c)
    if (caller !== NOBODY) host.record(c, { caller })
    // However the caller was identified: by a token, a ticket, or a relay's secret for a reply.
    chat.blocks.refuseIfBlocked(caller)
    const query = route.query && validate(route.query, c.req.query())
    const param = (name: string): string => c.req.param(name) as string
    const handle = async (body: unknown): Promise<Response> => {
      // The key may have been revoked since it began a reply, got a ticket, or began to send this body.
      if (caller.key) await chat.keys.confirm(caller)
      return route.handle({ c, chat, streams, caller, body, query, trace: host.trace(c), param })
    }
    return route.body ? bodies.use(c, ownerOf(caller), route.body, handle) : handle(undefined)
  }

  function refuse(route: Route, c: Context, error: unknown): Response {
    let problem = toProblem(error)
    if (!problem) logger.error({ requestId: host.trace(c).requestId, err: error }, 'request failed')
    problem ??= new Problem(500, 'internal_error', 'Something went wrong on the server.')
    host.record(c, { refusal: problem.code })
    const response = (route.problems ?? standardProblems).render(problem, c.req.path)
    if (problem.code === 'draining' && readSecret(c)) response.headers.set(RESUME_HEADER, NOT_TAKEN)
    // Rebuilt through the context, to keep the headers that the host's middleware has set.
    return c.newResponse(response.body, response)
  }

  for (const route of routes) {
    app.on(route.method, honoPath(route), async (c) => {
      const response = await serve(route, c).catch((error) => refuse(route, c, error))
      if (response !== RESPONSE_ALREADY_SENT && !response.headers.has('Cache-Control')) {
        response.headers.set('Cache-Control', 'no-store')
      }
      return response
    })
  }
}

/** A dot would not match a line break, which a file's name may hold. */
export function honoPath({ path }: Route): string {
  return path.replace(/{(\w+)\+}/, ':$1{[^]+}').replace(/{(\w+)}/g, ':$1')
}

async function redeemTicket(chat: Chat, c: Context, ticket: string): Promise<Caller> {
  refuseTokenInUrl(c.req.url)
  const caller = await chat.redeemTicket(ticket, c.req.param('id') as string)
  if (caller) return caller
  const headers = { 'WWW-Authenticate': 'Bearer error="invalid_token"' }
  throw new Problem(401, 'invalid_ticket', 'The ticket is used up, expired or for another answer.', { headers })
}
