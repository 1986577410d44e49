import type { PersonalKey } from '@millrace/protocol'
import type { Queries } from './database.ts'
import { revise } from './revisions.ts'
import type { Schema, Sql } from './schema.ts'
import { type Statement, statement } from './statement.ts'

export type KeyRow = Schema['personal_keys']

const IDS_AT_ONCE = 1000
/** A reply that began before its key expired may still be running. */
const KEPT_AFTER_EXPIRY_MS = 24 * 60 * 60 * 1000

/** Those that have not expired, newest first. */
export function listKeys(sql: Sql, owner: string): Promise<KeyRow[]> {
  const own = sql.selectFrom('personal_keys').selectAll().where('owner', '=', owner)
  return own.where('expires_at', '>', Date.now()).orderBy('created_at', 'desc').orderBy('slot', 'desc').execute()
}

export async function describeKeys(sql: Sql, owner: string): Promise<PersonalKey[]> {
  return (await listKeys(sql, owner)).map(describeKey)
}

export function describeKey({ id, name, created_at, expires_at }: KeyRow): PersonalKey {
  return { id, name, createdAt: new Date(created_at).toISOString(), expiresAt: new Date(expires_at).toISOString() }
}

/** A guard, which fails if a key that has not expired holds the slot. So keys made together cannot pass the limit. */
export function insertKey({ id, owner, slot, tenant, name, created_at, expires_at }: KeyRow): Statement {
  return statement`insert into personal_keys (id, owner, slot, tenant, name, created_at, expires_at)
    values (${id}, ${owner}, ${slot}, ${tenant}, ${name}, ${created_at}, ${expires_at})
    on conflict (owner, slot) do update
    set id = excluded.id, name = excluded.name, created_at = excluded.created_at, expires_at = excluded.expires_at
    where personal_keys.expires_at <= excluded.created_at`
}

export async function countKeysMade(queries: Queries, owner: string, since: number) {
  const { made } = await queries.read({
    made: statement<{ count: number; first: number | null }>`select count(*) as count, min(created_at) as first
      from audit where owner = ${owner} and created_at > ${since} and action = 'key.created'`,
  })
  return { count: made?.count ?? 0, first: made?.first ?? since }
}

/**
 * The changes that revoke keys, each with its audit row. With no `actor`, it is whoever holds the store.
 *
 *     queries.write({ changes: revokeKeys({ owner, id }, caller.user) })
 */
export function revokeKeys(which: { owner: string; id?: string | undefined } | 'all', actor?: string): Statement[] {
  let isChosen = which === 'all' ? statement`true` : statement`owner = ${which.owner}`
  if (which !== 'all' && which.id !== undefined) isChosen = statement`${isChosen} and id = ${which.id}`
  const now = Date.now()
  return [
    statement`insert into audit (id, tenant, created_at, action, actor, owner, details)
      select 'revoked-' || id, tenant, cast(${now} as bigint), 'key.revoked', cast(${actor} as text), owner, '{"id":"' || id || '"}'
      from personal_keys where ${isChosen} and expires_at > ${now} on conflict do nothing`,
    statement`delete from personal_keys where ${isChosen}`,
    revise('keys'),
  ]
}

/** Which of these keys have not been revoked. */
export async function findStoredKeys(sql: Sql, ids: string[]): Promise<Set<string>> {
  const stored = new Set<string>()
  for (let start = 0; start < ids.length; start += IDS_AT_ONCE) {
    const some = ids.slice(start, start + IDS_AT_ONCE)
    for (const { id } of await sql.selectFrom('personal_keys').select('id').where('id', 'in', some).execute())
      stored.add(id)
  }
  return stored
}

export async function forgetExpiredKeys(queries: Queries): Promise<void> {
  const deletion = statement`delete from personal_keys where expires_at < ${Date.now() - KEPT_AFTER_EXPIRY_MS}`
  await queries.write({ guards: [deletion], changes: [revise('keys')] })
}
