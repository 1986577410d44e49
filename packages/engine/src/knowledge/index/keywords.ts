import type { Corpus } from './corpus.ts'
import { COUNT_BITS, IN_HEADING, IN_NAME, MAX_COUNT } from './segment.ts'
import { isVague, joinedTerms, queryTerms } from './terms.ts'
import { largest } from './top.ts'

/** BM25's usual constants: how soon repeats stop counting, and how much a passage's length counts against it. */
const SATURATION = 1.2
const LENGTH_WEIGHT = 0.6
/** Rewards holding a term at all, so that more of the query's words beat repeats of one. */
const PRESENCE = 0.5
const HEADING_WEIGHT = 0.6
const VAGUE_WEIGHT = 0.3
/** Of a word in a document's path or title, for each of its passages. */
const NAME_WEIGHT = 0.6
/** On top of that in a long document, if other documents hardly use the word: a company, a product or a project. */
const SUBJECT_WEIGHT = 4
/** Of such a word where the name lacks it, but at least this share and number of the passages have it. */
const THEME = { weight: 1.5, share: 0.1, passages: 5 }
/** What a word loses in the text of a long document that it names, where it says little about which passage is meant. */
const NAME_IN_TEXT_LOSS = 0.8
/** A document with this many passages counts as half long. */
const HALF_LONG = 20
/** One for each bit of an integer. */
const MAX_QUERY_TERMS = 32

/**
 * Scores passages by BM25, and adds to each what its document scores. A question such as "Acme's turnover in 2023"
 * names a report with some of its words, and a passage in it with the others.
 */
export class KeywordScores {
  /** For each passage. Zero is no match. */
  readonly passages: Float32Array
  /** The best that a passage scores by its own words. */
  readonly bestInText: number
  /** For each document: what it gave to each of its passages. */
  readonly #documents: Float32Array
  readonly #corpus: Corpus
  /** For each document, a bit for each of the query's terms that names it. */
  readonly #namedBy: Int32Array

  constructor(corpus: Corpus, query: string) {
    const { owners, documents } = corpus
    this.#corpus = corpus
    this.passages = new Float32Array(owners.length)
    this.#documents = new Float32Array(documents.length)
    this.#namedBy = new Int32Array(documents.length)

    const terms = [...new Set(queryTerms(query))].slice(0, MAX_QUERY_TERMS)
    // Vague terms only order the passages that the others found, unless there are no others.
    const telling = terms.every(isVague) ? terms : terms.filter((term) => !isVague(term))
    const bitOf = (term = ''): number => (telling.includes(term) ? 1 << telling.indexOf(term) : 0)
    for (const [term, [first, second]] of joinedTerms(query)) {
      if (bitOf(first) && bitOf(second)) this.#scoreDocuments(term, bitOf(first) | bitOf(second))
    }
    for (const term of telling) {
      this.#scoreDocuments(term, bitOf(term))
      this.#scorePassages(term, bitOf(term), 1)
      this.#scorePassages(IN_HEADING + term, bitOf(term), HEADING_WEIGHT)
    }
    this.bestInText = largest(this.passages)
    for (let passage = 0; passage < owners.length; passage++) {
      if (owners[passage]! >= 0) this.passages[passage]! += this.#documents[owners[passage]!]!
    }
    for (const term of terms) if (!telling.includes(term)) this.#scorePassages(term, 0, VAGUE_WEIGHT, false)
  }

  /** The documents whose names match the query, and that score best as a whole. */
  named(): Set<number> {
    const best = this.#documents.reduce(
      (most, score, owner) => (this.#namedBy[owner] ? Math.max(most, score) : most),
      0,
    )
    const named = new Set<number>()
    this.#documents.forEach((score, owner) => {
      if (score === best && this.#namedBy[owner]) named.add(owner)
    })
    return named
  }

  /** What a passage has from its document, as far as that is too long for its name to describe each passage. */
  fromDocument(passage: number): number {
    const owner = this.#corpus.owners[passage]!
    return this.#documents[owner]! * this.#longness(owner)
  }

  #scoreDocuments(term: string, bits: number): void {
    const { documents } = this.#corpus
    const named = this.#corpus.holders(IN_NAME + term).owners
    const { owners, counts, total } = this.#corpus.holders(term)
    const themed = owners.filter(
      (owner) => counts[owner]! >= Math.max(THEME.passages, THEME.share * documents[owner]!.document.count),
    )
    for (const [group, always, ifOwn] of [
      [named, NAME_WEIGHT, SUBJECT_WEIGHT],
      [themed, 0, THEME.weight],
    ] as const) {
      const ownShare = (1 + group.reduce((sum, owner) => sum + counts[owner]!, 0)) / (1 + total)
      const worth = rarity(group.length, documents.length)
      for (const owner of group)
        this.#documents[owner]! += worth * (always + ifOwn * ownShare ** 2 * this.#longness(owner))
    }
    for (const owner of named) this.#namedBy[owner]! |= bits
  }

  #scorePassages(term: string, bit: number, weight: number, makesMatches = true): void {
    const { owners, lengths, passageCount, meanLength } = this.#corpus
    const [scores, namedBy] = [this.passages, this.#namedBy]
    const postings = this.#corpus.postings(term)
    const worth = weight * rarity(postings.length, passageCount)
    const base = SATURATION * (1 - LENGTH_WEIGHT)
    const perTerm = (SATURATION * LENGTH_WEIGHT) / meanLength
    for (let at = 0; at < postings.length; at++) {
      const passage = postings[at]! >>> COUNT_BITS
      if (!makesMatches && scores[passage] === 0) continue
      const count = postings[at]! & MAX_COUNT
      const strength = PRESENCE + count / (count + base + perTerm * lengths[passage]!)
      const owner = owners[passage]!
      const loss = namedBy[owner]! & bit ? NAME_IN_TEXT_LOSS * this.#longness(owner) : 0
      scores[passage]! += worth * strength * (1 - loss)
    }
  }

  /** From 0 to 1. A short document's name is only one more heading. */
  #longness(owner: number): number {
    const { count } = this.#corpus.documents[owner]!.document
    return count / (count + HALF_LONG)
  }
}

function rarity(holders: number, all: number): number {
  return Math.log(1 + (all - holders + 0.5) / (holders + 0.5))
}
