import { type Block, oneLine, paragraph } from './blocks.ts'

/** No spreadsheet has more columns. */
export const MOST_COLUMNS = 16_384
/** A merged cell is repeated in each row that it covers only while it is a label rather than prose. */
const LABEL_LENGTH = 200
const UNIT =
  /[%°²³\p{Sc}]|^\[.+\]$|^\(?(in )?([kmcµμ]?[gml]|t|lbs?|m?s|min|h|[kMG]?Wh?|pcs|days|hours|thousands|millions)(\/\w+)?\)?$/u
const CURRENCIES = new Set(Intl.supportedValuesOf('currency'))

export interface Cell {
  text: string
  columns?: number
  rows?: number
}

/** A row's cells by column. Rows of a sheet have holes. */
export type Row = (Cell | undefined)[]

/** Gives each cell its column, for formats that leave out the cells that a merged one covers. */
export function placeCells(rows: Cell[][]): Row[] {
  const coveredUntil: number[] = []
  return rows.map((cells, at) => {
    const row: Row = []
    let column = 0
    for (const cell of cells) {
      while ((coveredUntil[column] ?? 0) > at) column++
      row[column] = cell
      const end = Math.min(column + (cell.columns ?? 1), MOST_COLUMNS)
      for (; column < end; column++) coveredUntil[column] = at + (cell.rows ?? 1)
    }
    return row
  })
}

/**
 * Makes a table in which each row can be read alone beside the header. Titles above it become paragraphs, a header of
 * several rows becomes one, and a merged cell is repeated in the rows that it covers.
 */
export function tableBlocks(grid: Row[], markedHeaderRows = 0): Block[] {
  const filled = (row: Row): Cell[] => row.filter((cell): cell is Cell => Boolean(cell?.text.trim()))
  const width = grid.reduce((most, row) => Math.max(most, filled(row).length), 0)
  if (width === 0) return []
  const isTitle = (row: Row): boolean => {
    const [first, second] = filled(row)
    if (!first) return true
    // Exports open with lines such as "Period:, 2024-03".
    if (second)
      return filled(row).length === 2 && width > 2 && (first.text.endsWith(':') || (width > 3 && isFigure(second)))
    // A lone cell that leaves the first column free heads the columns under it.
    return width === 1 || (row[0] === first && (first.rows ?? 1) === 1) || (width > 2 && (first.columns ?? 1) === 1)
  }
  const found = grid.findIndex((row) => !isTitle(row))
  const start = found < 0 ? grid.length : found
  const titles = grid.slice(0, start).map((row) =>
    paragraph(
      filled(row)
        .map(({ text }) => text)
        .join(' '),
    ),
  )
  const body = grid.slice(start)
  if (body.length === 0) return titles

  const depth = Math.min(Math.max(markedHeaderRows - start, headerDepth(body)), body.length - 1)
  const texts = spread(body, depth)
  const used = new Set<number>()
  for (const row of texts) row.forEach((text, column) => void (text && used.add(column)))
  const columns = [...used].sort((a, b) => a - b)
  const head = texts.slice(0, depth)
  const header = columns.map((column) => [...new Set(head.map((row) => row[column]))].filter(Boolean).join(' / '))
  const rows = texts
    .slice(depth)
    .filter((row) => row.some(Boolean))
    .map((row) => columns.map((column) => row[column] ?? ''))
  return [...titles, { type: 'table', header: depth > 0 ? header : [], rows }]
}

/** A number, an amount or a date. A year is none, since years head columns. */
export function isFigure(cell: Cell | undefined): boolean {
  const text = cell?.text.trim() ?? ''
  return /\d/.test(text) && !/\p{L}|^(19|20)\d\d$/u.test(text)
}

/** A header goes on below a cell that spans columns, if the next row names those columns. */
function headerDepth(rows: Row[]): number {
  const namesColumnsOf = (above: Row, row: Row): boolean =>
    !row.some(isFigure) &&
    above.some((cell, at) => (cell?.columns ?? 1) > 1 && row[at]?.text && row[at + 1]?.text) &&
    // What stands under a column's own name is its first value.
    !above.some((cell, at) => cell?.text && (cell.columns ?? 1) === 1 && row[at]?.text && row[at].text !== cell.text)
  const [first = [], second = [], third = []] = rows
  // A file without merged cells shows the same by words above figures, in a row that fills gaps or has no label.
  const namesFigures =
    !second.some(isFigure) &&
    second.some((cell, at) => cell?.text && isFigure(third[at]) && !/^(19|20)\d\d$/.test(cell.text)) &&
    (second[0]?.text
      ? second.some((cell, at) => at > 0 && cell?.text && !first[at]?.text)
      : isSubheader(first, second, third))
  if (!namesFigures && !namesColumnsOf(first, second)) return 1
  return !third[0]?.text && namesColumnsOf(second, third) ? 3 : 2
}

/** A record may lack its first value too, and have a word such as "unknown" for a figure. So a header needs a further sign. */
function isSubheader(first: Row, second: Row, third: Row): boolean {
  const named = second.flatMap((cell, at) => (cell?.text ? { text: cell.text.trim(), at } : []))
  const headsNoLabels = !first[0]?.text || (first[0].rows ?? 1) > 1
  return (
    named.every(({ text }) => UNIT.test(text) || CURRENCIES.has(text)) ||
    named.some(({ at }) => !first[at]?.text && isFigure(third[at])) ||
    (headsNoLabels && named.every(({ at }) => !third[at]?.text || /\d/.test(third[at].text)))
  )
}

function spread(rows: Row[], headerRows: number): string[][] {
  const texts = rows.map((): string[] => [])
  rows.forEach((row, at) => {
    row.forEach((cell, column) => {
      const text = oneLine(cell?.text ?? '')
      if (!cell || !text) return
      const isLabel = text.length <= LABEL_LENGTH
      const across = isLabel && (at < headerRows || column > 0) ? (cell.columns ?? 1) : 1
      for (const covered of texts.slice(at, at + (isLabel ? (cell.rows ?? 1) : 1))) {
        for (let to = column; to < Math.min(column + across, MOST_COLUMNS); to++) covered[to] = text
      }
    })
  })
  return texts
}

/** A count of rows or columns from an attribute. */
export function span(value: string | undefined): number {
  return Math.max(1, Number.parseInt(value ?? '', 10) || 1)
}
