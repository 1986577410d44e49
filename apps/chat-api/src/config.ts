import {
  checkIdentitySettings,
  type IdentitySettings,
  type ModelSettings,
  type Policy,
  readIdentitySettings,
  readModelSettings,
  readPolicy,
  readStoreSettings,
  readToolSettings,
  type StoreSettings,
  type ToolSettings,
} from '@millrace/engine'
import { type RawSettings, readWebSignIn } from '@millrace/service'
import { z } from 'zod'
import { readBrand } from './http/brand.ts'
import type { WebChatSettings } from './http/web-chat.ts'

export interface ApiSettings extends Policy {
  store: StoreSettings
  models: ModelSettings
  tools: ToolSettings
  identity: IdentitySettings
  graceMs: number
  web: WebChatSettings
}

const shutdownSchema = z.strictObject({ graceSeconds: z.number().min(0).max(3600).default(10) }).prefault({})

/** Validates every setting of the API's own, and starts nothing. */
export function readApiSettings(raw: RawSettings): ApiSettings {
  const store = readStoreSettings(raw)
  const models = readModelSettings(raw)
  const tools = readToolSettings(raw)
  const identity = readIdentitySettings(raw, store)
  const policy = readPolicy(raw)
  checkIdentitySettings(identity, tools, policy.keys !== undefined)
  return {
    store,
    models,
    tools,
    identity,
    ...policy,
    graceMs: raw.section('shutdown', shutdownSchema).graceSeconds * 1000,
    web: { signIn: readWebSignIn(raw), brand: readBrand(raw) },
  }
}
