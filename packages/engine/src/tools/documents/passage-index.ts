import type { Passage } from './document.ts'
import { COUNT_BITS, MAX_COUNT, Postings } from './postings.ts'
import { isVague, queryTerms, textTerms } from './terms.ts'

/** BM25's usual constants: how soon repeats stop counting, and how much a passage's length counts against it. */
const SATURATION = 1.2
const LENGTH_WEIGHT = 0.6
/** A term of a passage's own heading is indexed once more behind this mark, and scores on top of the text. */
const HEADING = '#'
const HEADING_WEIGHT = 0.6
const VAGUE_WEIGHT = 0.3
const MAX_QUERY_TERMS = 32
const MAX_HITS = 6
const MAX_HITS_PER_DOCUMENT = 3
/** Passages that score below this share of the best one are noise beside it. */
const WEAKEST_SHARE = 0.35

export interface IndexedDocument {
  folder: number
  path: string
  title: string
}

export type Hit = Passage & Omit<IndexedDocument, 'folder'>

interface Entry extends Passage {
  document: IndexedDocument
}

interface Ranked {
  entry: Entry
  score: number
}

/**
 * An inverted index that ranks passages by BM25. A search is one pass over flat arrays of integers, so it stays quick
 * for a word that every passage holds.
 */
export class PassageIndex {
  readonly #postings = new Map<string, Postings>()
  readonly #numbersOf = new Map<IndexedDocument, number[]>()
  #entries: (Entry | undefined)[] = []
  /** Each passage's count of terms; 0 once it is removed. */
  #lengths: number[] = []
  #totalLength = 0
  #size = 0

  add(document: IndexedDocument, passage: Passage): void {
    const number = this.#entries.push({ ...passage, document }) - 1
    const place = `${document.path.replace(/\.\w+$/, '')} ${document.title} ${passage.section}`
    const heading = textTerms(passage.section.split(' > ').at(-1) || document.title).map((term) => HEADING + term)
    const terms = [...textTerms(`${place} ${passage.text}`), ...heading]
    for (const term of terms) {
      let postings = this.#postings.get(term)
      if (!postings) {
        postings = new Postings()
        this.#postings.set(term, postings)
      }
      postings.count(number)
    }
    this.#lengths.push(terms.length)
    this.#totalLength += terms.length
    this.#size++
    if (!this.#numbersOf.get(document)?.push(number)) this.#numbersOf.set(document, [number])
  }

  remove(document: IndexedDocument): void {
    for (const number of this.#numbersOf.get(document) ?? []) {
      this.#totalLength -= this.#lengths[number] ?? 0
      this.#lengths[number] = 0
      this.#entries[number] = undefined
      this.#size--
    }
    this.#numbersOf.delete(document)
    if (this.#entries.length > 2 * this.#size) this.#compact()
  }

  /** The best passages in the given folders, best first. */
  search(query: string, folders: number[]): Hit[] {
    const scores = this.#score([...new Set(queryTerms(query))].slice(0, MAX_QUERY_TERMS))
    let best: Ranked[] = []
    let toBeat = 0
    for (let number = 0; number < scores.length; number++) {
      const score = scores[number] ?? 0
      const entry = score > toBeat && this.#entries[number]
      if (!entry || !folders.includes(entry.document.folder)) continue
      best = admit(best, { entry, score })
      toBeat = Math.max(best[MAX_HITS - 1]?.score ?? 0, (best[0]?.score ?? 0) * WEAKEST_SHARE)
    }
    return best
      .filter(({ score }) => score >= toBeat)
      .map(({ entry: { document, ...passage } }) => ({ title: document.title, path: document.path, ...passage }))
  }

  #score(terms: string[]): Float64Array {
    const scores = new Float64Array(this.#lengths.length)
    // Vague terms only order the passages that the others found, unless there are no others.
    const telling = terms.every(isVague) ? terms : terms.filter((term) => !isVague(term))
    for (const term of telling) {
      this.#addScores(scores, term, 1, true)
      this.#addScores(scores, HEADING + term, HEADING_WEIGHT, true)
    }
    for (const term of terms) if (!telling.includes(term)) this.#addScores(scores, term, VAGUE_WEIGHT, false)
    return scores
  }

  #addScores(scores: Float64Array, term: string, weight: number, makesMatches: boolean): void {
    const postings = this.#postings.get(term)?.items
    if (!postings) return
    const lengths = this.#lengths
    const base = SATURATION * (1 - LENGTH_WEIGHT)
    const perTerm = (SATURATION * LENGTH_WEIGHT * this.#size) / this.#totalLength
    let holders = postings.length
    if (this.#size < lengths.length) for (const posting of postings) if (!lengths[posting >> COUNT_BITS]) holders--
    const rarity = weight * Math.log(1 + (this.#size - holders + 0.5) / (holders + 0.5))
    for (const posting of postings) {
      const number = posting >> COUNT_BITS
      const count = posting & MAX_COUNT
      const score = scores[number] ?? 0
      // The constant rewards holding the term at all, so that more of the query's words beat repeats of one.
      const strength = 0.5 + count / (count + base + perTerm * (lengths[number] ?? 0))
      if (makesMatches || score > 0) scores[number] = score + rarity * strength
    }
  }

  /** Renumbers the remaining passages, so that memory follows the documents and not their history. */
  #compact(): void {
    let next = 0
    const renumbered = this.#entries.map((entry) => (entry ? next++ : -1))
    const renumber = (number: number): number => renumbered[number] ?? -1
    for (const [term, postings] of this.#postings) {
      postings.renumber(renumber)
      if (postings.items.length === 0) this.#postings.delete(term)
    }
    for (const [document, numbers] of this.#numbersOf) this.#numbersOf.set(document, numbers.map(renumber))
    this.#lengths = this.#lengths.filter((_, number) => this.#entries[number])
    this.#entries = this.#entries.filter(Boolean)
  }
}

/** Adds a passage to the ranking, and keeps any one document from filling it. */
function admit(ranking: Ranked[], candidate: Ranked): Ranked[] {
  let siblings = 0
  return [...ranking, candidate]
    .sort((a, b) => b.score - a.score)
    .filter(({ entry }) => entry.document !== candidate.entry.document || ++siblings <= MAX_HITS_PER_DOCUMENT)
    .slice(0, MAX_HITS)
}
