import { type Period, periodOfDocument } from './periods.ts'
import { nameStarts, textTerms } from './terms.ts'
import { packVectors, type VectorBlock } from './vectors.ts'

/** A posting is a passage's number, followed by this many bits that count the term in it. */
export const COUNT_BITS = 8
export const MAX_COUNT = (1 << COUNT_BITS) - 1
/** Goes before each term of a passage's own heading, which is indexed once more. */
export const IN_HEADING = '#'
/** Goes before each term of a document's path and title, which is indexed with its first passage. */
export const IN_NAME = '@'
/** Goes before each way that a word of a file's name starts. */
export const STARTS_NAME = '^'

export interface DocumentToIndex {
  id: string
  collection: string
  path: string
  title: string
}

export interface PassageToIndex {
  section: string
  text: string
  page?: number | undefined
  vector?: Int8Array | undefined
}

export interface IndexedDocument {
  id: string
  collection: string
  /** Its passages are these of the segment's. */
  first: number
  count: number
  hasVectors: boolean
  period: Period | undefined
}

/**
 * An inverted index of some documents, which never changes. It is flat arrays, so it loads without being parsed, and
 * holds hashes of terms but no text.
 */
export interface Segment {
  documents: IndexedDocument[]
  /** In rising order. */
  hashes: Float64Array
  /** Where each term's postings start, and where the last one's end. */
  starts: Uint32Array
  postings: Uint32Array
  /** For each passage: its count of terms, and its page or 0. */
  lengths: Uint16Array
  pages: Uint32Array
  vectors: VectorBlock | undefined
}

/** Takes each document's passages together, and in order. */
export class SegmentBuilder {
  readonly #documents: IndexedDocument[] = []
  readonly #postings = new Map<string, number[]>()
  readonly #lengths: number[] = []
  readonly #pages: number[] = []
  readonly #vectors: (Int8Array | undefined)[] = []

  add({ id, collection, path, title }: DocumentToIndex, { section, text, page, vector }: PassageToIndex): void {
    const number = this.#lengths.length
    let document = this.#documents.at(-1)
    if (document?.id !== id) {
      document = { id, collection, first: number, count: 0, hasVectors: true, period: periodOfDocument(path, title) }
      this.#documents.push(document)
      for (const term of textTerms(`${path.replace(/\.\w+$/, '')} ${title}`)) this.#count(IN_NAME + term, number)
      for (const term of nameStarts(path)) this.#count(STARTS_NAME + term, number)
    }
    document.count++
    document.hasVectors &&= vector !== undefined
    const terms = textTerms(`${section} ${text}`)
    for (const term of terms) this.#count(term, number)
    for (const term of textTerms(section.split(' > ').at(-1) ?? '')) this.#count(IN_HEADING + term, number)
    this.#lengths.push(Math.min(Math.max(terms.length, 1), 0xffff))
    this.#pages.push(page ?? 0)
    this.#vectors.push(vector)
  }

  /** `model` names what made the vectors. */
  build(model = ''): Segment {
    const lists = new Map([...this.#postings].map(([term, list]) => [hashOf(term), list]))
    const hashes = Float64Array.from(lists.keys()).sort()
    const starts = new Uint32Array(hashes.length + 1)
    const postings = new Uint32Array([...lists.values()].reduce((sum, list) => sum + list.length, 0))
    let end = 0
    hashes.forEach((hash, index) => {
      for (const posting of lists.get(hash) ?? []) postings[end++] = posting
      starts[index + 1] = end
    })
    return {
      documents: this.#documents,
      hashes,
      starts,
      postings,
      lengths: Uint16Array.from(this.#lengths),
      pages: Uint32Array.from(this.#pages),
      vectors: packVectors(model, this.#vectors),
    }
  }

  #count(term: string, passage: number): void {
    const list = this.#postings.get(term)
    const last = list?.at(-1) ?? 0
    if (!list) this.#postings.set(term, [(passage << COUNT_BITS) | 1])
    else if (last >>> COUNT_BITS !== passage) list.push((passage << COUNT_BITS) | 1)
    else if ((last & MAX_COUNT) < MAX_COUNT) list[list.length - 1] = last + 1
  }
}

export function postingsOf({ hashes, starts, postings }: Segment, hash: number): Uint32Array {
  let [low, high] = [0, hashes.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if ((hashes[middle] as number) < hash) low = middle + 1
    else high = middle
  }
  return hashes[low] === hash ? postings.subarray(starts[low], starts[low + 1]) : postings.subarray(0, 0)
}

/** 53 bits, so that a word is taken for another once in billions of searches. */
export function hashOf(term: string): number {
  let [low, high] = [0x811c9dc5, 0x2545f491]
  for (let index = 0; index < term.length; index++) {
    const code = term.charCodeAt(index)
    low = Math.imul(low ^ code, 0x01000193)
    high = Math.imul(high ^ (high >>> 15) ^ code, 0x5bd1e995)
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0)
}
