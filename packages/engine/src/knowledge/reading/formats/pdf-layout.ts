import { type Block, heading, onPage, paragraph } from '../blocks.ts'
import { type Row, tableBlocks } from '../tables.ts'
import { type Fragment, LINE_END_HYPHEN, type Line } from './pdf-lines.ts'

const HEADING_LENGTH = 150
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
      blocks.push(...proseBlocks(prose, levelOf), ...table(rows))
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

function table(lines: Line[]): Block[] {
  const columns = columnsOf(lines)
  const grid = lines.map(({ cells }) => {
    const row: Row = []
    for (const cell of cells) {
      // A cell moves on past a column that is taken, and leaves room for the cells after it.
      const column = Math.min(
        Math.max(nearest(columns, cell), row.length),
        columns.length - cells.length + cells.indexOf(cell),
      )
      row[column] = { text: cell.text.replaceAll(LINE_END_HYPHEN, '') }
    }
    return row
  })
  return tableBlocks(grid).map((block) => {
    // A table may go on from the page before, and a row of amounts is no header.
    const hasAmounts =
      block.type === 'table' && block.header.some((text) => /^[\p{Sc}( -]*\d+[.,]\d[\d.,)% ]*$|^\p{Sc} ?\d/u.test(text))
    return hasAmounts ? { ...block, header: [], rows: [block.header, ...block.rows] } : block
  })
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
