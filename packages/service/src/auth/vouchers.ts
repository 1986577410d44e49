import type { Caller } from '../caller.ts'
import type { IssuerSettings } from './settings.ts'
import type { readSites } from './site.ts'

/** A site or an issuer, as it is set up now. A personal key lasts only while its maker's voucher does. */
export interface Voucher {
  /** It changes when the same user's id would come to mean somebody else. */
  id: string
  /** The only scopes that it may grant. Absent means any. */
  scopes?: string[] | undefined
  requiredScopes?: string[] | undefined
}

export type VoucherFinder = (caller: Caller) => Voucher | undefined

export function createVoucherFinder(sites: ReturnType<typeof readSites>, issuers: IssuerSettings[]): VoucherFinder {
  const bySite = new Map<string, Voucher>()
  for (const [name, { tenant, scopes }] of Object.entries(sites)) {
    bySite.set(name, { id: JSON.stringify([name, tenant]), scopes })
  }
  const byNamespace = new Map<string, Voucher>()
  for (const { name, issuer, tenant, scopes, requiredScopes } of issuers) {
    // A token may need a scope that it cannot grant, which its caller then does not have.
    const required = requiredScopes?.filter((scope) => scopes?.includes(scope) ?? true)
    byNamespace.set(name, { id: JSON.stringify([name, tenant, issuer]), scopes, requiredScopes: required })
  }
  return ({ site, user }) => (site ? bySite.get(site) : byNamespace.get(namespaceOf(user)))
}

/** The reverse of `qualify`. */
function namespaceOf(user: string): string {
  return user.startsWith('@') ? user.slice(1, user.indexOf('/')) : ''
}
