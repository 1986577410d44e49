import type { Sql } from './schema.ts'

export async function readDecision(sql: Sql, answerId: string, callId: string): Promise<boolean | undefined> {
  const row = await sql
    .selectFrom('approvals')
    .select('approved')
    .where('answer_id', '=', answerId)
    .where('call_id', '=', callId)
    .executeTakeFirst()
  return row && row.approved === 1
}

/** The first decision wins. Resolves with the one that stands. */
export async function decide(sql: Sql, answerId: string, callId: string, approve: boolean): Promise<boolean> {
  await sql
    .insertInto('approvals')
    .values({ answer_id: answerId, call_id: callId, approved: Number(approve) })
    .onConflict((conflict) => conflict.doNothing())
    .execute()
  return (await readDecision(sql, answerId, callId)) === true
}
