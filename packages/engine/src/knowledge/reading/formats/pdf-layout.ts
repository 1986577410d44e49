import { type Block, heading, oneLine, onPage, paragraph } from '../blocks.ts'
import { isFigure } from '../tables.ts'
import { type Fragment, LINE_END_HYPHEN, type Line } from './pdf-lines.ts'

const HEADING_LENGTH = 150
const AMOUNT = /^[\p{Sc}( -]*(\d+[.,]\d[\d.,)% ]*|\d{1,3}[)% ]*)$|^\p{Sc} ?\(?\d/u
/** Cells at least this long, in nearly every line, are columns of prose. */
const COLUMN_LENGTH = 28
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
  return pages.flatMap((page, index) =>
    onPage(index + 1, [...pageBlocks(page.lines, levelOf), ...page.notes.map(paragraph)]),
  )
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
      .replace(/^[\uf000-\uf0ff]/, '-')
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

function pageBlocks(lines: Line[], levelOf: HeadingLevel): Block[] {
  const blocks: Block[] = []
  let prose: Line[] = []
  for (let at = 0; at < lines.length; ) {
    const rows = lines.slice(at, tableEnd(lines, at))
    at += rows.length
    if (rows.length < 2) prose.push(...rows)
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
    if (Math.abs(above.baseline - line.baseline) > 4 * line.size) break
    if (line.cells.length > 1) end = at + 1
    else if (textOf(line).length > 110) break
  }
  return end
}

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
function takeTable(lines: Line[], prose: Line[]): Block {
  const columns = columnsOf(lines)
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
  while (isOverFigures(prose.at(-1))) head.unshift(cellsByColumn(prose.pop() as Line, columns))
  // A table may go on from the page before, and a row of amounts is no header.
  const opensWithHeader = (): boolean => body.length > 1 && !body[0]?.some((text) => AMOUNT.test(text))
  const isOverLabels = (): boolean => Boolean(body[0]?.[0])
  while (opensWithHeader() && !isOverLabels()) head.push(body.shift() as string[])
  const namesAll = (): boolean =>
    (body[0]?.filter(Boolean).length ?? 0) > 1 && (head.length === 0 || !body[0]?.some((text) => isFigure({ text })))
  if (opensWithHeader() && namesAll()) head.push(body.shift() as string[])
  const header = columns.map((_, column) => oneLine(head.map((row) => row[column]).join(' ')))
  return { type: 'table', header: head.length > 0 ? header : [], rows: body }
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

function proseBlocks(lines: Line[], levelOf: HeadingLevel): Block[] {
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

function joinLines(text: string, line: string): string {
  if (text.endsWith(LINE_END_HYPHEN)) return text + line
  if (/^([•◦▪●■–-]|\(?\w{1,2}[.)]) /.test(line)) return `${text}\n${line}`
  const unspaced = /^[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]{2}$/.test(text.slice(-1) + line.slice(0, 1))
  return unspaced ? text + line : `${text} ${line}`
}
