import type { Schema, Sql } from './schema.ts'

export type SigningKeyRow = Schema['signing_keys']

/** Newest first. */
export function listSigningKeys(sql: Sql): Promise<SigningKeyRow[]> {
  return sql.selectFrom('signing_keys').selectAll().orderBy('generation', 'desc').execute()
}

/** Of instances that add the same generation together, one succeeds. */
export async function addSigningKey(sql: Sql, row: SigningKeyRow): Promise<void> {
  await sql
    .insertInto('signing_keys')
    .values(row)
    .onConflict((conflict) => conflict.doNothing())
    .execute()
}

export async function keepSigningKey(sql: Sql, generation: number, until: number): Promise<void> {
  await sql
    .updateTable('signing_keys')
    .set({ needed_until: until })
    .where('generation', '=', generation)
    .where('needed_until', '<', until)
    .execute()
}

export async function deleteSigningKeysBefore(sql: Sql, generation: number): Promise<void> {
  await sql.deleteFrom('signing_keys').where('generation', '<', generation).execute()
}
