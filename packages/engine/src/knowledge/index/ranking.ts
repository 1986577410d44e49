import type { Corpus, Place } from './corpus.ts'
import { COUNT_BITS, IN_HEADING, IN_NAME, MAX_COUNT } from './segment.ts'
import { isVague, joinedTerms, queryTerms } from './terms.ts'
import type { QueryVector } from './vectors.ts'

/** BM25's usual constants: how soon repeats stop counting, and how much a passage's length counts against it. */
const SATURATION = 1.2
const LENGTH_WEIGHT = 0.6
/** Rewards holding a term at all, so that more of the query's words beat repeats of one. */
const PRESENCE = 0.5
const HEADING_WEIGHT = 0.6
const VAGUE_WEIGHT = 0.3
/** Of a word in a document's path or title, for each of its passages. */
const NAME_WEIGHT = 2
/** Of the same word in that document's text, where it says little about which passage is meant. */
const NAME_IN_TEXT_WEIGHT = 0.2
const MAX_QUERY_TERMS = 32
/** Passages whose words score below this share of the best one's are noise beside it. */
const WEAKEST_SHARE = 0.35
const MEANING_WEIGHT = 0.6
/** So many passages are compared exactly: those that lead by keyword, and as many that lead by a rough estimate. */
const SHORTLIST = 300

export interface Candidate extends Place {
  /** Higher is better. It compares only with those of the same search. */
  score: number
  /** The query names this passage's document better than any other. */
  isNamed: boolean
}

interface KeywordScores {
  /** For each passage. Zero is no match. */
  passages: Float32Array
  /** For each document, the part of its passages' scores that its name gave. */
  names: Float32Array
}

/** Up to `count` passages, best first: by BM25, and with `vector` by meaning too. */
export function rank(corpus: Corpus, query: string, count: number, vector?: QueryVector): Candidate[] {
  const keywords = scoreKeywords(corpus, query)
  const scored = (vector && withMeaning(corpus, keywords, vector)) ?? byKeyword(keywords.passages, count)
  const bestName = largest(keywords.names)
  return scored.slice(0, count).map(([passage, score]) => ({
    ...corpus.placeOf(passage),
    score,
    isNamed: bestName > 0 && keywords.names[corpus.owners[passage]!] === bestName,
  }))
}

function byKeyword(scores: Float32Array, count: number): [number, number][] {
  const best = largest(scores)
  return top(scores, count, best * WEAKEST_SHARE).map((passage) => [passage, scores[passage]! / best])
}

function scoreKeywords(corpus: Corpus, query: string): KeywordScores {
  const { owners, lengths, documents, passageCount, meanLength } = corpus
  const passages = new Float32Array(owners.length)
  const names = new Float32Array(documents.length)
  /** For each document, a bit for each of the query's terms that its name has. */
  const namedBy = new Int32Array(documents.length)
  const base = SATURATION * (1 - LENGTH_WEIGHT)
  const perTerm = (SATURATION * LENGTH_WEIGHT) / meanLength

  function scoreNames(term: string, bits: number): void {
    const postings = corpus.postings(IN_NAME + term)
    const weight = NAME_WEIGHT * rarity(postings.length, documents.length)
    for (const posting of postings) {
      const owner = owners[posting >>> COUNT_BITS]!
      names[owner]! += weight
      namedBy[owner]! |= bits
    }
  }

  function scoreText(term: string, bit: number, weight: number, makesMatches = true): void {
    const postings = corpus.postings(term)
    const worth = weight * rarity(postings.length, passageCount)
    for (let at = 0; at < postings.length; at++) {
      const passage = postings[at]! >>> COUNT_BITS
      if (!makesMatches && passages[passage] === 0) continue
      const count = postings[at]! & MAX_COUNT
      const strength = PRESENCE + count / (count + base + perTerm * lengths[passage]!)
      passages[passage]! += worth * strength * (namedBy[owners[passage]!]! & bit ? NAME_IN_TEXT_WEIGHT : 1)
    }
  }

  const terms = [...new Set(queryTerms(query))].slice(0, MAX_QUERY_TERMS)
  // Vague terms only order the passages that the others found, unless there are no others.
  const telling = terms.every(isVague) ? terms : terms.filter((term) => !isVague(term))
  const bitOf = (term: string): number => (telling.includes(term) ? 1 << telling.indexOf(term) : 0)
  for (const [term, [first = '', second = '']] of joinedTerms(query)) {
    if (bitOf(first) && bitOf(second)) scoreNames(term, bitOf(first) | bitOf(second))
  }
  for (const term of telling) {
    scoreNames(term, bitOf(term))
    scoreText(term, bitOf(term), 1)
    scoreText(IN_HEADING + term, bitOf(term), HEADING_WEIGHT)
  }
  for (let passage = 0; passage < owners.length; passage++) {
    if (owners[passage]! >= 0) passages[passage]! += names[owners[passage]!]!
  }
  for (const term of terms) if (!telling.includes(term)) scoreText(term, 0, VAGUE_WEIGHT, false)
  return { passages, names }
}

function rarity(holders: number, all: number): number {
  return Math.log(1 + (all - holders + 0.5) / (holders + 0.5))
}

/** Undefined where no passage has a vector yet. */
function withMeaning(corpus: Corpus, keywords: KeywordScores, vector: QueryVector): [number, number][] | undefined {
  const estimates = corpus.estimate(vector)
  const closest = top(estimates, SHORTLIST, -2)
  if (closest.length === 0) return undefined
  const shortlist = [...new Set([...top(keywords.passages, SHORTLIST, 0), ...closest])]
  const cosines = shortlist.map((passage) => corpus.cosine(vector, passage))
  const known = cosines.filter((cosine) => cosine !== undefined)
  // Models differ in the range of their cosines, so the shortlist sets the scale.
  const [least, most] = [Math.min(...known), Math.max(...known)]
  const bestWords = largest(keywords.passages) || 1
  const scored = shortlist.map((passage, index): [number, number] => {
    const words = keywords.passages[passage]! / bestWords
    const cosine = cosines[index]
    const meaning = cosine === undefined ? words : most > least ? (cosine - least) / (most - least) : 1
    return [passage, MEANING_WEIGHT * meaning + (1 - MEANING_WEIGHT) * words]
  })
  return scored.sort((a, b) => b[1] - a[1])
}

function largest(values: Float32Array): number {
  let most = 0
  for (let at = 0; at < values.length; at++) if (values[at]! > most) most = values[at]!
  return most
}

/** The places of the `count` largest values that are above `floor`, largest first. */
function top(values: Float32Array, count: number, floor: number): number[] {
  const byValue = (a: number, b: number): number => values[b]! - values[a]! || a - b
  const places: number[] = []
  for (let at = 0, toBeat = floor; at < values.length; at++) {
    if (!(values[at]! > toBeat) || places.push(at) < 2 * count) continue
    places.sort(byValue).length = count
    toBeat = values[places[count - 1]!]!
  }
  return places.sort(byValue).slice(0, count)
}
