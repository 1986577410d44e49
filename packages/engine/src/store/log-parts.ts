import type { LogPart } from './database.ts'
import { precompiled } from './precompiled.ts'
import type { Sql } from './schema.ts'

/** The parts of each answer that reach past a position, in order. */
export function readParts(sql: Sql, cursors: { answerId: string; end: number }[]): Promise<LogPart[]> {
  return sql
    .selectFrom('log_parts')
    .select(['answer_id as answerId', 'epoch', 'start_position as start', 'end_position as end', 'entries'])
    .where((row) =>
      row.or(cursors.map(({ answerId, end }) => row('answer_id', '=', answerId).and('end_position', '>', end))),
    )
    .orderBy('end_position')
    .execute()
}

export const insertPart = precompiled((sql, { answerId, epoch, start, end, entries }: LogPart) =>
  sql.insertInto('log_parts').values({ answer_id: answerId, epoch, start_position: start, end_position: end, entries }),
)

const deleteParts = precompiled((sql, { answerId }: LogPart) =>
  sql.deleteFrom('log_parts').where('answer_id', '=', answerId),
)

export async function replaceParts(sql: Sql, whole: LogPart): Promise<void> {
  await deleteParts(sql, whole)
  await insertPart(sql, whole)
}
