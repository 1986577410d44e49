import { sql as fragment, type RawBuilder } from 'kysely'
import { ChatError } from '../errors.ts'
import { insertAudit } from './audit.ts'
import type { Database, Queries } from './database.ts'
import type { Schema, Sql } from './schema.ts'
import { type Statement, statement } from './statement.ts'
import { splitOwner } from './usage.ts'

// Collections and their documents. Each change takes its collection's next revision, in one guarded write, so
// revisions are committed in order and an index can follow them.

export type StoredDocument = Schema['documents']
type Totals = Pick<Schema['collections'], 'revision' | 'bytes' | 'passages'>
type Current = Pick<StoredDocument, 'id' | 'size' | 'passages' | 'hash' | 'status'>

export const MOST_PASSAGES = 2_000_000
const MOST_BYTES = 50 * 1024 ** 3
const PAGE = 500
/** A removed document's row stays this long, for every running instance to see it. */
const TOMBSTONE_MS = 60 * 60 * 1000

export interface DocumentChange {
  collection: string
  path: string
  /** The owner who asked for it, or empty for a folder. */
  actor: string
}

/** Reads a collection, decides, and writes unless it has changed meanwhile. False if `decide` found nothing to do. */
async function changeCollection(
  queries: Queries,
  key: string,
  selection: Statement,
  decide: (totals: Totals, current: Current | undefined) => { totals: Totals; changes: Statement[] } | undefined,
): Promise<boolean> {
  for (;;) {
    const { before = { revision: 0, bytes: 0, passages: 0 }, current } = await queries.read({
      before: statement<Totals>`select revision, bytes, passages from collections where key = ${key}`,
      current: statement<Current>`select id, size, passages, hash, status from documents where ${selection}`,
    })
    const decision = decide(before, current)
    if (!decision) return false
    const { revision, bytes, passages } = decision.totals
    const guard = statement`insert into collections (key, revision, bytes, passages, model, model_owner, seen_at)
      values (${key}, ${revision}, ${bytes}, ${passages}, '', '', ${Date.now()})
      on conflict (key) do update set revision = excluded.revision, bytes = excluded.bytes, passages = excluded.passages
      where collections.revision = ${before.revision}`
    if (await queries.write({ guards: [guard], changes: decision.changes })) return true
  }
}

function atPath({ collection, path }: DocumentChange): Statement {
  return statement`collection = ${collection} and path = ${path}`
}

/** Only what somebody asked for is audited. A folder's files change outside Millrace. */
function audited(action: 'document.added' | 'document.removed', change: DocumentChange, size: number): Statement[] {
  const details = { collection: change.collection.replace(/^api:/, ''), path: change.path, size }
  return change.actor ? [insertAudit(splitOwner(change.actor), { action, details })] : []
}

function withoutDocument(totals: Totals, current: Current | undefined): { totals: Totals; changes: Statement[] } {
  if (!current) return { totals, changes: [] }
  const revision = totals.revision + 1
  return {
    totals: { revision, bytes: totals.bytes - current.size, passages: totals.passages - current.passages },
    changes: [
      statement`update documents set status = 'removed', path = null, title = '', revision = ${revision},
        purge_at = ${Date.now()} where id = ${current.id}`,
    ],
  }
}

/** Puts a staged document at its path, in place of any other. False if the same bytes are there already. */
export function addDocument(
  queries: Queries,
  change: DocumentChange,
  { id, size, hash }: Pick<StoredDocument, 'id' | 'size' | 'hash'>,
): Promise<boolean> {
  return changeCollection(queries, change.collection, atPath(change), (before, current) => {
    if (current?.hash === hash && current.status !== 'failed') return undefined
    const { totals, changes } = withoutDocument(before, current)
    if (totals.bytes + size > MOST_BYTES) {
      throw new ChatError('storage_full', `A collection holds at most ${MOST_BYTES / 1024 ** 3} GiB of files.`)
    }
    const revision = totals.revision + 1
    const placing = statement`update documents set status = 'waiting', path = ${change.path}, revision = ${revision},
      purge_at = null where id = ${id}`
    return {
      totals: { ...totals, revision, bytes: totals.bytes + size },
      changes: [...changes, placing, ...audited('document.added', change, size)],
    }
  })
}

/** False if there was none. Its content is purged afterwards, and nothing can reach it meanwhile. */
export function removeDocument(queries: Queries, change: DocumentChange): Promise<boolean> {
  return changeCollection(queries, change.collection, atPath(change), (before, current) => {
    if (!current) return undefined
    const { totals, changes } = withoutDocument(before, current)
    return { totals, changes: [...changes, ...audited('document.removed', change, current.size)] }
  })
}

