import type { Logger } from '@millrace/service'
import { type FoundPassage, findPassages } from '../store/document-content.ts'
import { findVersions, type StoredDocument, type Versions } from '../store/documents.ts'
import type { Sql } from '../store/schema.ts'
import type { Candidate } from './index/ranking.ts'
import type { Indexing } from './indexing.ts'
import { passageInContext } from './providers.ts'
import type { Collection } from './settings.ts'

const MOST_HITS = 6
const MOST_HITS_A_DOCUMENT = 3
const CANDIDATES = 100
/** This many of the best passages are read from the store, and shown to a reranker. */
const FINALISTS = 30
/** Lowers a passage whose page has a better one, since the model can read on around that. */
const SAME_PAGE_WEIGHT = 0.85
/** Where it has met a passage that is gone, a search waits this long for the index to have what replaces it. */
const REPLACEMENT_MS = 2000
const RERANKER_WEIGHT = 0.4

export interface Hit extends Omit<FoundPassage, 'collection'> {
  collection: Collection
}

export interface Findings {
  hits: Hit[]
  /** The collections whose folders could not be read. */
  missing: Collection[]
  /** The providers that the search had to do without. */
  failed: ('embeddings' | 'reranker')[]
}

/** One caller's view of some collections. Every passage that it gives has just been read from the store. */
export class Search {
  readonly #indexing: Indexing
  readonly #sql: Sql
  readonly #collections: Collection[]
  readonly #logger: Logger

  constructor(indexing: Indexing, sql: Sql, collections: Collection[], logger: Logger) {
    this.#indexing = indexing
    this.#sql = sql
    this.#collections = collections
    this.#logger = logger
  }

  /** The best passages, of all documents or of one. */
  async find(text: string, signal: AbortSignal, documentId?: string): Promise<Findings> {
    const { thread, embeddings, reranker } = this.#indexing
    const failed: Findings['failed'] = []
    const doWithout = (provider: Findings['failed'][number]) => (error: Error) => {
      signal.throwIfAborted()
      this.#logger.warn({ cause: error.message }, `a search went on without its ${provider}`)
      failed.push(provider)
      return undefined
    }
    const keys = this.#collections.map(({ key }) => key)
    const [vector, gone] = await Promise.all([
      text.trim() ? embeddings?.ofQuery(text, signal).catch(doWithout('embeddings')) : undefined,
      thread.folders.missing(keys),
      this.#indexing.catchUp(),
    ])
    const mostADocument = documentId ? MOST_HITS : MOST_HITS_A_DOCUMENT
    const shortlist = async (): Promise<Candidate[]> => {
      const candidates = await thread.index.search({
        text,
        count: CANDIDATES,
        collections: keys.filter((key) => !gone.includes(key)),
        documentId,
        meaning: embeddings && vector && { model: embeddings.name, vector },
      })
      return spread(candidates, FINALISTS, (mostADocument * FINALISTS) / MOST_HITS)
    }
    const places = await shortlist()
    let finalists = await this.#read(places)
    if (finalists.length < places.length || (documentId && places.length === 0)) {
      await this.#indexing.catchUp(REPLACEMENT_MS)
      finalists = await this.#read(await shortlist())
    }
    if (reranker && finalists.length > 1) {
      const scores = await reranker.score(text, finalists.map(passageInContext), signal).catch(doWithout('reranker'))
      if (scores) finalists = reranked(finalists, scores)
    }
    return {
      hits: spread(acrossPages(finalists), MOST_HITS, mostADocument),
      missing: this.#collections.filter(({ key }) => gone.includes(key)),
      failed,
    }
  }

  /** What a collection has at a path. Files from macOS spell their accents apart, and a model writes them together. */
  async versions({ key }: Collection, path: string): Promise<Versions | undefined> {
    const spellings = [...new Set([path, path.normalize('NFC'), path.normalize('NFD')])]
    const versions = await findVersions(this.#sql, key, spellings)
    const stored = spellings.find((spelling) => versions.has(spelling))
    if (stored === undefined) return undefined
    const [isHeld] = await this.#indexing.thread.folders.holds([{ collection: key, path: stored }])
    return isHeld ? versions.get(stored) : undefined
  }

  /** The version at a path whose passages are searched. */
  async document(collection: Collection, path: string): Promise<StoredDocument | undefined> {
    const versions = await this.versions(collection, path)
    return versions?.replaced ?? versions?.latest
  }

  /** Some of a document's passages, in order. */
  passages({ id, passages }: StoredDocument, from: number, count: number): Promise<Hit[]> {
    const ordinals = Array.from({ length: count }, (_, step) => from + step)
    return this.#read(ordinals.flatMap((ordinal) => (ordinal < passages ? { documentId: id, ordinal } : [])))
  }

  async #read<Place extends { documentId: string; ordinal: number }>(
    places: Place[],
  ): Promise<(Omit<Place, 'page'> & Hit)[]> {
    const found = await findPassages(this.#sql, places)
    const held = await this.#indexing.thread.folders.holds(found.map(({ collection, path }) => ({ collection, path })))
    const rows = found.filter((_, index) => held[index])
    return places.flatMap((place) => {
      const row = rows.find(({ document_id, ordinal }) => document_id === place.documentId && ordinal === place.ordinal)
      const collection = this.#collections.find(({ key }) => key === row?.collection)
      return row && collection ? { ...place, ...row, collection } : []
    })
  }
}

/** A reranker reads a passage but cannot tell whose or which year's report it is from, so the first order keeps a say. */
function reranked<Ranked extends { score: number }>(finalists: Ranked[], scores: number[]): Ranked[] {
  const [first, second] = [toUnitRange(finalists.map(({ score }) => score)), toUnitRange(scores)]
  const scoreAt = (at: number): number => RERANKER_WEIGHT * (second[at] ?? 0) + (1 - RERANKER_WEIGHT) * (first[at] ?? 0)
  return finalists.map((finalist, at) => ({ ...finalist, score: scoreAt(at) })).sort((a, b) => b.score - a.score)
}

function toUnitRange(values: number[]): number[] {
  const [least, most] = [Math.min(...values), Math.max(...values)]
  return values.map((value) => (value - least) / (most - least || 1))
}

function acrossPages<Ranked extends Hit & { score: number }>(ranking: Ranked[]): Ranked[] {
  return ranking
    .map((hit, at) => {
      const isOnPage = ({ document_id, page }: Hit): boolean => document_id === hit.document_id && page === hit.page
      const isRepeat = hit.page !== null && ranking.findIndex(isOnPage) < at
      return isRepeat ? { ...hit, score: hit.score * SAME_PAGE_WEIGHT } : hit
    })
    .sort((a, b) => b.score - a.score)
}

/** The first `count`, without letting one document fill the list, unless the query names it. */
function spread<Ranked extends Omit<Candidate, 'page'> & { page: number | null }>(
  ranking: Ranked[],
  count: number,
  mostADocument: number,
): Ranked[] {
  const taken = new Map<string, number>()
  return ranking
    .filter(({ documentId, isNamed }) => {
      taken.set(documentId, (taken.get(documentId) ?? 0) + 1)
      return isNamed || (taken.get(documentId) ?? 0) <= mostADocument
    })
    .slice(0, count)
}
