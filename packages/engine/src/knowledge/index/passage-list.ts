import { yieldIfBusy } from '../../yield.ts'
import { Corpus } from './corpus.ts'
import { rank } from './ranking.ts'
import { type PassageToIndex, SegmentBuilder } from './segment.ts'

const NO_NAME = { id: '', collection: '', path: '', title: '' }

/**
 * Indexes passages that are at hand, in memory and without stalling a stream. The function that it gives finds the
 * places of those that match a query by keyword, best first.
 *
 *     const search = await indexPassages(passages)
 *     search('parental leave', 10).map((place) => passages[place])
 */
export async function indexPassages(passages: PassageToIndex[]): Promise<(query: string, count: number) => number[]> {
  const builder = new SegmentBuilder()
  for (const passage of passages) {
    builder.add(NO_NAME, passage)
    await yieldIfBusy()
  }
  const segment = builder.build()
  const corpus = new Corpus(new Map([[segment, segment.documents]]))
  return (query, count) =>
    rank(corpus, query, count)
      .slice(0, count)
      .map(({ ordinal }) => ordinal)
}
