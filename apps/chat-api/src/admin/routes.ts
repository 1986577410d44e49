import { type JsonPieces, pageJson, type TenantAdmin, usageCsv, usageJson } from '@millrace/engine'
import {
  auditPageSchema,
  auditQuerySchema,
  exportSchema,
  feedbackPageSchema,
  feedbackQuerySchema,
  statusSchema,
  tenantUsageSchema,
  type UserState,
  usageQuerySchema,
  userStateSchema,
} from '@millrace/protocol'
import { accepts } from 'hono/accepts'
import { z } from 'zod'
import { type Call, json, named, type Operation, type Route, route } from '../http/route.ts'

const CSV_HEADERS = {
  'Content-Type': 'text/csv; charset=utf-8',
  'Content-Disposition': 'attachment; filename="usage.csv"',
}

/** What an administrator can do within their own tenant. */
export const adminRoutes: Route[] = [
  route(
    'GET /v1/admin/usage',
    {
      operationId: 'reportUsage',
      summary: "Report the tenant's usage and cost",
      query: usageQuerySchema,
      reply: { ...json(named('TenantUsage', tenantUsageSchema)), 'text/csv': { type: 'string' } },
    },
    (call) => {
      const supports = ['application/json', 'text/csv']
      const isCsv = accepts(call.c, { header: 'Accept', supports, default: 'application/json' }) === 'text/csv'
      const format = isCsv ? (report: Parameters<typeof usageCsv>[0]) => forSpreadsheets(usageCsv(report)) : usageJson
      return send(call, (admin) => admin.usage(call.query).then(format), isCsv ? CSV_HEADERS : undefined)
    },
  ),
  route(
    'GET /v1/admin/feedback',
    {
      operationId: 'listFeedback',
      summary: 'List ratings, each with its question and answer',
      query: feedbackQuerySchema,
      reply: json(named('FeedbackPage', feedbackPageSchema)),
    },
    (call) => send(call, (admin) => admin.feedback(call.query).then(pageJson)),
  ),
  route(
    'GET /v1/admin/audit',
    {
      operationId: 'listAudit',
      summary: 'Read the audit trail',
      query: auditQuerySchema,
      reply: json(named('AuditPage', auditPageSchema)),
    },
    (call) => send(call, (admin) => admin.audit(call.query).then(pageJson)),
  ),
  route(
    'GET /v1/admin/status',
    {
      operationId: 'getStatus',
      summary: 'Read the state of models, tool servers and collections',
      reply: json(named('Status', statusSchema)),
    },
    async ({ c, chat, caller }) => c.json(await chat.administer(caller).status()),
  ),
  route(
    'GET /v1/admin/users/{user}',
    {
      operationId: 'getUser',
      summary: 'Read whether a user is blocked or held, and what is kept of theirs',
      reply: json(named('UserState', userStateSchema)),
    },
    async ({ c, chat, caller, param }) => c.json(await chat.administer(caller).user(param('user'))),
  ),
  route(
    'GET /v1/admin/users/{user}/export',
    { operationId: 'exportUser', summary: "Export a user's data, with what a hold keeps", reply: json(exportSchema) },
    (call) => send(call, (admin) => admin.export(call.param('user'))),
  ),
  change(
    'DELETE /v1/admin/users/{user}',
    {
      operationId: 'eraseUser',
      summary: "Erase a user's sessions",
      empty: 'They are erased, or during a hold hidden from the user. Usage totals and the audit stay',
    },
    (admin, user) => admin.erase(user),
  ),
  change(
    'PUT /v1/admin/users/{user}/block',
    {
      operationId: 'blockUser',
      summary: 'Refuse a user, and end their streams and answers',
      empty: 'They are blocked',
    },
    (admin, user) => admin.setBlocked(user, true),
  ),
  change(
    'DELETE /v1/admin/users/{user}/block',
    { operationId: 'unblockUser', summary: 'Lift a block', empty: 'They are not blocked' },
    (admin, user) => admin.setBlocked(user, false),
  ),
  change(
    'PUT /v1/admin/users/{user}/hold',
    { operationId: 'holdUser', summary: "Keep all of a user's data from being destroyed", empty: 'It is held' },
    (admin, user) => admin.setHeld(user, true),
  ),
  change(
    'DELETE /v1/admin/users/{user}/hold',
    {
      operationId: 'releaseUser',
      summary: 'Lift a hold, and destroy what was erased during it',
      empty: 'It is not held',
    },
    (admin, user) => admin.setHeld(user, false),
  ),
]

/** A route that changes something about one user. */
function change(
  address: Parameters<typeof route>[0],
  operation: Pick<Operation<undefined, undefined>, 'operationId' | 'summary' | 'empty'>,
  act: (admin: TenantAdmin, user: string) => Promise<UserState>,
): Route {
  const query = z.object({ state: z.stringbool().optional().describe('`true` replies with how the user then stands') })
  return route(address, { ...operation, query, reply: json(userStateSchema) }, async (call) => {
    const state = await act(call.chat.administer(call.caller), call.param('user'))
    return call.query.state ? call.c.json(state) : call.c.body(null, 204)
  })
}

async function send(
  { c, chat, streams, caller }: Call,
  read: (admin: TenantAdmin) => Promise<JsonPieces>,
  headers?: Record<string, string>,
): Promise<Response> {
  const pieces = await read(chat.administer(caller))
  streams.admit(caller)
  return streams.sendJson(c, caller, pieces, headers)
}

/** Without the mark, Excel reads UTF-8 as a local code page. */
async function* forSpreadsheets(csv: AsyncIterable<string>): AsyncGenerator<string> {
  yield '\ufeff'
  yield* csv
}
