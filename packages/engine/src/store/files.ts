import { yieldIfBusy } from '../yield.ts'
import type { Sql } from './schema.ts'

/** Small enough to stall nothing, and a multiple of three, so that pieces can be turned into base64 one by one. */
const PIECE_BYTES = 384 * 1024
const PIECES_AT_ONCE = 4
/** No question takes this long to be stored. */
const UPLOAD_MS = 10 * 60 * 1000

/**
 * Stores a question's files a piece at a time. They are loose until the question is stored, and are deleted if it is
 * refused after all, or the process dies.
 */
export async function stageFiles(sql: Sql, questionId: string, files: Buffer[]): Promise<void> {
  await sql
    .insertInto('loose_files')
    .values({ question_id: questionId, purge_at: Date.now() + UPLOAD_MS })
    .execute()
  for (const [ordinal, file] of files.entries()) {
    for (let start = 0; start < file.length; start += PIECE_BYTES) {
      const data = file.subarray(start, start + PIECE_BYTES)
      await sql.insertInto('file_pieces').values({ question_id: questionId, ordinal, start, data }).execute()
      await yieldIfBusy()
    }
  }
}

/** Deletes a question's staged files now, unless they have been kept. */
export async function dropStagedFiles(sql: Sql, questionId: string): Promise<void> {
  const { numUpdatedRows } = await sql
    .updateTable('loose_files')
    .set({ purge_at: 0 })
    .where('question_id', '=', questionId)
    .executeTakeFirst()
  if (numUpdatedRows > 0) await purgeLooseFiles(sql)
}

export async function purgeLooseFiles(sql: Sql): Promise<void> {
  const due = await sql.selectFrom('loose_files').select('question_id').where('purge_at', '<', Date.now()).execute()
  for (const { question_id: id } of due) {
    const some = sql.selectFrom('file_pieces').select(['ordinal', 'start']).where('question_id', '=', id)
    const deletion = sql
      .deleteFrom('file_pieces')
      .where('question_id', '=', id)
      .where((row) =>
        row(row.refTuple('ordinal', 'start'), 'in', some.limit(PIECES_AT_ONCE).$asTuple('ordinal', 'start')),
      )
    // Deleting nothing does not show that nothing is left: another purge may have taken the same pieces first.
    while ((await deletion.executeTakeFirst()).numDeletedRows > 0 || (await some.limit(1).executeTakeFirst())) {
      await yieldIfBusy()
    }
    await sql.deleteFrom('loose_files').where('question_id', '=', id).execute()
  }
}

/** Fails, and does not end early, if the file is erased meanwhile. */
export async function* readFile(sql: Sql, questionId: string, ordinal: number, size: number): AsyncIterable<Buffer> {
  for (let start = 0; start < size; ) {
    await yieldIfBusy()
    const { data } = await sql
      .selectFrom('file_pieces')
      .select('data')
      .where('question_id', '=', questionId)
      .where('ordinal', '=', ordinal)
      .where('start', '=', start)
      .executeTakeFirstOrThrow()
    start += data.length
    yield data
  }
}
