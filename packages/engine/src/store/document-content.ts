import { sql as fragment } from 'kysely'
import { inSmallBatches, yieldIfBusy } from '../yield.ts'
import type { NewDocument, StoredDocument } from './documents.ts'
import type { Schema, Sql } from './schema.ts'

// A document's bytes, passages and vectors. Each statement moves little enough to stall no stream.

const PIECE_BYTES = 384 * 1024
const PASSAGES_AT_ONCE = 128
/** No upload takes this long to be stored. */
const UPLOAD_MS = 60 * 60 * 1000

export type StoredPassage = Schema['passages']

/** Stores files without their paths. One that never gets its path is purged. */
export async function stageDocuments(
  sql: Sql,
  collection: string,
  files: (NewDocument & { bytes: Uint8Array })[],
): Promise<void> {
  const now = Date.now()
  const blank = { collection, title: '', passages: 0, embedded_with: '', claimed_by: '', revision: 0 }
  const staged = { ...blank, status: 'staged', added_at: now, purge_at: now + UPLOAD_MS } as const
  await sql
    .insertInto('documents')
    .values(files.map(({ id, size, hash, stamp }) => ({ id, size, hash, stamp, ...staged })))
    .execute()
  const pieces = files.flatMap(({ id, bytes }) =>
    Array.from({ length: Math.ceil(bytes.length / PIECE_BYTES) }, (_, piece) => {
      const start = piece * PIECE_BYTES
      const data = Buffer.from(bytes.buffer, bytes.byteOffset + start, Math.min(PIECE_BYTES, bytes.length - start))
      return { bytes: data.length, row: { document_id: id, start, data } }
    }),
  )
  for await (const batch of inSmallBatches(pieces)) {
    await sql
      .insertInto('document_pieces')
      .values(batch.map(({ row }) => row))
      .execute()
  }
}

export async function dropStaged(sql: Sql, ids: string[]): Promise<void> {
  await sql
    .updateTable('documents')
    .set({ purge_at: 0 })
    .where('id', 'in', ids)
    .where('status', '=', 'staged')
    .execute()
}

/** The bytes of documents that are each in one piece, by id. An empty or purged one has none. */
export async function readSmallFiles(sql: Sql, documents: StoredDocument[]): Promise<Map<string, Buffer>> {
  const ids = documents.map(({ id }) => id)
  const rows = await sql.selectFrom('document_pieces').selectAll().where('document_id', 'in', ids).execute()
  return new Map(rows.map((row) => [row.document_id, row.data]))
}

/** Fails, and does not end early, if the document is purged meanwhile. */
export async function* readBytes(sql: Sql, { id, size }: StoredDocument): AsyncIterable<Buffer> {
  const pieces = sql.selectFrom('document_pieces').select('data').where('document_id', '=', id)
  for (let start = 0; start < size; start += PIECE_BYTES) {
    await yieldIfBusy()
    yield (await pieces.where('start', '=', start).executeTakeFirstOrThrow()).data
  }
}

/** Stores passages in batches, which small documents share. It writes over what an instance that died has left. */
export class PassageWriter {
  readonly #sql: Sql
  readonly #rows: StoredPassage[] = []

  constructor(sql: Sql) {
    this.#sql = sql
  }

