import { type RawSettings, readWebSignIn, type WebSignIn } from '@millrace/service'
import { z } from 'zod'
import { type BudgetSetting, readBudgets } from './answer/budget-settings.ts'
import { readRetentionMs } from './history/housekeeping.ts'
import { type Limits, readLimits } from './limits.ts'
import { type ModelSettings, readModelSettings } from './model/catalog.ts'
import { readStoreSettings, type StoreSettings } from './store/open.ts'
import { readToolSettings, type ToolSettings } from './tools/toolbox.ts'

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
