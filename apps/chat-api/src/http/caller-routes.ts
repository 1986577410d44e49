import type { ModelList, UsageReport } from '@millrace/protocol'
import type { ServiceEnv } from '@millrace/service'
import { Hono } from 'hono'
import { erase } from '../history/erase.ts'
import { exportJson } from '../history/export.ts'
import { ownerOf } from '../store/accounts.ts'
import type { Api } from './api.ts'
import { sendJson } from './send-json.ts'

/** What a caller may use, has used, and owns. */
export function callerRoutes(api: Api): Hono<ServiceEnv> {
  const created = Math.floor(Date.now() / 1000)
  const { runningAnswers, questionsPerMinute } = api.limits
  return new Hono<ServiceEnv>()
    .get('/models', (c) => {
      const data = api.desk.modelsFor(c.var.caller).map(({ name, contextTokens, maxOutputTokens }, index) => ({
        id: name,
        object: 'model' as const,
        created,
        owned_by: 'millrace',
        default: index === 0,
        contextTokens,
        maxOutputTokens,
      }))
      return c.json({ object: 'list', data } satisfies ModelList)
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
