import type { Archive } from '../archive.ts'
import { type Block, linked, markedText, oneLine, paragraph, type Run, sheet } from '../blocks.ts'
import { child, children, descendants, type Element, textOf } from '../markup.ts'
import { sheetBlocks } from '../sheets.ts'
import { type Cell, MOST_COLUMNS, type Row } from '../tables.ts'
import { UNIX_EPOCH } from './calendars.ts'
import { drawingBlocks } from './drawings.ts'
import { builtInFormat, formatNumber } from './numbers.ts'
import { inFont } from './symbols.ts'
import { isOn, valueAt } from './word-styles.ts'

const MOST_ROWS = 1_048_576
/** XlsxWriter gives this as the version of Excel that calculated its files. */
const XLSXWRITER_ID = '124519'

interface Workbook {
  archive: Archive
  strings: Text[]
  styles: { format: string; font: Font }[]
  countsFrom1904: boolean
  /** Set by programs that cannot calculate, some of which store 0 as the result of every formula. */
  awaitsCalculation: boolean
  /** Each sheet's part, by its name. */
  sheets: Map<string, string | undefined>
  /** The rows of the sheets that charts have referred to, by part. */
  charted: Map<string, Row[]>
}

interface Position {
  row: number
  column: number
}

interface Font extends Omit<Run, 'text'> {
  name?: string | undefined
}

/** Plain text, or its parts. One with no font of its own has its cell's. */
type Text = string | { text: string; font: Font | undefined }[]

export function readExcel(archive: Archive, main: string): Block[] {
  const root = archive.require(main)
  const strings: Text[] = []
  archive.xml(
    archive.related(main, 'sharedStrings')[0],
    (element) => element.name === 'si' && strings.push(richText(element)) > 0,
  )
  const sheets = children(child(root, 'sheets')).map(({ attributes }) => attributes)
  const { fullCalcOnLoad = '', calcOnSave, calcId } = child(root, 'calcPr')?.attributes ?? {}
  const workbook: Workbook = {
    archive,
    strings,
    styles: cellStyles(archive.xml(archive.related(main, 'styles')[0])),
    countsFrom1904: /^(1|true)$/.test(child(root, 'workbookPr')?.attributes.date1904 ?? ''),
    awaitsCalculation: /^(1|true)$/.test(fullCalcOnLoad) || (calcOnSave === '0' && calcId === XLSXWRITER_ID),
    sheets: new Map(sheets.map(({ id, name = '' }) => [name.toLowerCase(), archive.target(main, id)])),
    charted: new Map(),
  }
  return sheets.flatMap(({ id, name = '', state = 'visible' }, index) => {
    const part = archive.target(main, id)
    return state === 'visible' && part ? sheet(index, name, readSheet(workbook, part)) : []
  })
}

function cellStyles(root: Element | undefined): Workbook['styles'] {
  const custom = new Map(
    children(child(root, 'numFmts')).map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  )
  const fonts = children(child(root, 'fonts')).map(fontOf)
  return children(child(root, 'cellXfs')).map(({ attributes: { numFmtId, fontId = 0 } }) => ({
    format: custom.get(numFmtId) ?? builtInFormat(Number(numFmtId ?? 0)),
    font: fonts[Number(fontId)] ?? {},
  }))
}

function fontOf(font: Element): Font {
  return {
    name: valueAt(font, 'name') ?? valueAt(font, 'rFont'),
    isStruck: isOn(child(font, 'strike')),
    isRaised: valueAt(font, 'vertAlign') === 'superscript',
  }
}

/** A sheet's cells, and the rest of its markup. */
function readRows(workbook: Workbook, name: string): { rows: Row[]; root: Element } {
  const rows: Row[] = []
  // By column. Only the first cell of an array holds its formula, and the others have a plain 0 for want of a result.
  const arrays: { formula: string; lastRow: number }[] = []
  let number = -1
  const root = workbook.archive.require(name, (element) => {
    if (element.name !== 'row') return false
    number = Math.min(Number(element.attributes.r) || number + 2, MOST_ROWS) - 1
    const row: Row = []
    let column = -1
    for (const cell of children(element, 'c')) {
      column = cell.attributes.r ? position(cell.attributes.r).column : column + 1
      let text = shown(cellText(cell, workbook), workbook.styles[Number(cell.attributes.s ?? 0)]?.font)
      const array = arrays[column]
      const { t: kind, ref } = child(cell, 'f')?.attributes ?? {}
      if (kind === 'array' && text.startsWith('=')) {
        const { to } = range(ref)
        for (let at = column; at <= to.column; at++) arrays[at] = { formula: text, lastRow: to.row }
      } else if (array && number <= array.lastRow && textOf(cell) === '0') text = array.formula
      if (text.trim()) row[column] = { text }
    }
    if (row.length > 0) rows[number] = row
    return true
  })
  return { rows, root }
}

