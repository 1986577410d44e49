import type { Corpus } from './corpus.ts'
import { fitOf, isPeriodTerm, periodIn } from './periods.ts'
import { COUNT_BITS, IN_HEADING, IN_NAME, MAX_COUNT, STARTS_NAME } from './segment.ts'
import { isVague, joinedTerms, queryTerms } from './terms.ts'
import { largest } from './top.ts'

/** BM25's usual constants: how soon repeats stop counting, and how much a passage's length counts against it. */
const SATURATION = 1.2
const LENGTH_WEIGHT = 0.6
/** Rewards holding a term at all, so that more of the query's words beat repeats of one. */
const PRESENCE = 0.5
const HEADING_WEIGHT = 0.6
const VAGUE_WEIGHT = 0.3
/** The weight of a word in a document's path or title, for each of its passages. */
const NAME_WEIGHT = 0.6
/** Added to that in a long document, if other documents hardly use the word: a company, a product or a project. */
const SUBJECT_WEIGHT = 4
/** The weight of such a word if the name lacks it, but at least this share and number of the passages have it. */
const THEME = { weight: 1.5, share: 0.1, passages: 5 }
/** A word of a long document's name loses this much weight in its text, where it hardly tells passages apart. */
const NAME_IN_TEXT_LOSS = 0.8
/** A document with this many passages gets half of the adjustments for a long one. */
const HALF_LONG = 20
/** Sets of query terms are kept as the bits of a 32-bit integer. */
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
  /** For each document: what it gave to each of its passages, and how much of that for being about the query's subject. */
  readonly #documents: Float32Array
  readonly #subjects: Float32Array
  /** For each document, from 0 to 1: how well its year and quarter suit the query. */
  readonly #fits: Float32Array
  readonly #corpus: Corpus
  /** For each document, a bit for each of the query's terms that names it. */
  readonly #namedBy: Int32Array
  /** The same for the terms that name a time, where the document's name has one too. */
  readonly #datedBy: Int32Array

  constructor(corpus: Corpus, query: string) {
    const { owners, documents } = corpus
    this.#corpus = corpus
    this.passages = new Float32Array(owners.length)
    this.#documents = new Float32Array(documents.length)
    this.#subjects = new Float32Array(documents.length)
    this.#namedBy = new Int32Array(documents.length)
    this.#datedBy = new Int32Array(documents.length)

    const terms = [...new Set(queryTerms(query))].slice(0, MAX_QUERY_TERMS)
    // Vague terms only order the passages that the others found, unless there are no others.
    const telling = terms.every(isVague) ? terms : terms.filter((term) => !isVague(term))
    const bitOf = (term = ''): number => (telling.includes(term) ? 1 << telling.indexOf(term) : 0)
    const shares = new Map<string, number>()
    for (const [term, words] of joinedTerms(query)) {
      const bits = words.reduce((all, word) => all | bitOf(word), 0)
      // The words of one name count as one between them.
      if (bitOf(words[0]) && this.#scoreDocuments(term, bits))
        for (const word of words) shares.set(word, 1 / words.length)
    }
    for (const term of telling) {
      this.#scoreDocuments(term, bitOf(term))
      const share = shares.get(term) ?? 1
      this.#scorePassages(term, bitOf(term), share)
      this.#scorePassages(IN_HEADING + term, bitOf(term), share * HEADING_WEIGHT)
    }
    this.#fits = this.#fitPeriods(query)
    let bestInText = 0
    for (let passage = 0; passage < owners.length; passage++) {
      const owner = owners[passage]!
      if (owner < 0) continue
      const inText = this.passages[passage]! * this.#fits[owner]!
      if (inText > bestInText) bestInText = inText
      this.passages[passage] = inText + this.#documents[owner]!
    }
    this.bestInText = bestInText
    for (const term of terms) if (!telling.includes(term)) this.#scorePassages(term, 0, VAGUE_WEIGHT, false)
  }

  /** The documents whose names match the query, and that suit it best as a whole. */
  named(): Set<number> {
    const scores = this.#documents.map((score, owner) => (this.#namedBy[owner] ? score * this.#fits[owner]! : 0))
    const best = largest(scores)
    return new Set([...scores.keys()].filter((owner) => best > 0 && scores[owner] === best))
  }

  /** What a document gives its passages, as far as it is too long for its name to describe each of them. */
  fromDocument(owner: number): number {
    const subject = this.#subjects[owner]!
    return subject + (this.#documents[owner]! - subject) * this.#longness(owner)
  }

  fit(owner: number): number {
    return this.#fits[owner]!
  }

  /** Of the documents on the query's subject, the one that fits best loses nothing, since there is no better. */
  #fitPeriods(query: string): Float32Array {
    const periods = this.#corpus.documents.map(({ document }) => document.period)
    const leading = largest(this.#subjects) / 2
    const rivals = periods.flatMap((period, owner) => (period && this.#subjects[owner]! >= leading ? period : []))
    const asked = periodIn(query)
    const newest = rivals.reduce((last, { years }) => Math.max(last, ...years), 0)
    const best = rivals.reduce((most, period) => Math.max(most, fitOf(period, asked, newest)), 0) || 1
    return Float32Array.from(periods, (period) => (period ? Math.min(1, fitOf(period, asked, newest) / best) : 1))
  }

  /** True if the term is in the name of a long document. */
  #scoreDocuments(term: string, bits: number): boolean {
    const { documents } = this.#corpus
    const named = this.#corpus.holders(IN_NAME + term).owners
    const shortened = named.length > 0 ? [] : this.#corpus.holders(STARTS_NAME + term).owners
    const { owners, counts, total } = this.#corpus.holders(term)
    const themed = owners.filter(
      (owner) => counts[owner]! >= Math.max(THEME.passages, THEME.share * documents[owner]!.document.count),
    )
    const isPeriod = isPeriodTerm(term)
    for (const [group, always, ifOwn] of [
      [named, NAME_WEIGHT, SUBJECT_WEIGHT],
      [shortened.filter((owner) => counts[owner]! > 0), 0, SUBJECT_WEIGHT],
      [themed, 0, THEME.weight],
    ] as const) {
      const ownShare = (1 + group.reduce((sum, owner) => sum + counts[owner]!, 0)) / (1 + total)
      const worth = rarity(group.length, documents.length)
      // A company's short notice is as much about it as its long report.
      const longness = group.reduce((most, owner) => Math.max(most, this.#longness(owner)), 0)
      const subject = isPeriod ? 0 : worth * ifOwn * ownShare ** 2 * longness
      for (const owner of group) {
        this.#documents[owner]! += worth * always + subject
        this.#subjects[owner]! += subject
      }
    }
    for (const owner of named) this.#namedBy[owner]! |= bits
    // Otherwise a report would gain by a year for not being that year's.
    if (isPeriod && (named.length > 0 || /^[fc]y/.test(term)))
      for (const owner of owners) if (documents[owner]!.document.period) this.#datedBy[owner]! |= bits
    return named.some((owner) => this.#longness(owner) >= 0.5)
  }

  #scorePassages(term: string, bit: number, weight: number, makesMatches = true): void {
    const { owners, lengths, passageCount, meanLength } = this.#corpus
    const [scores, namedBy, datedBy] = [this.passages, this.#namedBy, this.#datedBy]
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
      const loss = (namedBy[owner]! | datedBy[owner]!) & bit ? NAME_IN_TEXT_LOSS * this.#longness(owner) : 0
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
