import { parse } from 'csv-parse/sync'
import type { Reading } from '../blocks.ts'
import { UnreadableFile } from '../limits.ts'
import { sheetBlocks } from '../sheets.ts'

/** On a tie the earlier wins: a file with semicolons often has commas in its figures, and seldom the reverse. */
const DELIMITERS = ['\t', ';', '|', ',']
const DECIMAL_COMMA = /^[^,\p{L}]*\d,\d[^,]*$/u
const SAMPLE_ROWS = 50
const LENIENT = { relax_column_count: true, relax_quotes: true }

export function readCsv(saved: string): Reading {
  // A table that was copied from a chat keeps its code fence.
  const text = /^```\w*\n(.*\n)```\s*$/s.exec(saved)?.[1] ?? saved
  const [hint = '', stated] = /^"?sep=(.)"?\n/i.exec(text) ?? []
  const body = text.slice(hint.length)
  const delimiter = stated ?? guessDelimiter(body)
  try {
    const rows = parse(body, { ...LENIENT, ltrim: delimiter !== '\t', delimiter })
    return { title: '', blocks: sheetBlocks(rows.map((row) => row.map((cell) => ({ text: cell.trim() })))) }
  } catch (cause) {
    throw new UnreadableFile('broken', 'has a quotation mark that is never closed', { cause })
  }
}

/** The delimiter that gives the most rows the same number of cells. */
function guessDelimiter(text: string): string {
  const sample = text
    .slice(0, 100_000)
    .replace(/"[^"]*"/g, '')
    .split('\n', SAMPLE_ROWS)
  // Where the comma is the decimal sign, Excel saves one column of figures with no delimiter and no quotation marks.
  const [header = '', ...rows] = sample
  if (
    !header.includes(',') &&
    rows.every((row) => !row.includes(',') || DECIMAL_COMMA.test(row)) &&
    !/[\t;|]/.test(sample.join(''))
  )
    return ';'
  const scores = DELIMITERS.map((delimiter) => {
    const widths = sample.map((line) => line.split(delimiter).length).filter((width) => width > 1)
    return Math.max(0, ...[...Map.groupBy(widths, (width) => width).values()].map((alike) => alike.length))
  })
  return DELIMITERS[scores.indexOf(Math.max(...scores))] as string
}
