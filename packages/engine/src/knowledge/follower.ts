import { readPassages } from '../store/document-content.ts'
import { type ChangedDocument, readChanges, readDocuments, readRevisions } from '../store/documents.ts'
import type { Sql } from '../store/schema.ts'
import { yieldIfBusy } from '../yield.ts'
import { SEGMENT_PASSAGES } from './index/search-index.ts'
import type { IndexThread } from './index-thread.ts'

const IDS_AT_ONCE = 500

/** Brings an instance's index up to the store. After a start it adds only what the index's file lacks. */
export class Follower {
  readonly #sql: Sql
  readonly #index: IndexThread['index']
  readonly #keys: string[]
  readonly #model: string | undefined
  readonly #revisions = new Map<string, number>()
  #hasCaughtUp = false

  /** `model` names the vectors to take. */
  constructor(sql: Sql, index: IndexThread['index'], keys: string[], model: string | undefined) {
    this.#sql = sql
    this.#index = index
    this.#keys = keys
    this.#model = model
  }

  /** The last revision of a collection that the index has. */
  revisionOf(key: string): number {
    return this.#revisions.get(key) ?? 0
  }

  async catchUp(): Promise<void> {
    const changed = (await readRevisions(this.#sql, this.#keys)).filter(
      (row) => row.revision > this.revisionOf(row.key),
    )
    for (const { key, revision } of changed) await this.#follow(key, revision)
    if (!this.#hasCaughtUp) await this.#index.removeUnconfirmed()
    this.#hasCaughtUp = true
    if (changed.length > 0) await this.#compact()
  }

  async #follow(key: string, target: number): Promise<void> {
    const lacking: ChangedDocument[] = []
    const gone = new Set<string>()
    let revision = this.revisionOf(key)
    // The first time it reads to the very end: a document that has moved past the target must not pass for a removed one.
    while (revision < target || !this.#hasCaughtUp) {
      await yieldIfBusy()
      const page = await readChanges(this.#sql, key, revision)
      if (page.length === 0) break
      revision = page.at(-1)?.revision ?? revision
      for (const { id, status } of page) if (status === 'removed' || status === 'purged') gone.add(id)
      const wanted = page.filter(({ status }) => status === 'read').map((row) => this.#wanted(row))
      const ids = new Set(await this.#index.lacking(wanted))
      lacking.push(...page.filter(({ id }) => ids.has(id)))
    }
    await this.#add(lacking.filter(({ id }) => !gone.has(id)))
    // Last, so that a search which meets an old version knows to wait for the new one.
    if (gone.size > 0) await this.#index.remove([...gone])
    this.#revisions.set(key, Math.max(revision, target))
  }

  #wanted({ id, embedded_with, passages }: ChangedDocument): { id: string; model: string | undefined } {
    return { id, model: passages > 0 && embedded_with === this.#model ? this.#model : undefined }
  }

  async #compact(): Promise<void> {
    const ids = await this.#index.scattered()
    const documents: ChangedDocument[] = []
    for (let start = 0; start < ids.length; start += IDS_AT_ONCE) {
      const some = ids.slice(start, start + IDS_AT_ONCE)
      const rows = (await readDocuments(this.#sql, some)).filter(({ status }) => status === 'read')
      const kept = new Set(rows.map(({ id }) => id))
      await this.#index.remove(some.filter((id) => !kept.has(id)))
      documents.push(...rows)
    }
    await this.#add(documents)
  }

  async #add(documents: ChangedDocument[]): Promise<void> {
    for (let start = 0, end = 0; start < documents.length; start = end) {
      for (let size = 0; end < documents.length && size < SEGMENT_PASSAGES; end++) size += documents[end]?.passages ?? 0
      await this.#addSegment(documents.slice(start, end))
    }
  }

  async #addSegment(documents: ChangedDocument[]): Promise<void> {
    const byId = new Map(documents.map((row) => [row.id, { ...row, path: row.path ?? '' }]))
    await this.#index.startSegment()
    for await (const batch of readPassages(this.#sql, documents, this.#model)) {
      await this.#index.add(
        batch.flatMap(({ document_id, section, text, page, vector }) => {
          const document = byId.get(document_id)
          // A copy, since the driver's buffer may be a view of a much larger one.
          const passage = { section, text, page: page ?? undefined, vector: vector ? new Int8Array(vector) : undefined }
          return document ? [[document, passage]] : []
        }),
      )
    }
    await this.#index.finishSegment(this.#model)
  }
}
