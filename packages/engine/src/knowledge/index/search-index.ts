import { Corpus } from './corpus.ts'
import { type Candidate, rank } from './ranking.ts'
import {
  type DocumentToIndex,
  type IndexedDocument,
  type PassageToIndex,
  type Segment,
  SegmentBuilder,
} from './segment.ts'
import type { SegmentFile } from './segment-file.ts'
import { QueryVector } from './vectors.ts'

/** A segment is closed once it has this many passages. */
export const SEGMENT_PASSAGES = 4096
/** With more small segments than this, the smallest are built again as one. */
const MOST_SMALL_SEGMENTS = 16

export interface IndexQuery {
  text: string
  count: number
  /** The keys of the collections to search. */
  collections: string[]
  documentId?: string | undefined
  meaning?: { model: string; vector: Float32Array } | undefined
}

/** All the segments of an instance. Where two hold the same document, the later one counts. */
export class SearchIndex {
  readonly #file: SegmentFile
  readonly #current = new Map<string, { document: IndexedDocument; segment: Segment }>()
  /** For each segment, the documents that still count. */
  readonly #live = new Map<Segment, Set<IndexedDocument>>()
  /** What came from the file, and has not been seen in the store since. */
  readonly #unconfirmed: Set<string>
  #builder = new SegmentBuilder()

  constructor(file: SegmentFile) {
    this.#file = file
    for (const segment of file.segments.keys()) this.#take(segment)
    this.#unconfirmed = new Set(this.#current.keys())
  }

  /** The ids of those documents that it lacks, or has without their vectors by `model`. */
  lacking(documents: { id: string; model: string | undefined }[]): string[] {
    return documents.flatMap(({ id, model }) => {
      this.#unconfirmed.delete(id)
      const known = this.#current.get(id)
      const hasVectors = known?.document.hasVectors && known.segment.vectors?.model === model
      return known && (model === undefined || hasVectors) ? [] : id
    })
  }

  remove(ids: string[]): void {
    for (const id of ids) {
      const known = this.#current.get(id)
      if (!known) continue
      this.#current.delete(id)
      const live = this.#live.get(known.segment)
      live?.delete(known.document)
      if (live?.size !== 0) continue
      this.#live.delete(known.segment)
      this.#file.remove(known.segment)
    }
  }

  removeUnconfirmed(): void {
    this.remove([...this.#unconfirmed])
    this.#unconfirmed.clear()
  }

  startSegment(): void {
    this.#builder = new SegmentBuilder()
  }

  add(passages: [DocumentToIndex, PassageToIndex][]): void {
    for (const [document, passage] of passages) this.#builder.add(document, passage)
  }

  finishSegment(model: string | undefined): void {
    const segment = this.#builder.build(model)
    this.startSegment()
    if (segment.documents.length === 0) return
    this.#file.add(segment)
    this.#take(segment)
  }

  /** The documents to add again, so that segments which are small or mostly dead can go. */
  scattered(): string[] {
    const sized = [...this.#live].map(([segment, live]) => ({
      live,
      capacity: segment.lengths.length,
      size: [...live].reduce((sum, { count }) => sum + count, 0),
    }))
    const small = sized.filter(({ size }) => size < SEGMENT_PASSAGES / 4).sort((a, b) => a.size - b.size)
    const smallest = small.length > MOST_SMALL_SEGMENTS ? small.slice(0, MOST_SMALL_SEGMENTS / 2) : []
    const hollow = sized.filter(({ size, capacity }) => size < capacity / 2)
    return [...new Set([...smallest, ...hollow])].flatMap(({ live }) => [...live].map(({ id }) => id))
  }

  search({ text, count, collections, documentId, meaning }: IndexQuery): Candidate[] {
    const corpus = new Corpus(
      this.#live,
      ({ id, collection }) => collections.includes(collection) && (documentId ?? id) === id,
    )
    return rank(corpus, text, count, meaning && new QueryVector(meaning.model, meaning.vector))
  }

  #take(segment: Segment): void {
    this.remove(segment.documents.map(({ id }) => id))
    this.#live.set(segment, new Set(segment.documents))
    for (const document of segment.documents) this.#current.set(document.id, { document, segment })
  }
}
