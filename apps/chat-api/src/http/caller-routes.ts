import { notFound } from '@millrace/engine/src/refusals.ts'
import { erase } from '@millrace/engine/src/sessions/erase.ts'
import { exportJson } from '@millrace/engine/src/sessions/export.ts'
import { ownerOf } from '@millrace/engine/src/store/accounts.ts'
import type { ModelList, UsageReport } from '@millrace/protocol'
import type { Caller, ServiceEnv } from '@millrace/service'
import { Hono } from 'hono'
import type { Api } from './api.ts'
import { sendJson } from './send-json.ts'

/** What a caller may use, has used, and owns. */
export function callerRoutes(api: Api): Hono<ServiceEnv> {
  const created = Math.floor(Date.now() / 1000)
  const { runningAnswers, questionsPerMinute } = api.limits
  const modelsFor = (caller: Caller): ModelList['data'] =>
    api.desk.modelsFor(caller).map(({ name, contextTokens, maxOutputTokens }, index) => ({
      id: name,
      object: 'model',
      created,
      owned_by: 'millrace',
      default: index === 0,
      contextTokens,
      maxOutputTokens,
    }))
  return new Hono<ServiceEnv>()
    .get('/models', (c) => c.json({ object: 'list', data: modelsFor(c.var.caller) } satisfies ModelList))
    .get('/models/:id{.+}', (c) => {
      const model = modelsFor(c.var.caller).find(({ id }) => id === c.req.param('id'))
      if (!model) throw notFound('model')
      return c.json(model)
    })
    .get('/usage', async (c) => {
      const report = await api.budgets.report(c.var.caller)
      return c.json({ ...report, limits: { runningAnswers, questionsPerMinute } } satisfies UsageReport)
    })
    .get('/me/export', (c) => sendJson(api, c, exportJson(api, c.var.caller)))
    .delete('/me', async (c) => {
      await erase(api, { owner: ownerOf(c.var.caller) })
      return c.body(null, 204)
    })
}
