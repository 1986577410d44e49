import { COUNT_BITS, hashOf, type IndexedDocument, postingsOf, type Segment } from './segment.ts'
import type { QueryVector } from './vectors.ts'

const LEFT_OUT = -1

interface Part {
  segment: Segment
  /** The number of its first passage. */
  start: number
}

export interface Place {
  documentId: string
  /** Counts the document's passages from 0. */
  ordinal: number
  page: number
}

/**
 * The documents that one search may see, with their passages numbered across segments. Every statistic is counted over
 * these alone, so that what a caller may not read cannot even change the order of their results.
 */
export class Corpus {
  readonly documents: (Part & { document: IndexedDocument })[] = []
  /** For each passage, its document's place in `documents`, or -1. */
  readonly owners: Int32Array
  readonly lengths: Uint16Array
  readonly passageCount: number = 0
  readonly meanLength: number
  readonly #parts: Part[] = []
  readonly #found: Uint32Array
  readonly #counts: Uint32Array

  constructor(
    segments: Map<Segment, Iterable<IndexedDocument>>,
    includes: (document: IndexedDocument) => boolean = () => true,
  ) {
    let end = 0
    for (const [segment, live] of segments) {
      const documents = [...live].filter(includes)
      if (documents.length === 0) continue
      for (const document of documents) this.documents.push({ segment, start: end, document })
      this.#parts.push({ segment, start: end })
      end += segment.lengths.length
    }
    const owners = new Int32Array(end).fill(LEFT_OUT)
    const lengths = new Uint16Array(end)
    for (const { segment, start } of this.#parts) lengths.set(segment.lengths, start)
    let totalLength = 0
    for (const [owner, { start, document }] of this.documents.entries()) {
      const first = start + document.first
      for (let passage = first; passage < first + document.count; passage++) {
        owners[passage] = owner
        totalLength += lengths[passage]!
      }
      this.passageCount += document.count
    }
    this.owners = owners
    this.lengths = lengths
    this.meanLength = totalLength / this.passageCount
    this.#found = new Uint32Array(end)
    this.#counts = new Uint32Array(this.documents.length)
  }

  /** Valid until the next call. */
  postings(term: string): Uint32Array {
    const [hash, found, owners] = [hashOf(term), this.#found, this.owners]
    let count = 0
    for (const { segment, start } of this.#parts) {
      const postings = postingsOf(segment, hash)
      const shift = start * 2 ** COUNT_BITS
      for (let at = 0; at < postings.length; at++) {
        const posting = postings[at]! + shift
        if (owners[posting >>> COUNT_BITS] !== LEFT_OUT) found[count++] = posting
      }
    }
    return found.subarray(0, count)
  }

  /** The documents that have a term, how many passages of each have it, and how many in all. Valid until the next call. */
  holders(term: string): { owners: number[]; counts: Uint32Array; total: number } {
    const postings = this.postings(term)
    const counts = this.#counts.fill(0)
    const owners: number[] = []
    for (let at = 0; at < postings.length; at++) {
      const owner = this.owners[postings[at]! >>> COUNT_BITS]!
      if (counts[owner]!++ === 0) owners.push(owner)
    }
    return { owners, counts, total: postings.length }
  }

  /** A rough cosine for each passage, or NaN where it has no vector. */
  estimate(query: QueryVector): Float32Array {
    const estimates = new Float32Array(this.owners.length).fill(Number.NaN)
    for (const { segment, start } of this.#parts) {
      if (query.suits(segment.vectors)) query.estimate(segment.vectors, estimates.subarray(start))
    }
    for (let passage = 0; passage < estimates.length; passage++) {
      const owner = this.owners[passage]!
      if (owner === LEFT_OUT || !this.documents[owner]!.document.hasVectors) estimates[passage] = Number.NaN
    }
    return estimates
  }

  cosine(query: QueryVector, passage: number): number | undefined {
    const { segment, start, document } = this.documents[this.owners[passage]!]!
    return document.hasVectors && query.suits(segment.vectors)
      ? query.cosine(segment.vectors, passage - start)
      : undefined
  }

  placeOf(passage: number): Place {
    const { segment, start, document } = this.documents[this.owners[passage]!]!
    return { documentId: document.id, ordinal: passage - start - document.first, page: segment.pages[passage - start]! }
  }
}
