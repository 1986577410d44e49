import { stemmer } from 'stemmer'
import { isStopWordInCapitals, isUnspacedStopWord, stopWordsOf, VAGUE_WORDS } from './stop-words.ts'

const CJK = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー`
const SOUTHEAST_ASIAN = String.raw`\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`
const RUN = new RegExp(
  String.raw`[${CJK}]+|[${SOUTHEAST_ASIAN}]+|[[\p{L}\p{N}\p{M}]--[${CJK}${SOUTHEAST_ASIAN}]]+`,
  'gv',
)
const ASCII_RUN = /[a-zA-Z0-9]+/g
const STARTS_CJK = new RegExp(`^[${CJK}]`, 'v')
const STARTS_SOUTHEAST_ASIAN = new RegExp(`^[${SOUTHEAST_ASIAN}]`, 'v')
/** Accents, and the vowel points of Hebrew and Arabic: marks that people leave out when they type. */
const OPTIONAL_MARKS = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\u0640/g
/** Soft hyphens, joiners and direction marks, which sit unseen inside words. */
const INVISIBLE = /[\u00ad\u200c-\u200f\u2060\ufeff]/g
/** A year that is joined to a word, as in FY2024, 2024Q3 and FY24. */
const JOINED_YEAR = /^(\p{L}*|[QH]\d)((?:19|20)\d\d)(\p{L}.*)?$|^[FC]Y(\d\d)$/iu
const LONGEST_TERM = 64
const REMEMBERED_WORDS = 100_000

const segmenter = new Intl.Segmenter('und', { granularity: 'word' })
const vagueTerms = new Set([...VAGUE_WORDS].map(stem))
const termsOfWord = new Map<string, string[]>()

/** The terms under which a text is indexed, repeats included. */
export function textTerms(text: string): string[] {
  const terms: string[] = []
  for (const run of runsOf(text)) {
    const known = termsOfWord.get(run)
    if (known) for (const term of known) terms.push(term)
    else if (STARTS_CJK.test(run)) terms.push(...run, ...pairsOf(run))
    else if (STARTS_SOUTHEAST_ASIAN.test(run)) terms.push(...segmentsOf(run))
    else terms.push(...wordTerms(run))
  }
  return terms
}

/** The terms that say what a query is about, in order. A text that holds the query's words holds them all. */
export function queryTerms(query: string): string[] {
  const runs = runsOf(query)
  const stopWords = stopWordsOf(runs.map((run) => run.toLowerCase()))
  const capitalsStandOut = runs.length === 1 || /\p{Ll}/u.test(query)
  return runs.flatMap((run) => {
    if (STARTS_CJK.test(run)) return cjkQueryTerms(run)
    if (STARTS_SOUTHEAST_ASIAN.test(run)) return segmentsOf(run).filter((word) => !isUnspacedStopWord(word))
    if (!stopWords.has(run.toLowerCase())) return [run, ...yearParts(run)].map(stem)
    return capitalsStandOut && isStopWordInCapitals(run) ? [run] : []
  })
}

/** Each two or three neighbouring words as one term, since the names of files leave spaces out: `NORTHWIND.pdf`. */
export function joinedTerms(query: string): Map<string, string[]> {
  const runs = runsOf(query)
  const phrases = [2, 3].flatMap((length) => runs.slice(length - 1).map((_, at) => runs.slice(at, at + length)))
  return new Map(phrases.map((words) => [stem(words.join('')), words.map(stem)]))
}

/** People shorten such names too: "North" for `NORTHWIND.pdf`. */
export function nameStarts(path: string): string[] {
  const words = path.replace(/^.*\/|\.\w+$/g, '').match(/\p{L}{6,}/gu) ?? []
  return words.flatMap((word) =>
    Array.from({ length: Math.min(word.length - 4, 10) }, (_, at) => stem(word.slice(0, at + 3))),
  )
}

export function isVague(term: string): boolean {
  return vagueTerms.has(term)
}

function runsOf(text: string): string[] {
  if (Buffer.byteLength(text) === text.length) return text.match(ASCII_RUN) ?? []
  return text.normalize('NFKC').replace(INVISIBLE, '').match(RUN) ?? []
}

/** Dictionaries split a word differently in different sentences, so they only find stop words here; pairs match. */
function cjkQueryTerms(run: string): string[] {
  const phrases = segmentsOf(run).map((word) => (isUnspacedStopWord(word) ? ' ' : word))
  return (phrases.join('').match(/\S+/g) ?? []).flatMap((phrase) => ([...phrase].length > 1 ? pairsOf(phrase) : phrase))
}

function pairsOf(run: string): string[] {
  const characters = [...run]
  return characters.slice(1).map((character, index) => characters[index] + character)
}

function segmentsOf(run: string): string[] {
  return Array.from(segmenter.segment(run), ({ segment }) => segment)
}

/** `stopOnDisconnect` is found whole, and by each of its parts. */
function wordTerms(word: string): string[] {
  const parts = word.split(/(?<=\p{Ll})(?=\p{Lu})/u)
  const terms = [...(parts.length > 1 ? [word, ...parts] : parts), ...yearParts(word)].map(stem)
  if (isStopWordInCapitals(word)) terms.push(word)
  if (termsOfWord.size === REMEMBERED_WORDS) termsOfWord.clear()
  termsOfWord.set(word, terms)
  return terms
}

function yearParts(word: string): string[] {
  const [isYear, before, year, after, shortYear] = JOINED_YEAR.exec(word) ?? []
  return isYear && year !== word ? [before, year ?? `20${shortYear}`, after].flatMap((part) => part || []) : []
}

function stem(word: string): string {
  const plain = word.slice(0, LONGEST_TERM).toLowerCase().normalize('NFD').replace(OPTIONAL_MARKS, '')
  const folded = plain.replaceAll('ß', 'ss').replaceAll('ı', 'i')
  if (/^[a-z]+$/.test(folded)) return stemmer(folded)
  // Slavic and Greek words change their endings, and Arabic and Hebrew join articles and prepositions to a noun.
  return folded
    .replace(/(?<=\p{sc=Cyrillic}{3})(?:[аеиоуыьюя]+(?:[вмх]|ми|го|му)?)$/u, '')
    .replace(/(?<=\p{sc=Greek}{3})[αεηιουω]+[ςν]?$/u, '')
    .replace(/^[وبف]?ال(?=.{3})/u, '')
    .replace(/^[והבלמשכ]+(?=.{3})/u, '')
}
