import type { JWTPayload } from 'jose'
import type { Caller } from '../caller.ts'
import { invalidToken } from './refusals.ts'
import type { IssuerSettings, presetNames } from './settings.ts'

/** Where an issuer's tokens keep what Millrace needs. */
export interface ClaimNames {
  user: string
  /** Names the caller in a token that has no `user` claim, because a program holds it for itself. */
  program?: string | undefined
  tenant: string
  scopes: string[]
  audience: string
  name: string
  email: string
  groups: string
}

type Profile = Pick<Caller, 'name' | 'email' | 'groups'>

const standard: ClaimNames = {
  user: 'sub',
  tenant: 'tenant',
  scopes: ['scope', 'scp'],
  audience: 'aud',
  name: 'name',
  email: 'email',
  groups: 'groups',
}

const presets: Record<(typeof presetNames)[number], Partial<ClaimNames>> = {
  // Entra's `sub` differs from one client application to the next.
  entra: { user: 'oid', tenant: 'tid', scopes: ['scp', 'roles'] },
  keycloak: { scopes: ['scope', 'realm_access.roles'] },
  // Okta's `sub` is the login, which changes and is given to others.
  okta: { user: 'uid', program: 'sub', scopes: ['scp', 'groups'] },
  auth0: { tenant: 'org_id', scopes: ['scope', 'permissions'] },
  // Only Cognito's access tokens have `client_id`, so this also keeps its ID tokens out.
  cognito: { audience: 'client_id', scopes: ['scope', 'cognito:groups'], groups: 'cognito:groups' },
}

/** A tenant's id and a user's share an entry of a PostgreSQL index, which holds about 2,700 bytes. */
const mostIdBytes = 512

export function claimNamesOf(settings: IssuerSettings): ClaimNames {
  const { preset, userClaim, tenantClaim, scopeClaims, nameClaim, emailClaim, groupsClaim } = settings
  const base = { ...standard, ...(preset && presets[preset]) }
  return {
    ...base,
    user: userClaim ?? base.user,
    program: userClaim ? undefined : base.program,
    tenant: tenantClaim ?? base.tenant,
    scopes: scopeClaims ?? base.scopes,
    name: nameClaim ?? base.name,
    email: emailClaim ?? base.email,
    groups: groupsClaim ?? base.groups,
  }
}

/** A claim by its whole name (Auth0's are URLs, with dots), or else by a dotted path. */
function readClaim(payload: JWTPayload, name: string): unknown {
  return payload[name] ?? name.split('.').reduce<unknown>((value, key) => (value as JWTPayload)?.[key], payload)
}

/** What a database would alter is no id, as two of them could become one. */
export function isUsableId(id: unknown): id is string {
  return typeof id === 'string' && Buffer.byteLength(id) <= mostIdBytes && id.isWellFormed() && !/\p{Cc}/u.test(id)
}

/** An id as text, or undefined for a value that cannot be one. */
export function toId(value: unknown): string | undefined {
  const id = Number.isSafeInteger(value) || typeof value === 'bigint' ? String(value) : value
  return isUsableId(id) ? id : undefined
}

/** A user's or tenant's id, empty if absent. */
export function readId(payload: JWTPayload, name: string): string {
  const id = toId(readClaim(payload, name) ?? '')
  if (id !== undefined) return id
  throw invalidToken(`The token's "${name}" claim must be text of at most ${mostIdBytes} bytes.`)
}

export function readUser(payload: JWTPayload, name: string, otherwise?: string): string {
  const user = readId(payload, name) || (otherwise ? readId(payload, otherwise) : '')
  if (user === '') throw invalidToken(`The token has no "${name}" claim.`)
  return user
}

/** The values of claims that are each a list or space-separated text. */
export function readList(payload: JWTPayload, names: string[]): string[] {
  const values = names.map((name) => readClaim(payload, name))
  const items = values.flatMap((value) => (typeof value === 'string' ? value.split(' ') : value))
  return [...new Set(items.filter((item): item is string => typeof item === 'string' && item !== ''))]
}

export function readProfile(payload: JWTPayload, { name, email, groups }: ClaimNames = standard): Profile {
  return toProfile({
    name: readClaim(payload, name),
    email: readClaim(payload, email),
    groups: readClaim(payload, groups),
  })
}

/** A value that is not short text is left out, and not refused, since nothing is granted by it. */
export function toProfile(given: Partial<Record<keyof Profile, unknown>>): Profile {
  const isText = (value: unknown): value is string => isUsableId(value) && value !== ''
  const groups = [...new Set([given.groups].flat().map(toId).filter(isText))].sort()
  return {
    ...(isText(given.name) && { name: given.name }),
    ...(isText(given.email) && { email: given.email }),
    ...(groups.length > 0 && { groups }),
  }
}

/**
 * Puts an id in the namespace of whoever vouched for it, as `@namespace/id`. The main issuer's ids stay as they are,
 * whatever issuers are added later, unless they start with `@` and so could pass for another's.
 */
export function qualify(namespace: string, id: string): string {
  return id === '' || (namespace === '' && !id.startsWith('@')) ? id : `@${namespace}/${id}`
}
