import type { Archive } from '../archive.ts'
import { type Block, comment, heading, inlineText, linked, paragraph, raised, struck } from '../blocks.ts'
import { child, children, descendants, type Element, textOf } from '../markup.ts'
import { span, tableBlocks } from '../tables.ts'
import { formatNumber, ordinal } from './numbers.ts'
import { inFont } from './symbols.ts'

// Shapes, charts, diagrams and formulas, which Word, Excel and PowerPoint write alike.

/** Where an element stands, which is what its ids refer from. */
export interface Part {
  archive: Archive
  name: string
  /** In a workbook, the texts of the cells that a chart refers to, where the chart's own copy is missing or unreliable. */
  cells?: (reference: string, isCached: boolean) => string[] | undefined
}

const AUTO_NUMBERS = { alphaLc: 'a', alphaUc: 'A', romanLc: 'i', romanUc: 'I' }

/** Office writes a new kind of content twice, the second time for older programs. */
export function preferred(alternatives: Element): Element | undefined {
  return child(alternatives, 'Choice') ?? child(alternatives, 'Fallback')
}

export function drawingBlocks(element: Element | undefined, part: Part): Block[] {
  if (!element || isHidden(element)) return []
  const { archive, name } = part
  switch (element.name) {
    case 'AlternateContent':
      return drawingBlocks(preferred(element), part)
    case 'sp':
      return shapeBlocks(element, part)
    case 'txBody':
    case 'rich':
    case 't':
      return textBlocks(element, part)
    case 'tbl':
      return table(element, part)
    case 'chart':
      return chartBlocks({ ...part, name: archive.target(name, element.attributes.id) ?? '' })
    case 'relIds':
      return drawingBlocks(archive.xml(archive.target(name, element.attributes.dm)), part)
    case 'pic':
      return [paragraph(descendants(element, 'cNvPr')[0]?.attributes.descr ?? '')]
    default:
      return children(element).flatMap((inner) => drawingBlocks(inner, part))
  }
}

/** A shape, picture or group opens with its properties. */
function isHidden(element: Element): boolean {
  return /^(1|true)$/.test(child(children(element)[0], 'cNvPr')?.attributes.hidden ?? '')
}

function shapeBlocks(shape: Element, part: Part): Block[] {
  const role = child(shape, 'nvSpPr', 'nvPr', 'ph')?.attributes.type
  if (role === 'sldNum') return []
  const blocks = textBlocks(child(shape, 'txBody'), part)
  return role === 'title' || role === 'ctrTitle' ? [heading(1, inlineText(blocks))] : blocks
}

function textBlocks(body: Element | undefined, part: Part): Block[] {
  const counts: number[] = []
  const lines = children(body, 'p').flatMap((line) => {
    const text = runText(line, part)
    if (!text.trim()) return []
    const properties = child(line, 'pPr')
    const level = Math.min(Number(properties?.attributes.lvl) || 0, 8)
    const numbering = child(properties, 'buAutoNum')?.attributes
    const count = numbering ? (counts[level] ?? span(numbering.startAt) - 1) + 1 : undefined
    counts.length = level
    if (count === undefined) return '  '.repeat(level) + (child(properties, 'buChar') ? '- ' : '') + text
    counts[level] = count
    const sample = Object.entries(AUTO_NUMBERS).find(([type]) => numbering?.type?.startsWith(type))?.[1] ?? '1'
    return `${'  '.repeat(level)}${ordinal(count, sample)}. ${text}`
  })
  return lines.length > 0 ? [paragraph(lines.join('\n'))] : []
}

function runText(element: Element | undefined, part: Part): string {
  if (element?.name === 'br') return '\n'
  if (element?.name === 't') return textOf(element)
  if (element?.name === 'oMath') return formulaText(element)
  if (element?.name === 'AlternateContent') return runText(preferred(element), part)
  let text = children(element)
    .map((inner) => runText(inner, part))
    .join('')
  const properties = child(element, 'rPr')
  // The font for symbols serves only the codes from U+F000.
  const symbolFont = child(properties, 'sym')?.attributes.typeface
  if (symbolFont) text = text.replace(/[\uf020-\uf0ff]+/g, (codes) => inFont(codes, symbolFont))
  text = inFont(text, child(properties, 'latin')?.attributes.typeface)
  if (Number.parseFloat(properties?.attributes.baseline ?? '') > 0) text = raised(text)
  if (/^(sng|dbl)/.test(properties?.attributes.strike ?? '')) text = struck(text)
  const link = child(properties, 'hlinkClick')?.attributes
  return link && !link.action ? linked(text, part.archive.target(part.name, link.id)) : text
}

function table(element: Element, part: Part): Block[] {
  const grid = children(element, 'tr').map((row) =>
    children(row, 'tc').map((cell) => ({
      text: inlineText(drawingBlocks(cell, part)),
      columns: span(cell.attributes.gridSpan),
      rows: span(cell.attributes.rowSpan),
    })),
  )
  return tableBlocks(grid)
}

