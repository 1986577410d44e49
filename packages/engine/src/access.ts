import type { Caller } from '@millrace/service'
import { z } from 'zod'

/** The settings that limit a model, a tool server or a folder of documents to some callers. */
export const accessShape = {
  tenants: z.array(z.string()).optional(),
  scopes: z.array(z.string()).optional(),
}

export interface Access {
  tenants?: string[] | undefined
  scopes?: string[] | undefined
}

/** A caller must be in one of the tenants, where any are listed, and hold one of the scopes, where any are listed. */
export function mayUse(caller: Caller, { tenants, scopes }: Access): boolean {
  return isOpenTo(caller.tenant, { tenants }) && (scopes?.some((scope) => caller.scopes.includes(scope)) ?? true)
}

export function isOpenTo(tenant: string, { tenants }: Access): boolean {
  return tenants?.includes(tenant) ?? true
}
