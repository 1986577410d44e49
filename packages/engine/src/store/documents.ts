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

const MOST_PASSAGES = 2_000_000
const MOST_BYTES = 50 * 1024 ** 3
const PAGE = 500
/** A removed document's row stays this long, for every running instance to see it. */
const TOMBSTONE_MS = 60 * 60 * 1000

/** Who changes which collection. */
export interface Origin {
  collection: string
  /** The owner who asked for it, or empty for a folder. */
  actor: string
}

export interface NewDocument extends Pick<StoredDocument, 'id' | 'size' | 'hash' | 'stamp'> {
  path: string
}

/** The statements of one write to a collection, and its totals after them. */
class Draft {
  readonly totals: Totals
  readonly changes: Statement[] = []

  constructor(totals: Totals) {
    this.totals = { ...totals }
  }

  update(id: string, assignments: Statement, condition = statement`1 = 1`): void {
    const revision = ++this.totals.revision
    this.changes.push(
      statement`update documents set ${assignments}, revision = ${revision} where id = ${id} and ${condition}`,
    )
  }

  remove({ id, size, passages }: StoredDocument): void {
    this.totals.bytes -= size
    this.totals.passages -= passages
    this.update(id, statement`status = 'removed', path = null, title = '', purge_at = ${Date.now()}`)
  }

  /** Only what somebody asked for is audited. A folder's files change outside Millrace. */
  audit(
    action: 'document.added' | 'document.removed',
    { collection, actor }: Origin,
    path: string,
    size: number,
  ): void {
    const details = { collection: collection.replace(/^api:/, ''), path, size }
    if (actor) this.changes.push(insertAudit(splitOwner(actor), { action, details }))
  }
}

/** Reads a collection and what it has at some paths, decides, and writes unless it has changed meanwhile. */
async function changeCollection<Result>(
  queries: Queries,
  key: string,
  paths: string[],
  decide: (draft: Draft, versions: Map<string, Versions>) => Result,
): Promise<Result> {
  for (;;) {
    const { before = { revision: 0, bytes: 0, passages: 0 } } = await queries.read({
      before: statement<Totals>`select revision, bytes, passages from collections where key = ${key}`,
    })
    const draft = new Draft(before)
    const result = decide(draft, await findVersions(queries.sql, key, paths))
    if (draft.changes.length === 0) return result
    const { revision, bytes, passages } = draft.totals
    const guard = statement`insert into collections (key, revision, bytes, passages, model, model_owner, seen_at)
      values (${key}, ${revision}, ${bytes}, ${passages}, '', '', ${Date.now()})
      on conflict (key) do update set revision = excluded.revision, bytes = excluded.bytes, passages = excluded.passages
      where collections.revision = ${before.revision}`
    if (await queries.write({ guards: [guard], changes: draft.changes })) return result
  }
}

/** Whether adding these bytes would change nothing. */
export function isKnown(versions: Versions | undefined, hash: string): versions is Versions {
  return versions?.latest.hash === hash && versions.latest.status !== 'failed'
}

/** Puts staged documents at their paths, which must differ. Gives those that it added: the others were there already. */
export function addDocuments(queries: Queries, origin: Origin, documents: NewDocument[]): Promise<NewDocument[]> {
  const paths = documents.map(({ path }) => path)
  return changeCollection(queries, origin.collection, paths, (draft, versions) => {
    const added = documents.filter(({ path, hash }) => !isKnown(versions.get(path), hash))
    let outgoingBytes = 0
    for (const { id, path, size } of added) {
      const { latest, replaced } = versions.get(path) ?? {}
      if (latest && latest.status !== 'read') draft.remove(latest)
      outgoingBytes += (latest?.status === 'read' ? latest : replaced)?.size ?? 0
      draft.totals.bytes += size
      draft.update(id, statement`status = 'waiting', path = ${path}, purge_at = null`)
      draft.audit('document.added', origin, path, size)
    }
    if (added.length === 0 || draft.totals.bytes - outgoingBytes <= MOST_BYTES) return added
    throw new ChatError('storage_full', `A collection holds at most ${MOST_BYTES / 1024 ** 3} GiB of files.`)
  })
}

