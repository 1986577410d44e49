import { sql as fragment } from 'kysely'
import type { Database } from './database.ts'

export async function renewLease({ urgentSql, now }: Database, id: string, milliseconds: number): Promise<void> {
  const expiry = fragment<number>`${now} + ${milliseconds}`
  await urgentSql
    .insertInto('instances')
    .values({ id, expires_at: expiry, handed_over: 0 })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ expires_at: expiry }))
    .execute()
}

export async function handOverLease({ sql, now }: Database, id: string): Promise<void> {
  await sql.updateTable('instances').set({ expires_at: now, handed_over: 1 }).where('id', '=', id).execute()
}

export async function endEveryLease({ sql, now }: Database): Promise<void> {
  await sql.updateTable('instances').set({ expires_at: now }).where('expires_at', '>', now).execute()
}

export async function isAnyLeaseLive({ sql, now }: Database): Promise<boolean> {
  return (await sql.selectFrom('instances').select('id').where('expires_at', '>', now).limit(1).execute()).length > 0
}

export async function forgetDeadInstances({ sql, now }: Database): Promise<void> {
  await sql
    .deleteFrom('instances')
    .where('expires_at', '<', fragment<number>`${now} - 3600000`)
    .where('id', 'not in', sql.selectFrom('running').select('instance_id'))
    .execute()
}
