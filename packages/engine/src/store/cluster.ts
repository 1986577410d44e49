import { sql as fragment } from 'kysely'
import type { Database } from './database.ts'
import { FORMAT } from './migrations.ts'
import type { Sql } from './schema.ts'
import { type Statement, statement } from './statement.ts'

// Which instances are alive, which of them writes each running answer, and which have readers of it.

/** A writer's right to append to an answer. Each new writer has a new epoch, and the store accepts only the newest. */
export interface Fence {
  answerId: string
  epoch: number
}

/** A running answer that needs a writer. */
export interface Orphan extends Fence {
  cause: 'crash' | 'handover' | 'parked'
  /** Since its instance's lease ran out. */
  deadForMs: number
}

/** In place of an instance's id, for an answer that only waits for a person. */
const PARKED = ''

/** A guard that fails once another writer has the answer. */
export function requireFence({ answerId, epoch }: Fence): Statement {
  return statement`update running set epoch = epoch where answer_id = ${answerId} and epoch = ${epoch}`
}

export async function renewLease(database: Database, milliseconds: number): Promise<void> {
  const expiry = fragment<number>`${database.now} + ${milliseconds}`
  await (database.cluster?.leaseSql ?? database.sql)
    .insertInto('instances')
    .values({ id: database.instanceId, expires_at: expiry, handed_over: 0, format: FORMAT })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ expires_at: expiry }))
    .execute()
}

export async function handOverLease({ sql, now, instanceId }: Database): Promise<void> {
  await sql.updateTable('instances').set({ expires_at: now, handed_over: 1 }).where('id', '=', instanceId).execute()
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

export async function findRunningIds(sql: Sql, answerIds: string[]): Promise<Set<string>> {
  const rows = await sql.selectFrom('running').select('answer_id').where('answer_id', 'in', answerIds).execute()
  return new Set(rows.map((row) => row.answer_id))
}

/** The answers that the store lists as this instance's. */
export function listOwn({ sql, instanceId }: Database): Promise<(Fence & { inboxSize: number })[]> {
  return sql
    .selectFrom('running')
    .select(['answer_id as answerId', 'epoch', 'inbox_size as inboxSize'])
    .where('instance_id', '=', instanceId)
    .execute()
}

/** The answers of instances that have no lease, and the parked ones whose wait is over. */
export async function listOrphans({ sql, now, instanceId }: Database): Promise<Orphan[]> {
  const rows = await sql
    .selectFrom('running')
    .leftJoin('instances', 'instances.id', 'running.instance_id')
    .select(['answer_id', 'epoch', 'instance_id', 'handed_over', 'expires_at', now.as('now')])
    .where((row) => row('expires_at', 'is', null).or('expires_at', '<=', now))
    .where('instance_id', '!=', instanceId)
    .where('wake_at', '<=', Date.now())
    .execute()
  return rows.map((row) => ({
    answerId: row.answer_id,
    epoch: row.epoch,
    cause: row.instance_id === PARKED ? 'parked' : row.handed_over === 1 ? 'handover' : 'crash',
    deadForMs: row.now - (row.expires_at ?? row.now),
  }))
}

/** Moves the fence to this instance and a new epoch. Of several that try, one succeeds, and learns where the log ends. */
export function claim({ sql, instanceId }: Database, from: Fence, epoch: number): Promise<{ end: number } | undefined> {
  return sql
    .updateTable('running')
    .set({ instance_id: instanceId, epoch, wake_at: 0 })
    .where('answer_id', '=', from.answerId)
    .where('epoch', '=', from.epoch)
    .returning('end_position as end')
    .executeTakeFirst()
}

/** Leaves an answer with no writer until `wakeAt`, or until its inbox has more than `inboxSize` messages. */
export async function park(sql: Sql, { answerId, epoch }: Fence, inboxSize: number, wakeAt: number): Promise<void> {
  await sql
    .updateTable('running')
    .set({
      instance_id: PARKED,
      wake_at: fragment`case when inbox_size = ${inboxSize} then cast(${wakeAt} as bigint) else 0 end`,
    })
    .where('answer_id', '=', answerId)
    .where('epoch', '=', epoch)
    .execute()
}

/** Does nothing for an answer that has ended. */
export async function addReader({ sql, instanceId }: Database, answerId: string): Promise<void> {
  const running = sql.selectFrom('running').where('answer_id', '=', answerId)
  await sql
    .insertInto('readers')
    .columns(['answer_id', 'instance_id'])
    .expression(running.select((row) => ['answer_id', row.val(instanceId).as('instance_id')]))
    .onConflict((conflict) => conflict.doNothing())
    .execute()
}

export async function removeReader({ sql, instanceId }: Database, answerId: string): Promise<void> {
  await sql.deleteFrom('readers').where('answer_id', '=', answerId).where('instance_id', '=', instanceId).execute()
}

/** Whether a live instance has a reader, or a relay has one or may come back for it. */
export async function hasReaders({ sql, now }: Database, answerId: string): Promise<boolean> {
  const relayed = sql.selectFrom('resumable_replies').where('answer_id', '=', answerId).where('is_reader', '=', 1)
  const readers = await sql
    .selectFrom('readers')
    .innerJoin('instances', 'instances.id', 'readers.instance_id')
    .select('answer_id')
    .where('answer_id', '=', answerId)
    .where('expires_at', '>', now)
    .unionAll(relayed.select('answer_id').$narrowType<{ answer_id: string }>())
    .execute()
  return readers.length > 0
}