/** False if there was none. Their content is purged afterwards, and nothing can reach it meanwhile. */
export function removeDocuments(queries: Queries, origin: Origin, paths: string[]): Promise<boolean> {
  return changeCollection(queries, origin.collection, paths, (draft, versions) => {
    for (const [path, { latest, replaced }] of versions) {
      if (replaced) draft.remove(replaced)
      draft.remove(latest)
      draft.audit('document.removed', origin, path, latest.size)
    }
    return versions.size > 0
  })
}

export type ReadingOutcome = Pick<StoredDocument, 'id' | 'status' | 'title' | 'passages' | 'cause'> & { path: string }

export function failedReading({ id, path }: { id: string; path: string | null }, cause: string): ReadingOutcome {
  return { id, path: path ?? '', status: 'failed', title: '', passages: 0, cause }
}

/**
 * Stores outcomes, and removes the versions that their documents replace. Gives them as they were stored, without those
 * whose document has been removed, or for which another instance was first.
 */
export function finishReading(queries: Queries, key: string, wanted: ReadingOutcome[]): Promise<ReadingOutcome[]> {
  const paths = wanted.map(({ path }) => path)
  return changeCollection(queries, key, paths, (draft, versions) =>
    wanted.flatMap((read) => {
      const { latest, replaced } = versions.get(read.path) ?? {}
      if (latest?.id !== read.id || latest.status !== 'waiting') return []
      if (replaced) draft.remove(replaced)
      const fits = draft.totals.passages + read.passages <= MOST_PASSAGES
      const outcome = fits
        ? read
        : failedReading(read, `does not fit: a collection holds at most ${MOST_PASSAGES} passages`)
      const { id, status, cause, title, passages } = outcome
      draft.totals.passages += passages
      draft.update(
        id,
        statement`status = ${status}, cause = ${cause}, title = ${title}, passages = ${passages}, claimed_by = ''`,
      )
      return outcome
    }),
  )
}

export function finishEmbedding(queries: Queries, key: string, ids: string[], model: string): Promise<void> {
  return changeCollection(queries, key, [], (draft) => {
    for (const id of ids)
      draft.update(id, statement`embedded_with = ${model}, claimed_by = ''`, statement`status = 'read'`)
  })
}

/** Whether this instance may claim a row: the column names no other live instance. */
function isFree({ now, instanceId }: Database, column: string): RawBuilder<boolean> {
  return fragment`${fragment.ref(column)} not in (select id from instances where expires_at > ${now} and id != ${instanceId})`
}

/** Written as two ranges, since `!=` could not use an index. */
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

/** What a path holds. */
export interface Versions {
  latest: StoredDocument
  /** The previous version, which search goes on using while the latest waits to be read. */
  replaced?: StoredDocument | undefined
}

export async function findVersions(sql: Sql, key: string, paths: string[]): Promise<Map<string, Versions>> {
  const versions = new Map<string, Versions>()
  if (paths.length === 0) return versions
  const rows = await sql
    .selectFrom('documents')
    .selectAll()
    .where('collection', '=', key)
    .where('path', 'in', paths)
    .execute()
  for (const row of rows.sort((a, b) => Number(a.status === 'waiting') - Number(b.status === 'waiting'))) {
    const path = row.path ?? ''
    versions.set(path, { latest: row, replaced: versions.get(path)?.latest })
  }
  return versions
}

/** One page of the latest versions, by path. */
export function listDocuments(sql: Sql, key: string, after: string, limit = PAGE): Promise<StoredDocument[]> {
  const own = sql.selectFrom('documents').selectAll().where('collection', '=', key)
  const isLatest = fragment<boolean>`(status = 'waiting' or not exists (select 1 from documents as later
    where later.collection = ${key} and later.path = documents.path and later.status = 'waiting'))`
  return own.where('path', '>', after).where(isLatest).orderBy('path').limit(limit).execute()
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
