import { format, getFormatFromId, isDateFormat } from 'numfmt'
import { withCalendar } from './calendars.ts'

/** The days between the two dates from which Excel may count. */
const DAYS_TO_1904 = 1462
const REGIONAL_DATES = [
  [14, 14],
  [27, 31],
  [34, 36],
  [50, 58],
  [71, 74],
  [81, 81],
] as const
const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
})

/**
 * A format that the file gives only by number. Dates and currencies among them follow each reader's region, so the
 * dates are written the one way that no region misreads, and the amounts without a sign that the file does not name.
 */
export function builtInFormat(id: number): string {
  if (id === 22 || id === 77) return 'yyyy-mm-dd hh:mm'
  if (REGIONAL_DATES.some(([from, to]) => id >= from && id <= to)) return 'yyyy-mm-dd'
  const plain = { 5: 37, 6: 38, 7: 39, 8: 40, 32: 20, 33: 21, 42: 41, 44: 43, 75: 20, 76: 21 }[id]
  return getFormatFromId(plain ?? id, 'en') || 'General'
}

/** A number as Excel shows it in a cell that is wide enough. */
export function formatNumber(value: number, pattern = 'General', countsFrom1904 = false): string {
  // Excel would round a long number, which is an id or a large amount, to an exponent.
  if (/^(general|@)$/i.test(pattern)) {
    if (Number.isSafeInteger(value)) return String(value)
    if (Math.abs(value) >= 1e10) return String(Number(value.toPrecision(15)))
  }
  const isDate = isDateFormat(pattern)
  const isShifted = countsFrom1904 && isDate && !/\[(h+|m+|s+)\]/i.test(pattern)
  const shifted = isShifted ? value + DAYS_TO_1904 : value
  // A format's region names a date's months, but Excel takes no separators from it.
  const used = isDate
    ? withCalendar(pattern, shifted)
    : pattern.replace(/(\[\$[^\]-]*)-[^\]]*\]/g, '$1]').replaceAll('[$]', '')
  const options = { throws: false, nbsp: false, invalid: String(value), overflow: String(value) }
  const text = format(used, shifted, options).trim()
  // One of Excel's standard formats shows a negative number only by its colour.
  const lacksSign = value < 0 && /;.*\[(red|color ?\d+)\]/i.test(used) && text === format(used, -value, options).trim()
  return lacksSign && /[1-9]/.test(text) ? `-${text}` : text
}

/** An item's number in a list that counts like `sample`: 1, 01, a, A, i or I. */
export function ordinal(number: number, sample: string): string {
  let text = String(number).padStart(sample === '01' ? 2 : 1, '0')
  if (number < 1 || number > 3999) return text
  if (/^a$/i.test(sample)) text = String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.ceil(number / 26))
  if (/^i$/i.test(sample)) {
    let rest = number
    text = ''
    for (const [letters, worth] of ROMAN) {
      text += letters.repeat(Math.floor(rest / worth))
      rest %= worth
    }
  }
  return /[AI]/.test(sample) ? text.toUpperCase() : text
}
