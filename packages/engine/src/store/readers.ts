import type { Database } from './database.ts'
import type { Sql } from './schema.ts'

/** Does nothing for an answer that has ended. */
export async function addReader(sql: Sql, answerId: string, instanceId: string): Promise<void> {
  await sql
    .insertInto('readers')
    .columns(['answer_id', 'instance_id'])
    .expression(
      sql
        .selectFrom('running')
        .select((row) => ['answer_id', row.val(instanceId).as('instance_id')])
        .where('answer_id', '=', answerId),
    )
    .onConflict((conflict) => conflict.doNothing())
    .execute()
}

/** Resolves with whether a live instance still has a reader. */
export async function removeReader({ sql, now }: Database, answerId: string, instanceId: string): Promise<boolean> {
  await sql.deleteFrom('readers').where('answer_id', '=', answerId).where('instance_id', '=', instanceId).execute()
  const others = await sql
    .selectFrom('readers')
    .innerJoin('instances', 'instances.id', 'readers.instance_id')
    .select('instance_id')
    .where('answer_id', '=', answerId)
    .where('expires_at', '>', now)
    .execute()
  return others.length > 0
}
