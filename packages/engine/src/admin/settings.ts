import { type Caller, type RawSettings, scopeName } from '@millrace/service'
import { z } from 'zod'

const adminSchema = z.strictObject({ scopes: z.array(scopeName) }).default({ scopes: [] })

const auditSchema = z
  .strictObject({ days: z.number().positive().max(36_500).default(365), log: z.boolean().default(false) })
  .prefault({})

export interface AdminSettings {
  /** Each of these makes a caller an administrator of their own tenant. */
  scopes: string[]
  auditRetentionMs: number
  /** Every audit row also goes to the log. */
  logsAudit: boolean
}

export const DAY_MS = 24 * 60 * 60 * 1000

export function readAdminSettings(raw: RawSettings): AdminSettings {
  const { days, log } = raw.section('audit', auditSchema)
  return { ...raw.section('admin', adminSchema), auditRetentionMs: Math.ceil(days * DAY_MS), logsAudit: log }
}

export function isAdministrator(caller: Caller, { scopes }: AdminSettings): boolean {
  return !caller.cannotAdminister && scopes.some((scope) => caller.scopes.includes(scope))
}