/** A chart's titles, and the values that it shows as a table with a column for each series. */
function chartBlocks(part: Part): Block[] {
  const chart = part.archive.xml(part.name)
  const referred = (source: Element | undefined): string[] | undefined =>
    part.cells?.(textOf(descendants(source, 'f')[0]), descendants(source, 'v').length > 0)
  const nameIn = (source: Element | undefined): string =>
    (referred(source) ?? descendants(source, 'v').map(textOf)).filter(Boolean).join(' ')
  const pointsIn = (source: Element | undefined): string[] => referred(source) ?? points(source)
  const titles = descendants(chart, 'title').map(
    (title) => inlineText(descendants(title, 'rich').flatMap((rich) => textBlocks(rich, part))) || nameIn(title),
  )
  const tables = new Map<string, { header: string[]; rows: string[][] }>()
  const data = descendants(chart, 'data')
  for (const [at, series] of descendants(chart, 'ser', 'series').entries()) {
    // Waterfall charts and other newer kinds keep their values apart from their series.
    const values = pointsIn(children(series, 'val', 'yVal')[0] ?? child(data[at], 'numDim'))
    const labels = pointsIn(children(series, 'cat', 'xVal')[0] ?? child(data[at], 'strDim'))
    const shared = tables.get(labels.join()) ?? { header: [''], rows: [] }
    tables.set(labels.join(), shared)
    const column = shared.header.push(nameIn(child(series, 'tx'))) - 1
    values.forEach((value, index) => {
      shared.rows[index] ??= [labels[index] ?? '']
      shared.rows[index][column] = value
    })
  }
  const blocks = [...tables.values()]
    .filter(({ rows }) => rows.length > 0)
    .map(
      ({ header, rows }): Block => ({
        type: 'table',
        header,
        rows: rows.filter(Boolean).map((row) => header.map((_, column) => row[column] ?? '')),
      }),
    )
  const plot = children(descendants(chart, 'plotArea')[0]).find(({ name }) => name.endsWith('Chart'))
  const kind = plot ? `Chart (${plot.name.replace(/(3D)?Chart$/, '')})` : 'Chart'
  return chart ? [paragraph([kind, titles.filter(Boolean).join('; ')].filter(Boolean).join(': ')), ...blocks] : []
}

function points(source: Element | undefined): string[] {
  const pattern = textOf(descendants(source, 'formatCode')[0]) || child(source, 'lvl')?.attributes.formatCode
  const texts: string[] = []
  for (const point of descendants(source, 'pt')) {
    const index = Number(point.attributes.idx)
    const value = textOf(point).trim()
    const isNumber = pattern && value && Number.isFinite(Number(value))
    const text = isNumber ? formatNumber(Number(value), point.attributes.formatCode ?? pattern) : value
    // Labels of several levels come innermost first.
    texts[index] = texts[index] ? `${text} ${texts[index]}` : text
  }
  return texts
}

/** The comments in a part, for the formats that list them apart from what they are about. */
export function commentBlocks(archive: Archive, part: string): Block[] {
  const notes = archive.related(part, 'comments').flatMap((name) => descendants(archive.xml(name), 'cm'))
  return notes.map((note) => comment('', descendants(note, 'text', 'p').map(textOf).join(' ')))
}

/** A formula on one line, as people type it. */
export function formulaText(element: Element | undefined): string {
  const of = (name: string): string => formulaText(child(element, name))
  const grouped = (name: string): string => (/^[\p{L}\p{N}]*$/u.test(of(name)) ? of(name) : `(${of(name)})`)
  const script = (sign: string, name: string): string =>
    child(element, name)?.children.length ? sign + grouped(name) : ''
  const setting = (name: string): string | undefined => child(element, `${element?.name}Pr`, name)?.attributes.val
  const all = (name: string, joint: string): string => children(element, name).map(formulaText).join(joint)
  switch (element?.name) {
    case 't':
      return textOf(element)
    case 'del':
      return ''
    case 'f':
      return `${grouped('num')}/${grouped('den')}`
    case 'sSup':
    case 'sSub':
    case 'sSubSup':
      return of('e') + script('_', 'sub') + script('^', 'sup')
    case 'nary':
      return `${setting('chr') ?? '∫'}${script('_', 'sub')}${script('^', 'sup')} ${of('e')}`
    case 'rad':
      return `${of('deg')}√${grouped('e')}`
    case 'd':
      return (setting('begChr') ?? '(') + all('e', setting('sepChr') ?? '|') + (setting('endChr') ?? ')')
    case 'func':
      return `${of('fName')} ${of('e')}`
    case 'limLow':
      return of('e') + script('_', 'lim')
    case 'm':
      return all('mr', '; ')
    case 'mr':
    case 'eqArr':
      return all('e', ', ')
    default:
      return children(element).map(formulaText).join('')
  }
}
