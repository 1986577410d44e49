import { sql as fragment } from 'kysely'
import { inserter } from './precompiled.ts'
import type { Schema, Sql } from './schema.ts'

export type SessionRow = Schema['sessions']

export function findSession(
  sql: Sql,
  owner: string,
  by: 'id' | 'alias',
  value: string,
): Promise<SessionRow | undefined> {
  return sql.selectFrom('sessions').selectAll().where('owner', '=', owner).where(by, '=', value).executeTakeFirst()
}

export const insertSession = inserter('sessions')

/** Gives nothing if the session has been erased. */
export function updateSession(
  sql: Sql,
  { id, owner }: SessionRow,
  change: Partial<SessionRow>,
): Promise<SessionRow | undefined> {
  return sql
    .updateTable('sessions')
    .set({ owner, ...change })
    .where('id', '=', id)
    .where('owner', '=', owner)
    .returningAll()
    .executeTakeFirst()
}

export type SessionKey = Pick<SessionRow, 'id' | 'updated_at'>

/** A page of a caller's sessions, in order of their last question. */
export function listSessions(
  sql: Sql,
  owner: string,
  { order, after, limit }: { order: 'asc' | 'desc'; after: SessionKey | undefined; limit: number },
): Promise<SessionRow[]> {
  const page = sql
    .selectFrom('sessions')
    .selectAll()
    .where('owner', '=', owner)
    .orderBy('updated_at', order)
    .orderBy('id', order)
    .limit(limit)
  if (!after) return page.execute()
  const key = fragment`(${after.updated_at}, ${after.id})`
  return page.where(fragment`(updated_at, id)`, order === 'asc' ? '>' : '<', key).execute()
}
