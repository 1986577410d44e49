import type { Logger, Tracing } from '@millrace/service'
import type { Limits } from '../limits.ts'
import type { Logs } from '../log/logs.ts'
import type { NamedModel } from '../model/model.ts'
import type { Database } from '../store/database.ts'
import type { Notices } from '../store/notices.ts'
import type { ToolSource } from '../tools/tool.ts'
import type { Budgets } from './budgets.ts'
import type { AnswerMetrics } from './metrics.ts'
import type { ProviderHealth } from './provider-health.ts'

/** What answering needs, made once at start-up. */
export interface Services {
  instanceId: string
  database: Database
  notices: Notices
  logs: Logs
  /** The default first. */
  models: NamedModel[]
  providerHealth: ProviderHealth
  tools: ToolSource
  budgets: Budgets
  limits: Limits
  metrics: AnswerMetrics
  logger: Logger
  tracing: Tracing | undefined
}
