import {
  type ModelSettings,
  type Policy,
  readModelSettings,
  readPolicy,
  readStoreSettings,
  readToolSettings,
  type StoreSettings,
  type ToolSettings,
} from '@millrace/engine'
import { type RawSettings, readWebSignIn, type WebSignIn } from '@millrace/service'
import { z } from 'zod'

export interface ApiSettings extends Policy {
  store: StoreSettings
  models: ModelSettings
  tools: ToolSettings
  graceMs: number
  webSignIn: WebSignIn
}

const shutdownSchema = z.strictObject({ graceSeconds: z.number().min(0).max(3600).default(10) }).prefault({})

/** Validates every setting of the API's own, and starts nothing. */
export function readApiSettings(raw: RawSettings): ApiSettings {
  return {
    store: readStoreSettings(raw),
    models: readModelSettings(raw),
    tools: readToolSettings(raw),
    ...readPolicy(raw),
    graceMs: raw.section('shutdown', shutdownSchema).graceSeconds * 1000,
    webSignIn: readWebSignIn(raw),
  }
}