  /** Gives their number. The last few are stored only by `flush`. */
  async add(id: string, passages: Iterable<{ section: string; page?: number; text: string }>): Promise<number> {
    let count = 0
    for (const { section, page = null, text } of passages) {
      if (this.#rows.push({ document_id: id, ordinal: count++, section, page, text }) >= PASSAGES_AT_ONCE)
        await this.flush()
    }
    return count
  }

  async flush(): Promise<void> {
    if (this.#rows.length === 0) return
    await this.#sql
      .insertInto('passages')
      .values(this.#rows.splice(0))
      .onConflict((conflict) =>
        conflict.columns(['document_id', 'ordinal']).doUpdateSet(({ ref }) => ({
          section: ref('excluded.section'),
          page: ref('excluded.page'),
          text: ref('excluded.text'),
        })),
      )
      .execute()
    await yieldIfBusy()
  }
}

export async function saveVectors(sql: Sql, rows: Schema['passage_vectors'][]): Promise<void> {
  await sql
    .insertInto('passage_vectors')
    .values(rows)
    .onConflict((conflict) =>
      conflict
        .columns(['document_id', 'ordinal'])
        .doUpdateSet(({ ref }) => ({ model: ref('excluded.model'), vector: ref('excluded.vector') })),
    )
    .execute()
}

/** The passages of these documents with their vectors by `model`, in batches. Each document's come together, in order. */
export async function* readPassages(
  sql: Sql,
  documents: Pick<StoredDocument, 'id' | 'passages'>[],
  model = '',
): AsyncGenerator<(StoredPassage & { vector: Buffer | null })[]> {
  const read = async (ids: string[], from: number, to: number) => {
    await yieldIfBusy()
    return sql
      .selectFrom('passages as p')
      .leftJoin('passage_vectors as v', (join) =>
        join.onRef('v.document_id', '=', 'p.document_id').onRef('v.ordinal', '=', 'p.ordinal').on('model', '=', model),
      )
      .selectAll('p')
      .select('vector')
      .where('p.document_id', 'in', ids)
      .where('p.ordinal', '>=', from)
      .where('p.ordinal', '<', to)
      .orderBy('p.document_id')
      .orderBy('p.ordinal')
      .execute()
  }
  let small: string[] = []
  let count = 0
  for (const { id, passages } of documents) {
    if (passages > PASSAGES_AT_ONCE) {
      for (let from = 0; from < passages; from += PASSAGES_AT_ONCE) {
        yield read([id], from, Math.min(passages, from + PASSAGES_AT_ONCE))
      }
      continue
    }
    small.push(id)
    count += passages
    if (count < PASSAGES_AT_ONCE) continue
    yield read(small, 0, PASSAGES_AT_ONCE)
    ;[small, count] = [[], 0]
  }
  if (small.length > 0) yield read(small, 0, PASSAGES_AT_ONCE)
}

export interface FoundPassage extends StoredPassage {
  collection: string
  path: string
  title: string
}

/** Those of the passages whose documents are still there. This is what makes a removal take effect at once. */
export async function findPassages(
  sql: Sql,
  places: { documentId: string; ordinal: number }[],
): Promise<FoundPassage[]> {
  if (places.length === 0) return []
  const wanted = fragment.join(
    places.map((place) => fragment`(${place.documentId}, cast(${place.ordinal} as integer))`),
  )
  const { rows } = await fragment<FoundPassage>`
    select passages.*, collection, path, title from (values ${wanted}) as wanted
    join passages on document_id = column1 and ordinal = column2
    join documents on id = document_id where status = 'read'`.execute(sql)
  return rows
}

/** How many passages of each document have a vector by `model`. */
export async function countVectors(sql: Sql, ids: string[], model: string): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map()
  const rows = await sql
    .selectFrom('passage_vectors')
    .select(({ fn }) => ['document_id', fn.countAll<number>().as('count')])
    .where('document_id', 'in', ids)
    .where('model', '=', model)
    .groupBy('document_id')
    .execute()
  return new Map(rows.map((row) => [row.document_id, row.count]))
}

/** For after a write: a document that was removed meanwhile may have been purged before the write arrived. */
export async function purgeIfRemoved(sql: Sql, ids: string[]): Promise<void> {
  const removed = sql.selectFrom('documents').select('id').where('id', 'in', ids).where('path', 'is', null)
  for (const { id } of await removed.execute()) await purgeContent(sql, id)
}

export async function purgeContent(sql: Sql, id: string): Promise<void> {
  const parts = [
    ['passage_vectors', 'ordinal', PASSAGES_AT_ONCE],
    ['passages', 'ordinal', PASSAGES_AT_ONCE],
    ['document_pieces', 'start', 4],
  ] as const
  for (const [name, key, count] of parts) {
    const [table, column] = [fragment.table(name), fragment.ref(key)]
    const deletion = fragment`delete from ${table} where document_id = ${id} and ${column} in
      (select ${column} from ${table} where document_id = ${id} limit ${count})`
    // Whatever a race leaves behind goes with the document's row.
    while ((await deletion.execute(sql)).numAffectedRows) await yieldIfBusy()
  }
}
