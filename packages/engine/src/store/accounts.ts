import type { Caller } from '@millrace/service'

/** The names that a caller's usage is added to. The caller's own also marks what they own. */
export interface Accounts {
  caller: string
  tenant: string
  site: string | undefined
}

export function ownerOf({ tenant, user }: Caller): string {
  return JSON.stringify([tenant, user])
}

export function accountsOf(caller: Caller): Accounts {
  const { tenant, site } = caller
  return { caller: ownerOf(caller), tenant: JSON.stringify({ tenant }), site: site && JSON.stringify({ site }) }
}
