import { foldForSearch } from '../text.ts'
import type { Turn } from './branches.ts'

/**
 * The words of a search, without the quotes and punctuation that people type around them.
 *
 * @example
 * searchWords('"annual leave"? C++') // ['annual', 'leave', 'C++']
 */
export function searchWords(query: string): string[] {
  const words = query.match(/[^\s"“”„«»「」?？¿!！¡，。、]+/g) ?? []
  const bare = words.map((word) => word.replace(/^['‘(]+|['’).,;:]+$/g, '')).filter(Boolean)
  return bare.length > 0 ? bare : (query.match(/\S+/g) ?? [])
}

/** The first of the turns that hold the most of these words, if any holds one. */
export function bestMatch<Match extends Pick<Turn, 'question' | 'answer'>>(
  turns: Match[],
  words: string[],
): Match | undefined {
  let best: Match | undefined
  let most = 0
  for (const turn of turns) {
    const text = foldForSearch(`${turn.question.message}\n${turn.answer.text}`)
    const count = words.filter((word) => text.includes(foldForSearch(word))).length
    if (count > most) [best, most] = [turn, count]
  }
  return best
}
