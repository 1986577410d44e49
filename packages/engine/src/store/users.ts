import type { Queries } from './database.ts'
import { revise } from './revisions.ts'
import type { Sql } from './schema.ts'
import type { SessionRow } from './sessions.ts'
import { type Statement, statement } from './statement.ts'

// What an administrator sets and reads about one user.

export function setBlocked(owner: string, isBlocked: boolean): Statement[] {
  return [
    isBlocked
      ? statement`insert into blocks (owner) values (${owner}) on conflict do nothing`
      : statement`delete from blocks where owner = ${owner}`,
    revise('blocks'),
  ]
}

export function setHeld(owner: string, isHeld: boolean): Statement[] {
  if (isHeld) return [statement`insert into holds (owner) values (${owner}) on conflict do nothing`]
  return [
    statement`delete from holds where owner = ${owner}`,
    statement`update sessions set held_for = null, title = '' where held_for = ${owner}`,
  ]
}

/** The revisions of the blocks and the keys, and whether a blocked user has a running answer. */
export async function checkBlocks(
  queries: Queries,
): Promise<{ revision: string | undefined; keysRevision: string | undefined; hasBlockedRunning: boolean }> {
  const { revised, keys, running } = await queries.read({
    revised: statement<{ revision: string }>`select revision from revisions where subject = 'blocks'`,
    keys: statement<{ revision: string }>`select revision from revisions where subject = 'keys'`,
    running: statement`select answer_id from running where owner in (select owner from blocks) limit 1`,
  })
  return { revision: revised?.revision, keysRevision: keys?.revision, hasBlockedRunning: running !== undefined }
}

export async function listBlocked(sql: Sql): Promise<string[]> {
  return (await sql.selectFrom('blocks').select('owner').execute()).map((row) => row.owner)
}

export async function listBlockedRunning(sql: Sql): Promise<string[]> {
  const blocked = sql.selectFrom('blocks').select('owner')
  const rows = await sql.selectFrom('running').select('answer_id').where('owner', 'in', blocked).execute()
  return rows.map((row) => row.answer_id)
}

export function readUserFacts(queries: Queries, owner: string) {
  type Count = { count: number }
  return queries.read({
    caller: statement`select owner from callers where owner = ${owner}`,
    usage: statement`select day from usage where account = ${owner} limit 1`,
    block: statement`select owner from blocks where owner = ${owner}`,
    hold: statement`select owner from holds where owner = ${owner}`,
    sessions: statement<Count>`select count(*) as count from sessions where owner = ${owner}`,
    hidden: statement<Count>`select count(*) as count from sessions where held_for = ${owner}`,
    audit: statement<Count & { newest: number | null }>`
      select count(*) as count, max(created_at) as newest from audit where owner = ${owner}`,
  })
}

/** A page of all the sessions that the store has of a user's, with the temporary ones and those that a hold keeps. */
export function listKeptSessions(sql: Sql, owner: string, afterId: string, limit: number): Promise<SessionRow[]> {
  return sql
    .selectFrom('sessions')
    .selectAll()
    .where((row) => row('owner', '=', owner).or('held_for', '=', owner))
    .where('id', '>', afterId)
    .orderBy('id')
    .limit(limit)
    .execute()
}

export async function hasNamedTenants(sql: Sql): Promise<boolean> {
  return (await sql.selectFrom('usage').select('tenant').where('tenant', '>', '').limit(1).execute()).length > 0
}
