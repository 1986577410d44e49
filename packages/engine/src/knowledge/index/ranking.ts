import type { Corpus, Place } from './corpus.ts'
import { KeywordScores } from './keywords.ts'
import { largest, top } from './top.ts'
import type { QueryVector } from './vectors.ts'

/** Passages whose words score below this share of the best one's are noise beside it. */
const WEAKEST_SHARE = 0.35
const MEANING_WEIGHT = 0.7
/** So many passages are compared exactly: those that lead by keyword, and as many that lead by a rough estimate. */
const SHORTLIST = 300
/** A document that gains this share of what the best one does is among those that the query names. */
const FAVOURED_SHARE = 0.9

export interface Candidate extends Place {
  /** Higher is better. It compares only with those of the same search. */
  score: number
  /** The query names this passage's document better than any other. */
  isNamed: boolean
}

/** The best `count` passages and perhaps some more, best first: by keyword, and with `vector` by meaning too. */
export function rank(corpus: Corpus, query: string, count: number, vector?: QueryVector): Candidate[] {
  const keywords = new KeywordScores(corpus, query)
  const scored = (vector && withMeaning(corpus, keywords, vector)) ?? byKeyword(corpus, keywords, count)
  const named = keywords.named()
  return scored.map(([passage, score]) => ({
    ...corpus.placeOf(passage),
    score,
    isNamed: named.has(corpus.owners[passage]!),
  }))
}

/** It adds the best passage of each of the best documents, since one long document could fill the list. */
function byKeyword({ owners, documents }: Corpus, keywords: KeywordScores, count: number): [number, number][] {
  const scores = keywords.passages
  const floor = keywords.bestInText * WEAKEST_SHARE
  const bests = new Float32Array(documents.length)
  const leaders = new Uint32Array(documents.length)
  for (let passage = 0; passage < scores.length; passage++) {
    if (scores[passage]! <= floor || scores[passage]! <= bests[owners[passage]!]!) continue
    bests[owners[passage]!] = scores[passage]!
    leaders[owners[passage]!] = passage
  }
  const best = largest(bests)
  const passages = new Set([...top(scores, count, floor), ...top(bests, count, floor).map((owner) => leaders[owner]!)])
  return [...passages].map((passage) => [passage, scores[passage]! / best])
}

/** Undefined where no passage has a vector yet. */
function withMeaning(corpus: Corpus, keywords: KeywordScores, vector: QueryVector): [number, number][] | undefined {
  const estimates = corpus.estimate(vector)
  const closest = top(estimates, SHORTLIST, -2)
  if (closest.length === 0) return undefined
  const bestWords = largest(keywords.passages) || 1
  const bonuses = Float32Array.from(corpus.documents, (_, owner) => keywords.fromDocument(owner) / bestWords)
  const shortlist = [
    ...new Set([
      ...top(keywords.passages, SHORTLIST, 0),
      ...closest,
      ...closestOfFavoured(corpus, keywords, estimates, bonuses),
    ]),
  ]
  const cosines = shortlist.map((passage) => corpus.cosine(vector, passage))
  const known = cosines.filter((cosine) => cosine !== undefined)
  // Models differ in the range of their cosines, so the shortlist sets the scale.
  const [least, most] = [Math.min(...known), Math.max(...known)]
  const scored = shortlist.map((passage, index): [number, number] => {
    const words = keywords.passages[passage]! / bestWords
    const cosine = cosines[index]
    const meaning = cosine === undefined ? words : most > least ? (cosine - least) / (most - least) : 1
    // A vector cannot tell one company's or year's report from another's, so the document's score adds to both parts.
    const owner = corpus.owners[passage]!
    const byMeaning = cosine === undefined ? meaning : meaning * keywords.fit(owner) + bonuses[owner]!
    return [passage, MEANING_WEIGHT * byMeaning + (1 - MEANING_WEIGHT) * words]
  })
  return scored.sort((a, b) => b[1] - a[1])
}

/** Among many reports that are alike, those that the query names would have few of the closest passages. */
function closestOfFavoured(
  { owners }: Corpus,
  keywords: KeywordScores,
  estimates: Float32Array,
  bonuses: Float32Array,
): number[] {
  const favour = bonuses.map((bonus, owner) => bonus * keywords.fit(owner))
  const least = largest(favour) * FAVOURED_SHARE
  if (favour.filter((one) => one >= least).length > favour.length / 2) return []
  const own = estimates.map((estimate, passage) => (favour[owners[passage]!]! >= least ? estimate : Number.NaN))
  return top(own, SHORTLIST / 3, -2)
}