export type ReadingOutcome = { title: string; passages: number } | { cause: string }

/** Gives the outcome that was stored, or nothing if the document has been removed or another instance was first. */
export async function finishReading(
  queries: Queries,
  { id, collection }: StoredDocument,
  wanted: ReadingOutcome,
): Promise<ReadingOutcome | undefined> {
  let outcome = wanted
  const isStored = await changeCollection(queries, collection, statement`id = ${id}`, (totals, current) => {
    if (current?.status !== 'waiting') return undefined
    const isFull = 'passages' in wanted && totals.passages + wanted.passages > MOST_PASSAGES
    outcome = isFull ? { cause: `does not fit: a collection holds at most ${MOST_PASSAGES} passages` } : wanted
    const { title = '', passages = 0, cause } = outcome as { title?: string; passages?: number; cause?: string }
    const revision = totals.revision + 1
    const change = statement`update documents set status = ${cause ? 'failed' : 'read'}, cause = ${cause}, title = ${title},
      passages = ${passages}, revision = ${revision}, claimed_by = '' where id = ${id}`
    return { totals: { ...totals, revision, passages: totals.passages + passages }, changes: [change] }
  })
  return isStored ? outcome : undefined
}

export async function finishEmbedding(queries: Queries, key: string, ids: string[], model: string): Promise<void> {
  await changeCollection(queries, key, statement`1 = 0`, (totals) => ({
    totals: { ...totals, revision: totals.revision + ids.length },
    changes: ids.map(
      (id, index) => statement`update documents set embedded_with = ${model}, claimed_by = '',
        revision = ${totals.revision + index + 1} where id = ${id} and status = 'read'`,
    ),
  }))
}

/** Whether a column names no live instance but perhaps this one. */
function isFree({ now, instanceId }: Database, column: string): RawBuilder<boolean> {
  return fragment`${fragment.ref(column)} not in (select id from instances where expires_at > ${now} and id != ${instanceId})`
}

/** Two ranges, which an index can serve. */
function lacksVectors(model: string): RawBuilder<boolean> {
  return fragment`(embedded_with < ${model} or embedded_with > ${model})`
}

/** Takes what `choose` picks of the documents that have waited longest. A claim lasts as long as its instance's lease. */
export async function claimForReading(
  database: Database,
  key: string,
  choose: (waiting: { id: string; size: number }[]) => { id: string }[],
): Promise<StoredDocument[]> {
  const { sql, instanceId } = database
  const free = isFree(database, 'claimed_by')
  const waiting = sql.selectFrom('documents').where('collection', '=', key).where('status', '=', 'waiting').where(free)
  // The last condition always holds, and lets the index give the order.
  const oldest = waiting.select(['id', 'size']).where('embedded_with', '=', '').orderBy('revision').limit(32)
  for (let rows = await oldest.execute(); rows.length > 0; rows = await oldest.execute()) {
    const ids = choose(rows).map(({ id }) => id)
    const claim = sql.updateTable('documents').set({ claimed_by: instanceId }).where('id', 'in', ids)
    const claimed = await claim.where('status', '=', 'waiting').where(free).returningAll().execute()
    if (claimed.length > 0) return claimed
  }
  return []
}

export async function claimForEmbedding(
  database: Database,
  key: string,
  model: string,
  count: number,
): Promise<StoredDocument[]> {
  const { sql, instanceId } = database
  const free = isFree(database, 'claimed_by')
  const read = sql.selectFrom('documents').select('id').where('collection', '=', key).where('status', '=', 'read')
  for (const side of ['<', '>'] as const) {
    const claimed = await sql
      .updateTable('documents')
      .set({ claimed_by: instanceId, embedded_with: '' })
      .where('id', 'in', read.where('embedded_with', side, model).where(free).limit(count))
      .where('embedded_with', side, model)
      .where(free)
      .returningAll()
      .execute()
    if (claimed.length > 0) return claimed
  }
  return []
}

/** Notes that these collections are in use. */
export async function markInUse(sql: Sql, keys: string[]): Promise<void> {
  const blank = { revision: 0, bytes: 0, passages: 0, model: '', model_owner: '', seen_at: Date.now() }
  await sql
    .insertInto('collections')
    .values(keys.toSorted().map((key) => ({ key, ...blank })))
    .onConflict((conflict) => conflict.column('key').doUpdateSet({ seen_at: blank.seen_at }))
    .execute()
}