function readSheet(workbook: Workbook, name: string): Block[] {
  const { archive } = workbook
  const { rows, root } = readRows(workbook, name)
  const rowsOf = (part: string): Row[] =>
    part === name ? rows : (workbook.charted.get(part) ?? keepRows(workbook, part))
  const cells = (reference: string, isCached: boolean): string[] | undefined =>
    isCached && !workbook.awaitsCalculation ? undefined : referredTexts(reference, workbook.sheets, rowsOf)
  // Before links and comments join the cells' text.
  const drawings = archive
    .related(name, 'drawing')
    .flatMap((part) => drawingBlocks(archive.xml(part), { archive, name: part, cells }))
  const cellAt = (reference = ''): Cell | undefined => {
    const { row, column } = position(reference)
    return rows[row]?.[column]
  }

  for (const { attributes } of descendants(root, 'mergeCell')) {
    const { from, to } = range(attributes.ref)
    const cell = cellAt(attributes.ref)
    if (cell) Object.assign(cell, { rows: to.row - from.row + 1, columns: to.column - from.column + 1 })
  }
  for (const { attributes } of descendants(root, 'hyperlink')) {
    const cell = cellAt(attributes.ref)
    if (cell) cell.text = linked(cell.text, archive.target(name, attributes.id))
  }
  const loose: Block[] = []
  for (const { ref, text } of comments(archive, name)) {
    const cell = cellAt(ref)
    if (cell) cell.text += ` (Comment: ${text})`
    else loose.push(paragraph(`Comment on ${ref}: ${text}`))
  }
  return [...sheetBlocks(rows), ...loose, ...drawings]
}

function keepRows(workbook: Workbook, part: string): Row[] {
  const { rows } = readRows(workbook, part)
  workbook.charted.set(part, rows)
  return rows
}

/** The texts along a range such as `'My sheet'!$A$2:$A$9`. One of several columns holds labels of several levels. */
function referredTexts(
  reference: string,
  sheets: Workbook['sheets'],
  rowsOf: (part: string) => Row[],
): string[] | undefined {
  const [, name = '', cells] = /^'?(.+?)'?!([$A-Z]+\d+(:[$A-Z]+\d+)?)$/.exec(reference) ?? []
  const part = sheets.get(name.replaceAll("''", "'").toLowerCase())
  if (!part) return undefined
  const { from, to } = range(cells)
  const isDown = to.row - from.row >= to.column - from.column
  const texts: string[] = []
  rowsOf(part)
    .slice(from.row, to.row + 1)
    .forEach((row, down) => {
      row.slice(from.column, to.column + 1).forEach((cell, across) => {
        const at = isDown ? down : across
        texts[at] = `${texts[at] ?? ''} ${oneLine(cell?.text ?? '')}`.trim()
      })
    })
  return texts
}

/** A thread is also written as a plain note, with a preamble for older programs. */
function comments(archive: Archive, sheetName: string): { ref: string | undefined; text: string }[] {
  const list = (type: string, name: string): Element[] =>
    archive.related(sheetName, type).flatMap((part) => descendants(archive.xml(part), name))
  const threads = list('threadedComment', 'threadedComment')
  const threaded = new Set(threads.map(({ attributes }) => attributes.ref))
  const notes = list('comments', 'comment').filter(({ attributes }) => !threaded.has(attributes.ref))
  return [...threads, ...notes].map((note) => ({
    ref: note.attributes.ref,
    text: oneLine(textOf(child(note, 'text'))),
  }))
}

function range(reference = ''): { from: Position; to: Position } {
  const [from = '', to = from] = reference.split(':')
  return { from: position(from), to: position(to) }
}

function position(reference: string): Position {
  const [, letters = '', digits] = /^\$?([A-Z]*)\$?(\d*)/.exec(reference) ?? []
  let column = 0
  for (const letter of letters) column = column * 26 + letter.charCodeAt(0) - 64
  return { row: Number(digits) - 1, column: Math.min(column, MOST_COLUMNS) - 1 }
}

function cellText(cell: Element, { strings, styles, countsFrom1904, awaitsCalculation }: Workbook): Text {
  const { t: type, s: style = 0 } = cell.attributes
  if (type === 'inlineStr') return richText(child(cell, 'is'))
  const value = textOf(child(cell, 'v'))
  // Programs that write workbooks often leave the result for Excel to work out.
  const lacksResult = value === '' ? type !== 'str' : value === '0' && awaitsCalculation
  const formula = lacksResult ? textOf(child(cell, 'f')) : ''
  if (formula || value === '') return formula && `=${formula}`
  if (type === 's') return strings[Number(value)] ?? ''
  if (type === 'b') return value === '0' ? 'FALSE' : 'TRUE'
  if (type === 'str' || type === 'e') return value
  const pattern = styles[Number(style)]?.format
  const number =
    type === 'd' ? Date.parse(value.replace(/(T[\d:.]+)$/, '$1Z')) / 86_400_000 + UNIX_EPOCH : Number(value)
  if (!Number.isFinite(number) || (type === 'd' && (pattern ?? 'General') === 'General')) return value
  return formatNumber(number, pattern, countsFrom1904 && type !== 'd')
}

function richText(item: Element | undefined): Text {
  const unescaped = (text: Element | undefined): string =>
    textOf(text).replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
  if (!child(item, 'r')) return unescaped(child(item, 't'))
  return children(item, 't', 'r').map((run) => {
    const font = child(run, 'rPr')
    return { text: unescaped(child(run, 't') ?? run), font: font && fontOf(font) }
  })
}

function shown(content: Text, cellFont: Font = {}): string {
  const parts = typeof content === 'string' ? [{ text: content, font: undefined }] : content
  return markedText(parts.map(({ text, font = cellFont }) => ({ ...font, text: inFont(text, font.name) })))
}
