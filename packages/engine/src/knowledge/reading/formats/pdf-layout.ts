import { type Block, heading, oneLine, onPage, paragraph, type Table } from '../blocks.ts'
import { isFigure } from '../tables.ts'
import { type Fragment, joinLines, LINE_END_HYPHEN, type Line } from './pdf-lines.ts'
import { COLUMN_LENGTH, withWholeRows } from './pdf-rows.ts'

const HEADING_LENGTH = 150
const AMOUNT = /^[\p{Sc}( -]*(\d+[.,]\d[\d.,)% ]*|\d{1,3}[)% ]*)$|^\p{Sc} ?\(?\d/u
/** Ligatures and the positional forms of Arabic letters, which no one types into a search. */
const PRESENTATION_FORMS = /[\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fdf]+/g

interface Page {
  lines: Line[]
  notes: string[]
}

/** A PDF has only glyphs at positions. Headings are told by their type, paragraphs by spacing and tables by gaps. */
export function layOut(pages: Page[]): Block[] {
  const lines = pages.flatMap((page) => page.lines)
  mendWords(lines)
  const levelOf = headingLevels(lines)
  const laidOut = pages.map((page) => pageBlocks(withWholeRows(page.lines), levelOf))
  carryHeaders(laidOut)
  return pages.flatMap(({ notes }, index) => {
    const blocks = (laidOut[index] ?? []).map(
      (block): Block => (block.type === 'table' ? { type: 'table', header: block.header, rows: block.rows } : block),
    )
    return onPage(index + 1, [...blocks, ...notes.map(paragraph)])
  })
}

interface PlacedTable extends Table {
  columns: Fragment[]
  opensBold: boolean
}

type PageBlock = Exclude<Block, Table> | PlacedTable

/** A table that goes on from the page before, with only running heads between and in the same columns, keeps its header. */
function carryHeaders(pages: PageBlock[][]): void {
  const wording = (block: PageBlock): string => (block.type === 'table' ? '' : block.text.replace(/\d+/g, '0'))
  pages.forEach((page, at) => {
    const before = pages[at - 1] ?? []
    const isOwn = (other: PageBlock[]) => (block: PageBlock) =>
      block.type === 'table' || !other.some((one) => wording(one) === wording(block))
    const [above, table] = [before.findLast(isOwn(page)), page.find(isOwn(before))]
    if (above?.type !== 'table' || table?.type !== 'table' || above.header.length === 0) return
    const isInLine = table.columns.every((column, index) => nearest(above.columns, column) === index)
    if (!isInLine || table.columns.length !== above.columns.length) return
    // In a table of words, only its type tells a header from a first row.
    if (table.header.length > 0 && (table.opensBold || !above.opensBold)) return
    if (table.header.length > 0) table.rows.unshift(table.header)
    Object.assign(table, { header: above.header, opensBold: above.opensBold })
  })
}

type HeadingLevel = (line: Line) => number | undefined

function textOf({ cells }: Line): string {
  return cells.map(({ text }) => text).join(' ')
}

/** Larger type than the body's makes a heading, and so does a bold line, at the lowest level. */
function headingLevels(lines: Line[]): HeadingLevel {
  const lengths = new Map<number, number>()
  for (const line of lines) {
    const size = Math.round(line.size)
    lengths.set(size, (lengths.get(size) ?? 0) + textOf(line).length)
  }
  const [body = 0] = [...lengths].sort((a, b) => b[1] - a[1])[0] ?? []
  const larger = [...lengths.keys()].filter((size) => size > body * 1.12).sort((a, b) => b - a)
  return ({ size, isBold }) => {
    const rank = larger.indexOf(Math.round(size))
    if (rank >= 0) return Math.min(rank + 1, 4)
    return isBold && Math.round(size) >= body - 1 ? Math.min(larger.length + 1, 5) : undefined
  }
}

/** A hyphen at a line's end stays only between two words that the document also uses alone, as in "long-term". */
function mendWords(lines: Line[]): void {
  for (const cell of lines.flatMap(({ cells }) => cells)) {
    cell.text = cell.text
      .replace(PRESENTATION_FORMS, (forms) => forms.normalize('NFKC'))
      .replace(/^[\uf000-\uf0ff](?= )/, '-')
  }
  const whole = lines.map(textOf).join('\n')
  if (!whole.includes(LINE_END_HYPHEN)) return
  const words = new Set(whole.toLowerCase().match(new RegExp(`\\p{L}+(?:${LINE_END_HYPHEN}\\n\\p{L}+)?`, 'gu')))
  lines.forEach((line, at) => {
    const last = line.cells.at(-1)
    if (!last?.text.endsWith(LINE_END_HYPHEN)) return
    const before = (/\p{L}*$/u.exec(last.text.slice(-40, -1))?.[0] ?? '').toLowerCase()
    const after = /^\p{Ll}*/u.exec(lines[at + 1]?.cells[0]?.text ?? '')?.[0] ?? ''
    const isCompound = !before || !after || (!words.has(before + after) && words.has(before) && words.has(after))
    if (isCompound) last.text = `${last.text.slice(0, -1)}-${LINE_END_HYPHEN}`
  })
}

function pageBlocks(lines: Line[], levelOf: HeadingLevel): PageBlock[] {
  const blocks: PageBlock[] = []
  let prose: Line[] = []
  for (let at = 0; at < lines.length; ) {
    const rows = lines.slice(at, tableEnd(lines, at))
    at += rows.length
    if (rows.length < 2) prose.push(...rows.flatMap((row) => row.parts ?? row))
    else if (isColumns(rows)) prose.push(...byColumn(rows))
    else {
      const found = takeTable(rows, prose)
      blocks.push(...proseBlocks(prose, levelOf), found)
      prose = []
    }
  }
  return [...blocks, ...proseBlocks(prose, levelOf)]
}

/** A table runs over lines with several cells, and over the short labels and wrapped cells between them. */
function tableEnd(lines: Line[], start: number): number {
  let end = start + 1
  if ((lines[start]?.cells.length ?? 0) < 2) return end
  for (let at = end; at < Math.min(lines.length, end + 3); at++) {
    const [above, line] = [lines[at - 1], lines[at]] as [Line, Line]
    const bottom = Math.min(...(above.parts ?? [above]).map(({ baseline }) => baseline))
    if (Math.abs(bottom - line.baseline) > 4 * line.size) break
    if (line.cells.length > 1) end = at + 1
    else if (textOf(line).length > 110) break
  }
  return end
}

/** Long cells in nearly every line, many of which go on from the line above, are columns of prose. */
function isColumns(rows: Line[]): boolean {
  const cells = rows.flatMap((row) => row.cells)
  const long = cells.filter(({ text }) => text.length >= COLUMN_LENGTH)
  const continued = long.filter(({ text }) => !/^\p{Lu}/u.test(text))
  return rows.length > 2 && long.length > 0.7 * cells.length && continued.length > 0.4 * long.length
}

/** For pages that draw each line across all of their columns. */
function byColumn(rows: Line[]): Line[] {
  const columns = columnsOf(rows)
  return columns.flatMap((_, column) =>
    rows.flatMap((row) =>
      row.cells.filter((cell) => nearest(columns, cell) === column).map((cell) => ({ ...row, cells: [cell] })),
    ),
  )
}

/** The extent of each column, from the rows that have the most cells. */
function columnsOf(rows: Line[]): Fragment[] {
  const most = Math.max(...rows.map(({ cells }) => cells.length))
  const full = rows.filter(({ cells }) => cells.length === most)
  return Array.from({ length: most }, (_, column) => ({
    text: '',
    left: Math.min(...full.map(({ cells }) => cells[column]?.left ?? 0)),
    right: Math.max(...full.map(({ cells }) => cells[column]?.right ?? 0)),
  }))
}

function nearest(columns: Fragment[], cell: Fragment): number {
  const overlaps = columns.map(({ left, right }) => Math.min(right, cell.right) - Math.max(left, cell.left))
  return overlaps.indexOf(Math.max(...overlaps))
}

/** Makes a table of the rows. Its header may have been drawn cell by cell, and is then taken from the end of `prose`. */
function takeTable(rows: Line[], prose: Line[]): PlacedTable {
  const columns = columnsOf(rows)
  // Titles above a whole header span several columns, and would mislead in any one of them.
  const opening = rows.findIndex(
    (row) => row.cells.length >= columns.length - 1 || hasAmount(row) || cellsByColumn(row, columns)[0],
  )
  const titles = opening > 0 && opening < rows.length - 1 && isWholeHeader(rows[opening] as Line, columns) ? opening : 0
  prose.push(...rows.slice(0, titles))
  const lines = rows.slice(titles)
  const top = lines[0] as Line
  const isNearby = (line: Line | undefined): boolean =>
    line !== undefined && textOf(line).length < 60 && Math.abs(line.baseline - top.baseline) < 7 * top.size
  const isOverFigures = (line: Line | undefined): boolean =>
    isNearby(line) &&
    line?.cells.every((cell) => cell.left > (columns[0]?.right ?? 0) && nearest(columns, cell) > 0) === true
  // A label such as "Revenue:" may stand between the header and the first row.
  const hasLabel = !isOverFigures(prose.at(-1)) && isNearby(prose.at(-1)) && isOverFigures(prose.at(-2))
  const body = [...(hasLabel ? prose.splice(-1) : []), ...lines].map((line) => cellsByColumn(line, columns))
  const head: string[][] = []
  // A table may go on from the page before, and a row of amounts is no header.
  const opensWithHeader = (): boolean => body.length > 1 && !body[0]?.some((text) => AMOUNT.test(text))
  while (!isWholeHeader(top, columns) && isOverFigures(prose.at(-1)))
    head.unshift(cellsByColumn(prose.pop() as Line, columns))
  const isOverLabels = (): boolean => Boolean(body[0]?.[0])
  while (opensWithHeader() && !isOverLabels()) head.push(body.shift() as string[])
  const namesAll = (): boolean =>
    (body[0]?.filter(Boolean).length ?? 0) > 1 && (head.length === 0 || !body[0]?.some((text) => isFigure({ text })))
  const followsBold = head.length > 0 && top.isBold && !lines.at(-body.length)?.isBold
  if (opensWithHeader() && namesAll() && !followsBold) head.push(body.shift() as string[])
  const header = columns.map((_, column) => oneLine(head.map((row) => row[column]).join(' ')))
  return { type: 'table', header: head.length > 0 ? header : [], rows: body, columns, opensBold: top.isBold }
}

function hasAmount({ cells }: Line): boolean {
  return cells.some(({ text }) => AMOUNT.test(text))
}

/** A row of wrapped cells that names every column. */
function isWholeHeader(line: Line, columns: Fragment[]): boolean {
  return line.parts !== undefined && line.cells.length === columns.length && !hasAmount(line)
}

function cellsByColumn({ cells }: Line, columns: Fragment[]): string[] {
  const row = columns.map(() => '')
  let free = 0
  cells.forEach((cell, at) => {
    // A cell moves on past a column that is taken, and leaves room for the cells after it.
    const column = Math.max(0, Math.min(Math.max(nearest(columns, cell), free), columns.length - cells.length + at))
    row[column] = `${row[column]} ${cell.text.replaceAll(LINE_END_HYPHEN, '')}`.trim()
    free = column + 1
  })
  return row
}

function proseBlocks(lines: Line[], levelOf: HeadingLevel): PageBlock[] {
  const drops = lines.slice(1).map((line, at) => ((lines[at] as Line).baseline - line.baseline) / line.size)
  const spacings = drops.filter((drop) => drop > 0.8).sort((a, b) => a - b)
  const spacing = Math.min(spacings[spacings.length >> 2] ?? 1.2, 2.4)
  const groups: Line[][] = []
  lines.forEach((line, at) => {
    const above = lines[at - 1]
    const drop = drops[at - 1] ?? 0
    const isNear = drop > 0 && drop < Math.max(spacing, 1.2) * 1.25
    const goesOn = above && levelOf(above) === levelOf(line) && (isNear || textOf(above).endsWith(LINE_END_HYPHEN))
    if (goesOn) groups.at(-1)?.push(line)
    else groups.push([line])
  })
  return groups.map((group) => {
    const text = group.map(textOf).reduce(joinLines).replaceAll(LINE_END_HYPHEN, '')
    const level = levelOf(group[0] as Line)
    const isHeading = level && text.length <= HEADING_LENGTH && /\p{L}{2}/u.test(text) && !/^\(.*\)$|[,;]$/.test(text)
    return isHeading ? heading(level, text) : paragraph(text)
  })
}