/**
 * Says whether this instance may embed a collection with its model. In a deploy that changes the model, old and new
 * instances would undo each other's work, so the one that started last decides, for as long as it lives.
 */
export async function chooseModel(database: Database, key: string, model: string, isStart: boolean): Promise<boolean> {
  const { sql, instanceId } = database
  const row = await sql.selectFrom('collections').select('model').where('key', '=', key).executeTakeFirst()
  if (row?.model === model && !isStart) return true
  const { numUpdatedRows } = await sql
    .updateTable('collections')
    .set({ model, model_owner: instanceId })
    .where('key', '=', key)
    .$if(!isStart, (update) => update.where(isFree(database, 'model_owner')))
    .executeTakeFirst()
  return numUpdatedRows > 0
}

export function readRevisions(sql: Sql, keys: string[]): Promise<{ key: string; revision: number }[]> {
  return sql.selectFrom('collections').select(['key', 'revision']).where('key', 'in', keys).execute()
}

export type ChangedDocument = Pick<
  StoredDocument,
  'id' | 'collection' | 'path' | 'title' | 'status' | 'passages' | 'embedded_with' | 'revision'
>

function selectChanged(sql: Sql) {
  return sql
    .selectFrom('documents')
    .select(['id', 'collection', 'path', 'title', 'status', 'passages', 'embedded_with', 'revision'])
}

/** One page of the documents that have changed since a revision, oldest first. */
export function readChanges(sql: Sql, key: string, after: number): Promise<ChangedDocument[]> {
  const changed = selectChanged(sql).where('collection', '=', key).where('revision', '>', after)
  return changed.orderBy('revision').limit(PAGE).execute()
}

export function readDocuments(sql: Sql, ids: string[]): Promise<ChangedDocument[]> {
  return selectChanged(sql).where('id', 'in', ids).execute()
}

export function findDocument(sql: Sql, key: string, path: string): Promise<StoredDocument | undefined> {
  return sql
    .selectFrom('documents')
    .selectAll()
    .where('collection', '=', key)
    .where('path', '=', path)
    .executeTakeFirst()
}

/** One page, by path. */
export function listDocuments(sql: Sql, key: string, after: string, limit = PAGE): Promise<StoredDocument[]> {
  const own = sql.selectFrom('documents').selectAll().where('collection', '=', key)
  return own.where('path', '>', after).orderBy('path').limit(limit).execute()
}

export async function saveStamp(sql: Sql, id: string, stamp: string): Promise<void> {
  await sql.updateTable('documents').set({ stamp }).where('id', '=', id).execute()
}

/** The documents that are still to be read, embedded with `model`, or taken into an index that has `revision`. */
export async function countPending(sql: Sql, key: string, revision: number, model?: string): Promise<number> {
  const unembedded = model === undefined ? fragment`1 = 0` : lacksVectors(model)
  const { count } = await sql
    .selectFrom('documents')
    .select(({ fn }) => fn.countAll<number>().as('count'))
    .where('collection', '=', key)
    .where('status', 'in', ['waiting', 'read'])
    .where(fragment<boolean>`(status = 'waiting' or revision > ${revision} or ${unembedded})`)
    .executeTakeFirstOrThrow()
  return count
}

export async function isAnyWaiting(sql: Sql, key: string): Promise<boolean> {
  const waiting = sql.selectFrom('documents').select('id').where('collection', '=', key).where('status', '=', 'waiting')
  return (await waiting.limit(1).executeTakeFirst()) !== undefined
}

/** The keys, among those that start with `prefix`, of collections with documents that no instance has used since then. */
export async function listUnused(sql: Sql, prefix: string, since: number): Promise<string[]> {
  const unused = sql.selectFrom('collections').select('key').where('key', 'like', `${prefix}%`)
  return (await unused.where('seen_at', '<', since).where('bytes', '>', 0).execute()).map(({ key }) => key)
}

/** The removed documents that still have content, and the uploads that were never finished. */
export function listToPurge(sql: Sql): Promise<Pick<StoredDocument, 'id' | 'status'>[]> {
  return sql.selectFrom('documents').select(['id', 'status']).where('purge_at', '<=', Date.now()).limit(PAGE).execute()
}

export async function finishPurge(sql: Sql, { id, status }: Pick<StoredDocument, 'id' | 'status'>): Promise<void> {
  const row = { status: 'purged', hash: '', purge_at: Date.now() + TOMBSTONE_MS } as const
  if (status === 'removed') await sql.updateTable('documents').set(row).where('id', '=', id).execute()
  else await sql.deleteFrom('documents').where('id', '=', id).execute()
}
