import type { Answer, Citation } from '@millrace/protocol/client'

const NUMBERS = String.raw`\d{1,4}(?: ?[-–,，、] ?\d{1,4}){0,20}`
const MARK = String.raw`\[${NUMBERS}\]|[【［]${NUMBERS}(?:†[^】\n]{0,40})?[】］]`
/** A run of marks, with the name that it is joined to and the punctuation after it. */
const RUN = new RegExp(String.raw`(?<!\w)(\w*)((?:${MARK})+)([.,;:!?)。，]?)`, 'g')
const LIST_NAME = /^(\w{1,2}|arg[sv]|arr|array|cols?|data|items|lines|list|match|nums|parts|results?|rows?|values)$/i
const CODE = /```.*?(```|$)|`[^`\n]+`/gs
const WIDEST_RANGE = 20

export interface Marks {
  /** As written. */
  raw: string
  numbers: number[]
  punctuation: string
}

/**
 * Splits text at its citation marks, such as `[1]`, `[1, 2]`, `[1-3]` and `【1】`.
 *
 * @example
 * splitAtMarks('Yes [1-2].') // ['Yes ', { raw: '[1-2]', numbers: [1, 2], punctuation: '.' }, '']
 */
export function splitAtMarks(text: string): (string | Marks)[] {
  if (!/[[【［]/.test(text)) return [text]
  const parts = []
  let start = 0
  for (const { index, 0: whole, 1: name = '', 2: raw = '', 3: punctuation = '' } of text.matchAll(RUN)) {
    const end = index + whole.length
    if (raw.startsWith('[') && isIndexing(name, punctuation !== '' || /^\n?$/.test(text.charAt(end)))) continue
    parts.push(text.slice(start, index + name.length), { raw, numbers: numbersIn(raw), punctuation })
    start = end
  }
  return [...parts, text.slice(start)]
}

/** Models write both `items[1]` and `the moon[1].` A mark that is joined to a word counts only at a clause's end. */
function isIndexing(name: string, endsClause: boolean): boolean {
  if (!/^[a-z_]/i.test(name)) return false
  return !endsClause || LIST_NAME.test(name) || /[_\d]|[a-z][A-Z]/.test(name)
}

function numbersIn(marks: string): number[] {
  return [...marks.replace(/†[^】]*/g, '').matchAll(/(\d+)(?: ?[-–] ?(\d+))?/g)].flatMap(([, from, to = from]) => {
    const length = Number(to) - Number(from) + 1
    // No source has the number 0, so such a range stays text.
    return length > 0 && length <= WIDEST_RANGE ? Array.from({ length }, (_, step) => Number(from) + step) : 0
  })
}

/** The sources that the answer's text refers to. */
export function citedIn({ text, citations }: Answer): Citation[] {
  if (citations.length === 0) return []
  const marks = splitAtMarks(text.replace(CODE, ' ')).filter((part) => typeof part !== 'string')
  const numbers = new Set(marks.flatMap((part) => part.numbers))
  return citations.filter(({ index }) => numbers.has(index))
}
