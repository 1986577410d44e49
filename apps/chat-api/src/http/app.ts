import { storeRefusal } from '@millrace/engine/src/refusals.ts'
import { StoreError } from '@millrace/engine/src/store/database.ts'
import { redeemTicket } from '@millrace/engine/src/store/tickets.ts'
import { type Auth, type Caller, Problem, refuseTokenInUrl, type ServiceEnv } from '@millrace/service'
import { Hono } from 'hono'
import { agUiProblem, agUiRoute } from './ag-ui/route.ts'
import { aiSdkProblem, aiSdkRoutes } from './ai-sdk/routes.ts'
import { answerRoutes } from './answer-routes.ts'
import type { Api, ApiContext } from './api.ts'
import { callerRoutes } from './caller-routes.ts'
import { changeRoute } from './change-route.ts'
import { chatRoute } from './chat-route.ts'
import { openAiProblem } from './openai/errors.ts'
import { openAiRoute } from './openai/route.ts'
import { openApiRoute } from './openapi/document.ts'
import { probeRoute } from './probe-route.ts'
import { sessionRoutes } from './session-routes.ts'

const TICKET_PATH = /^\/v1\/answers\/(\w+)\/events$/
const problemShapes = [
  ['/v1/ai-sdk/', aiSdkProblem],
  ['/v1/chat/completions', openAiProblem],
  ['/v1/ag-ui', agUiProblem],
] as const

export function addRoutes(app: Hono<ServiceEnv>, api: Api, auth: Auth): void {
  app.get('/healthz', (c) => c.json({ status: 'ok' }))
  app.get('/readyz', (c) => {
    const unready = api.desk.unreadiness()
    if (unready) throw unready
    return c.json({ status: 'ready' })
  })

  const v1 = new Hono<ServiceEnv>()
  v1.onError((error) => {
    throw error instanceof StoreError ? storeRefusal(error) : error
  })
  v1.use(async (c, next) => {
    c.env.outgoing.setHeader('Cache-Control', 'no-store')
    c.set('renderProblem', problemShapes.find(([path]) => c.req.path.startsWith(path))?.[1])
    c.set('caller', await (identifyByTicket(api, c) ?? auth.authenticate(c.env.incoming)))
    await next()
  })
  const native = [chatRoute, answerRoutes, sessionRoutes, callerRoutes, changeRoute, probeRoute, openApiRoute]
  for (const routes of [...native, aiSdkRoutes, openAiRoute, agUiRoute]) v1.route('/', routes(api))
  app.route('/v1', v1)
}

function identifyByTicket({ database }: Api, c: ApiContext): Promise<Caller> | undefined {
  const answerId = c.req.method === 'GET' ? TICKET_PATH.exec(c.req.path)?.[1] : undefined
  const ticket = answerId && c.req.query('ticket')
  if (!ticket) return undefined
  refuseTokenInUrl(c.req.url)
  return redeemTicket(database.sql, ticket, answerId).then((caller) => {
    if (caller) return caller
    const headers = { 'WWW-Authenticate': 'Bearer error="invalid_token"' }
    throw new Problem(401, 'invalid_ticket', 'The ticket is used up, expired or for another answer.', { headers })
  })
}
