// Reports of several years and quarters are worded alike, so only their names tell which one a question means.

const YEAR = /(?<=^|\D|Q[1-4])(?:19|20)\d\d(?!\d)|(?<=(?<!\p{L})[FC]Y ?'?)\d\d(?!\d)/giu
const ORDINALS = ['first', 'second', 'third', 'fourth']
const QUARTER =
  /(?<!\p{L}|10-?)Q([1-4])(?=\D|$|20\d\d)|(?<![\p{L}\d])(?:([1-4])Q(?!\p{L})|(first|second|third|fourth)[ _-]quarter)/giu
/** What a passage keeps of its score where its document is of another time than the query's. */
const FIT = {
  /** A year that the query also names, or the year after, whose report repeats the figures. */
  nearYear: 0.75,
  otherYear: 0.65,
  otherQuarter: 0.7,
  /** A year's report for a question on a quarter, or the reverse. */
  otherSpan: 0.8,
  /** Where the query names no year: the factor for each year before the newest, and its floor. */
  older: 0.95,
  oldest: 0.85,
}

export interface Period {
  years: number[]
  quarters: number[]
}

export function periodIn(text: string): Period {
  const years = [...text.matchAll(YEAR)].map(([digits]) => Number(digits.padStart(4, '20')))
  const quarters = [...text.matchAll(QUARTER)].map(
    ([, after, before, word = '']) => Number(after ?? before) || ORDINALS.indexOf(word.toLowerCase()) + 1,
  )
  return { years, quarters }
}

/** From its path, or else its title. Undefined where neither has a year. */
export function periodOfDocument(path: string, title: string): Period | undefined {
  return [path, title].map(periodIn).find(({ years }) => years.length > 0)
}

/** From 0 to 1. `newest` is the last year for which there is a document on the query's subject. */
export function fitOf(document: Period, query: Period, newest: number): number {
  return yearFit(document.years, query.years, newest) * quarterFit(document.quarters, query)
}

function yearFit(years: number[], asked: number[], newest: number): number {
  if (asked.length === 0) return Math.max(FIT.oldest, FIT.older ** Math.max(0, newest - Math.max(...years)))
  // A comparison of several years is in the report of the last.
  const last = Math.max(...asked)
  if (years.includes(last)) return 1
  return years.some((year) => asked.includes(year) || year === last + 1) ? FIT.nearYear : FIT.otherYear
}

function quarterFit(quarters: number[], asked: Period): number {
  // The fourth quarter's report also covers the year.
  if (asked.quarters.length === 0)
    return asked.years.length === 0 || quarters.every((one) => one === 4) ? 1 : FIT.otherSpan
  if (quarters.length === 0) return FIT.otherSpan
  return quarters.some((one) => asked.quarters.includes(one)) ? 1 : FIT.otherQuarter
}

export function isPeriodTerm(term: string): boolean {
  return /^(?:[fc]y|q[1-4])?(?:19|20)\d\d(?:q[1-4])?$|^q[1-4]$|^[fc]y(?:\d\d)?$/.test(term)
}
