import type { Database } from './database.ts'
import { precompiled } from './precompiled.ts'
import type { Sql } from './schema.ts'

/** A writer's hold on an answer. Each new writer has a new epoch, and the store accepts only the newest. */
export interface Fence {
  answerId: string
  epoch: number
}

export interface Orphan extends Fence {
  /** Since its instance's lease ran out. */
  deadForMs: number
  handedOver: boolean
}

export async function findRunningIds(sql: Sql, answerIds: string[]): Promise<Set<string>> {
  const rows = await sql.selectFrom('running').select('answer_id').where('answer_id', 'in', answerIds).execute()
  return new Set(rows.map((row) => row.answer_id))
}

const selectOwned = precompiled((sql, { owner }: { owner: string }) =>
  sql.selectFrom('running').select('answer_id').where('owner', '=', owner),
)

export async function countRunning(sql: Sql, owner: string): Promise<number> {
  return (await selectOwned(sql, { owner })).rows.length
}

export async function findRunningInSession(sql: Sql, sessionId: string): Promise<string | undefined> {
  const row = await sql.selectFrom('running').select('answer_id').where('session_id', '=', sessionId).executeTakeFirst()
  return row?.answer_id
}

export function listHeld(sql: Sql, instanceId: string): Promise<(Fence & { stopRequested: number })[]> {
  return sql
    .selectFrom('running')
    .select(['answer_id as answerId', 'epoch', 'stop_requested as stopRequested'])
    .where('instance_id', '=', instanceId)
    .execute()
}

/** The running answers of other instances whose lease has run out, or that have none. */
export async function listOrphans({ sql, now }: Database, instanceId: string): Promise<Orphan[]> {
  const rows = await sql
    .selectFrom('running')
    .leftJoin('instances', 'instances.id', 'running.instance_id')
    .select(['answer_id', 'epoch', 'handed_over', 'expires_at', now.as('now')])
    .where((row) => row('expires_at', 'is', null).or('expires_at', '<=', now))
    .where('instance_id', '!=', instanceId)
    .execute()
  return rows.map((row) => ({
    answerId: row.answer_id,
    epoch: row.epoch,
    deadForMs: row.now - (row.expires_at ?? row.now),
    handedOver: row.handed_over === 1,
  }))
}

/** Moves the fence to a new epoch. Of several instances that try, one succeeds. */
export function claim(
  sql: Sql,
  from: Fence,
  to: { instanceId: string; epoch: number },
): Promise<{ stopRequested: number; end: number } | undefined> {
  return sql
    .updateTable('running')
    .set({ instance_id: to.instanceId, epoch: to.epoch })
    .where('answer_id', '=', from.answerId)
    .where('epoch', '=', from.epoch)
    .returning(['stop_requested as stopRequested', 'end_position as end'])
    .executeTakeFirst()
}

const deleteHeld = precompiled((sql, { answerId, epoch }: Fence) =>
  sql.deleteFrom('running').where('answer_id', '=', answerId).where('epoch', '=', epoch),
)

/** False if the fence has moved on. */
export async function release(sql: Sql, { answerId, epoch }: Fence): Promise<boolean> {
  return (await deleteHeld(sql, { answerId, epoch })).numAffectedRows === 1n
}

export async function requestStop(sql: Sql, answerId: string): Promise<void> {
  await sql.updateTable('running').set({ stop_requested: 1 }).where('answer_id', '=', answerId).execute()
}
