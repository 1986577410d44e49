import { randomUUID } from 'node:crypto'
import type { AuditAction } from '@millrace/protocol'
import type { Caller } from '@millrace/service'
import { sql as fragment } from 'kysely'
import { type PageRange, type PageRow, pageOf } from './pages.ts'
import type { Schema, Sql } from './schema.ts'
import { type Statement, statement } from './statement.ts'
import { ownerOf } from './usage.ts'

/** Who acts. With no user, it is whoever holds the store, or the server itself. */
export type Actor = Pick<Caller, 'tenant'> & Partial<Pick<Caller, 'user'>>

export interface Act {
  action: AuditAction
  /** The user who is acted on. By default the actor. */
  user?: string | undefined
  /** Never a conversation's text, apart from a tool's arguments. */
  details?: object | undefined
  /** For an act that may be recorded more than once. The first row stands. */
  id?: string
}

export type AuditRecord = Omit<Schema['audit'], 'log_at'>

const BATCH = 200

let sequence = 0

/**
 * The audit row of an act. Put it among the changes of the act's own write, so that there is both or neither.
 *
 *     queries.write({ guards: [revocation], changes: [insertAudit(caller, { action: 'key.revoked', details: { id } })] })
 */
export function insertAudit(
  { tenant, user: actor }: Actor,
  { action, user = actor, details = {}, id }: Act,
): Statement {
  const owner = user === undefined ? null : ownerOf({ tenant, user })
  return statement`insert into audit (id, tenant, created_at, action, actor, owner, details)
    values (${id ?? risingId()}, ${tenant}, ${Date.now()}, ${action}, ${actor}, ${owner}, ${JSON.stringify(details)})
    on conflict do nothing`
}

/** Keeps the acts of one millisecond in order. */
function risingId(): string {
  return (sequence++).toString(16).padStart(10, '0') + randomUUID().replaceAll('-', '')
}

/** Adds, by their ids, rows that each follow the row `after`, with its actor. One whose first row is missing is left out. */
export function insertSequels(
  action: AuditAction,
  rows: Record<string, { after: string; details: string }>,
): Statement {
  return statement`insert into audit (id, tenant, created_at, action, actor, owner, details)
    select given.key, audit.tenant, cast(${Date.now()} as bigint), ${action}, audit.actor, audit.owner, given.value ->> 'details'
    from json_each(${JSON.stringify(rows)}) as given join audit on audit.id = given.value ->> 'after' where true
    on conflict do nothing`
}

export function outlineAudit(
  sql: Sql,
  tenant: string,
  { user, action }: { user?: string | undefined; action?: string | undefined },
  range: PageRange,
): Promise<PageRow[]> {
  let rows = sql.selectFrom('audit')
  rows = user === undefined ? rows.where('tenant', '=', tenant) : rows.where('owner', '=', ownerOf({ tenant, user }))
  if (action) rows = rows.where('action', '=', action)
  const outline = rows.select(['id', 'created_at as time', fragment<number>`octet_length(details)`.as('bytes')])
  return pageOf(outline, 'created_at', 'id', range).execute()
}

export function readAudit(sql: Sql, ids: string[]): Promise<AuditRecord[]> {
  return sql.selectFrom('audit').selectAll().where('id', 'in', ids).execute()
}

/** Deletes some rows from before a time, but none about a user who is held. Resolves with whether there were any. */
export async function pruneAudit(sql: Sql, before: number): Promise<boolean> {
  const old = sql
    .selectFrom('audit')
    .select('id')
    .where('created_at', '<', before)
    .where(fragment<boolean>`not exists (select 1 from holds where holds.owner = audit.owner)`)
    .limit(BATCH)
  return (await sql.deleteFrom('audit').where('id', 'in', old).executeTakeFirst()).numDeletedRows > 0
}

/** Takes some rows that have yet to be logged. Others may take them again from `retryAt`, unless they are marked. */
export function claimUnlogged(sql: Sql, retryAt: number): Promise<PageRow[]> {
  const now = Date.now()
  const due = sql.selectFrom('audit').select('id').where('log_at', '<=', now)
  return sql
    .updateTable('audit')
    .set({ log_at: retryAt })
    .where('id', 'in', due.orderBy('log_at').orderBy('created_at').limit(BATCH))
    .where('log_at', '<=', now)
    .returning(['id', 'created_at as time', fragment<number>`octet_length(details)`.as('bytes')])
    .execute()
}

export async function markLogged(sql: Sql, ids: string[]): Promise<void> {
  await sql.updateTable('audit').set({ log_at: null }).where('id', 'in', ids).execute()
}
