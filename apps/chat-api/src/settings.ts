import { type BudgetSetting, readBudgets } from '@millrace/engine/src/answer/budget-settings.ts'
import { type Limits, readLimits } from '@millrace/engine/src/limits.ts'
import { type ModelSettings, readModelSettings } from '@millrace/engine/src/model/catalog.ts'
import { readRetentionMs } from '@millrace/engine/src/sessions/housekeeping.ts'
import { readStoreSettings, type StoreSettings } from '@millrace/engine/src/store/open.ts'
import { readToolSettings, type ToolSettings } from '@millrace/engine/src/tools/toolbox.ts'
import { type RawSettings, readWebSignIn, type WebSignIn } from '@millrace/service'
import { z } from 'zod'

export interface ApiSettings {
  store: StoreSettings
  models: ModelSettings
  tools: ToolSettings
  limits: Limits
  budgets: BudgetSetting[]
  retentionMs: number | undefined
  graceMs: number
  webSignIn: WebSignIn
}

const shutdownSchema = z.strictObject({ graceSeconds: z.number().min(0).max(17).default(10) }).prefault({})

/** Validates every setting of the API's own, and starts nothing. */
export function readApiSettings(raw: RawSettings): ApiSettings {
  return {
    store: readStoreSettings(raw),
    models: readModelSettings(raw),
    tools: readToolSettings(raw),
    limits: readLimits(raw),
    budgets: readBudgets(raw),
    retentionMs: readRetentionMs(raw),
    graceMs: raw.section('shutdown', shutdownSchema).graceSeconds * 1000,
    webSignIn: readWebSignIn(raw),
  }
}
