import { posix } from 'node:path'
import type { Archive } from '../archive.ts'
import {
  type Block,
  comment,
  distinct,
  heading,
  inlineText,
  linked,
  markedText,
  paragraph,
  type Run,
  sheet,
  slide,
} from '../blocks.ts'
import { type ReadingLimits, tooMuchText } from '../limits.ts'
import { child, children, descendants, type Element, type Node, textOf } from '../markup.ts'
import { sheetBlocks } from '../sheets.ts'
import { MOST_COLUMNS, type Row, span, tableBlocks } from '../tables.ts'
import { formatNumber, ordinal } from './numbers.ts'
import { inFont } from './symbols.ts'

/** Tracked changes are read as accepted. The rest is templates and settings. */
const SKIPPED = /^(tracked-changes|notes|forms|content-validations|note-citation|number|page-number|.*-(source|decls))$/
const SHAPES = ['frame', 'g', 'custom-shape', 'rect', 'ellipse']

/** The text properties of a style. */
type Look = Element['attributes']

export function readOpenDocument(archive: Archive, limits: ReadingLimits): Block[] {
  return new OpenDocumentReader(archive, limits).read()
}

/** Where a list's item stands: the list's style, and the item's number at each level. */
interface Nesting {
  style: Element | undefined
  counts: number[]
}

class OpenDocumentReader {
  readonly #archive: Archive
  readonly #limits: ReadingLimits
  readonly #styles = new Map<string | undefined, Element>()
  readonly #looks = new Map<Element | undefined, Look>()
  readonly #fontFamilies = new Map<string | undefined, string | undefined>()
  /** The cells of rows that were read while parsing, which keeps a long sheet small. */
  readonly #rows = new Map<Element, Row>()
  /** The last number of each list style's outermost level. */
  readonly #lastCounts = new Map<Element | undefined, number>()
  #chapters: Nesting = { style: undefined, counts: [] }
  #repeated = 0

  constructor(archive: Archive, limits: ReadingLimits) {
    this.#archive = archive
    this.#limits = limits
  }

  read(): Block[] {
    const common = this.#archive.xml('styles.xml', (element) => this.#keepStyle(element))
    this.#chapters.style = descendants(common, 'outline-style')[0]
    const content = this.#archive.require('content.xml', (element) => {
      const isPlainRow =
        element.name === 'table-row' && children(element).some(({ attributes }) => attributes['value-type'])
      if (isPlainRow) {
        this.#rows.set(element, this.#row(element))
        element.children = children(element).flatMap((cell) => children(cell, ...SHAPES))
      }
      return this.#keepStyle(element)
    })
    const [body] = children(child(content, 'body'))
    if (body?.name === 'spreadsheet')
      return children(body, 'table').flatMap((table, index) => this.#sheet(table, index))
    if (body?.name !== 'text') {
      return children(body, 'page').flatMap((page, index) =>
        slide(index, this.#blocks(page), this.#blocks(child(page, 'notes'))),
      )
    }
    return [...distinct(this.#blocks(child(common, 'master-styles'))), ...this.#blocks(body)]
  }

  #keepStyle(element: Element): boolean {
    const { name, 'font-family': family } = element.attributes
    if (element.name === 'font-face') this.#fontFamilies.set(name ?? '', family?.replaceAll("'", ''))
    const isStyle = element.name === 'style' || element.name === 'list-style'
    if (isStyle) this.#styles.set(name ?? '', element)
    return isStyle
  }

  #styleOf({ attributes }: Element): Element | undefined {
    return this.#styles.get(attributes['style-name'])
  }

  /** What an element's style says of its text, with what that style inherits. */
  #lookOf(element: Element): Look {
    const own = this.#styleOf(element)
    const known = this.#looks.get(own)
    if (known) return known
    const chain: Element[] = []
    for (
      let style = own;
      style && !chain.includes(style);
      style = this.#styles.get(style.attributes['parent-style-name'])
    )
      chain.unshift(style)
    const look = Object.assign({}, ...chain.map((style) => child(style, 'text-properties')?.attributes))
    this.#looks.set(own, look)
    return look
  }

  #sheet(table: Element, index: number): Block[] {
    if (child(this.#styleOf(table), 'table-properties')?.attributes.display === 'false') return []
    const drawings = descendants(table, ...SHAPES).flatMap((shape) => this.#block(shape))
    const blocks = [...sheetBlocks(this.#grid(table)), ...drawings]
    return sheet(index, table.attributes.name ?? '', blocks)
  }

  #blocks(parent: Element | undefined, nesting?: Nesting): Block[] {
    return children(parent).flatMap((element) => this.#block(element, nesting))
  }

  #block(element: Element, nesting?: Nesting): Block[] {
    const { name, attributes } = element
    if (isSkipped(element)) return []
    switch (name) {
      case 'p':
      case 'h':
        return this.#paragraph(element, nesting)
      case 'list':
        return this.#list(element, nesting)
      case 'table':
        return tableBlocks(
          this.#grid(element).filter(Boolean),
          descendants(child(element, 'table-header-rows'), 'table-row').length,
        )
      case 'annotation':
        return [comment(textOf(child(element, 'creator')), inlineText(this.#blocks(element)))]
      case 'desc':
        return [paragraph(textOf(element))]
      case 'object': {
        const embedded = this.#archive.xml(
          posix.join(attributes.href ?? 'none', 'content.xml').replace(/^content\.xml$/, ''),
        )
        // A formula keeps what its author typed beside the markup.
        if (embedded?.name === 'math') return [paragraph(textOf(descendants(embedded, 'annotation')[0] ?? embedded))]
        const blocks = this.#blocks(child(embedded, 'body'))
        const isByDate = descendants(embedded, 'axis').some((axis) => axis.attributes['axis-type'] === 'date')
        return isByDate ? blocks.map(withDates) : blocks
      }
      default:
        return attributes.class === 'title'
          ? [heading(1, inlineText(this.#blocks(element)))]
          : this.#blocks(element, nesting)
    }
  }

  #paragraph(element: Element, nesting: Nesting | undefined, cellLook: Look = {}): Block[] {
    const after: Block[] = []
    const text = markedText(this.#runs(element, cellLook, after)).trim()
    if (!text) return after
    const styles = [element.attributes['style-name'], this.#styleOf(element)?.attributes['parent-style-name']]
    if (element.name === 'p') return [styles.includes('Title') ? heading(1, text) : paragraph(text), ...after]
    const level = Math.min(span(element.attributes['outline-level']), 10)
    const { counts } = this.#chapters
    counts[level - 1] = (counts[level - 1] ?? 0) + 1
    counts.length = level
    return [heading(level, nesting ? text : `${label(this.#chapters) ?? ''} ${text}`), ...after]
  }

  #runs(node: Node, outer: Look, after: Block[]): Run[] {
    if (typeof node === 'string') return this.#run(node.replace(/[ \t\r\n]+/g, ' '), outer)
    const { name, attributes } = node
    if (isSkipped(node)) return []
    if (name === 's' || name === 'tab') return this.#run(' ', outer)
    if (name === 'line-break') return this.#run('\n', outer)
    if (name === 'fieldmark') return this.#run(fieldText(node), outer)
    if (name === 'note' || name === 'annotation' || SHAPES.includes(name)) {
      if (outer.display === 'none') return []
      const mark = name === 'note' ? `[^${textOf(child(node, 'note-citation'))}]` : ''
      const blocks = this.#block(node)
      for (const block of mark ? [paragraph(`${mark}: ${inlineText(blocks)}`)] : blocks) after.push(block)
      return [{ text: mark }]
    }
    const look = { ...outer, ...this.#lookOf(node) }
    const runs = node.children.flatMap((inner) => this.#runs(inner, look, after))
    return name === 'a' ? [{ text: linked(markedText(runs), attributes.href) }] : runs
  }

  #run(text: string, look: Look): Run[] {
    if (look.display === 'none') return []
    const isStruck = (look['text-line-through-style'] ?? 'none') !== 'none'
    const isRaised = /^(super|[1-9])/.test(look['text-position'] ?? '')
    return [{ text: inFont(text, this.#fontFamilies.get(look['font-name'])), isStruck, isRaised }]
  }

  #list(list: Element, outer: Nesting | undefined): Block[] {
    const style = this.#styleOf(list) ?? outer?.style
    const depth = outer?.counts.length ?? 0
    const goesOn = !outer && (list.attributes['continue-numbering'] === 'true' || list.attributes['continue-list'])
    let count = goesOn
      ? (this.#lastCounts.get(style) ?? 0)
      : span(children(style)[depth]?.attributes['start-value']) - 1
    return children(list).flatMap((item) => {
      // An item that only wraps a deeper list shows no number of its own.
      const isMarked = item.name === 'list-item' && children(item)[0]?.name !== 'list'
      if (isMarked) count = Number(item.attributes['start-value'] ?? count + 1)
      if (!outer) this.#lastCounts.set(style, count)
      const nesting = { style, counts: [...(outer?.counts ?? []), count || 1] }
      const blocks = this.#blocks(item, nesting)
      const [first] = blocks
      if (isMarked && first && first.type !== 'table') {
        first.text = `${'  '.repeat(depth)}${label(nesting) ?? (first.type === 'heading' ? '' : '-')} ${first.text}`
      }
      return blocks
    })
  }

  #grid(table: Element): Row[] {
    const grid: Row[] = []
    let number = 0
    for (const element of descendants(table, 'table-row', 'shapes').filter(({ name }) => name === 'table-row')) {
      const row = this.#rows.get(element) ?? this.#row(element)
      const times = span(element.attributes['number-rows-repeated'])
      this.#countRepeats(
        row.length > 0 ? (times - 1) * row.reduce((sum, cell) => sum + (cell?.text.length ?? 0) + 1, 0) : 0,
      )
      for (let copy = 0; row.length > 0 && copy < times; copy++) grid[number + copy] = row
      number += row.length > 0 ? times : 1
    }
    return grid
  }

  /** A cell holds its value as it is shown, so there is nothing to format. */
  #row(element: Element): Row {
    const row: Row = []
    let column = 0
    for (const cell of children(element)) {
      const { attributes } = cell
      const end = Math.min(column + span(attributes['number-columns-repeated']), MOST_COLUMNS)
      const text = this.#cellText(cell) || (attributes['date-value'] ?? attributes.value)
      if (text && cell.name === 'table-cell') {
        this.#countRepeats((end - column - 1) * (text.length + 1))
        const placed = {
          text,
          columns: span(attributes['number-columns-spanned']),
          rows: span(attributes['number-rows-spanned']),
        }
        for (; column < end; column++) row[column] = placed
      }
      column = end
    }
    return row
  }

  /** A comment is written before the value, and read after it. Drawings belong to the sheet. */
  #cellText(cell: Element): string {
    const blocks = children(cell).flatMap((element) => {
      if (element.name === 'annotation' || SHAPES.includes(element.name)) return []
      return element.name === 'p' ? this.#paragraph(element, undefined, this.#lookOf(cell)) : this.#block(element)
    })
    const note = inlineText(children(cell, 'annotation').flatMap((element) => this.#block(element)))
    const text = inlineText(blocks)
    // A format may show a negative number only by its colour.
    const lacksSign = Number(cell.attributes.value) < 0 && /^[\d\p{Sc}.,'% ]+$/u.test(text) && /[1-9]/.test(text)
    return `${lacksSign ? '-' : ''}${text}${note && ` (${note})`}`.trim()
  }

  /** A few bytes can repeat a cell billions of times, so repeats are counted before they are made. */
  #countRepeats(characters: number): void {
    this.#repeated += characters
    if (this.#repeated > this.#limits.characters) throw tooMuchText(this.#limits)
  }
}

function isSkipped({ name, attributes }: Element): boolean {
  return SKIPPED.test(name) || attributes.display === 'none'
}

/** A form's tick box or list, whose state is in its parameters. */
function fieldText(field: Element): string {
  const values = (name: string): (string | undefined)[] =>
    children(field).flatMap(({ attributes }) => (attributes.name === name ? attributes.value : []))
  if (field.attributes.type?.endsWith('CHECKBOX')) return values('Checkbox_Checked')[0] === 'true' ? '☒' : '☐'
  return values('Dropdown_ListEntry')[Number(values('Dropdown_Selected')[0])] ?? ''
}

/** A chart keeps the dates of its axis as counts of days. */
function withDates(block: Block): Block {
  if (block.type !== 'table') return block
  const date = (days: string): string => (Number(days) > 0 ? formatNumber(Number(days), 'yyyy-mm-dd') : days)
  return { ...block, rows: block.rows.map(([days = '', ...values]) => [date(days), ...values]) }
}

/** The number that an item shows. Nothing for a bullet. */
function label({ style, counts }: Nesting): string | undefined {
  const levels = children(style)
  const own = levels[counts.length - 1]?.attributes
  if (!own?.['num-format']) return undefined
  const numbers = Array.from(counts, (count, depth) =>
    ordinal(count ?? 1, levels[depth]?.attributes['num-format'] ?? '1'),
  )
  return (own['num-prefix'] ?? '') + numbers.slice(-span(own['display-levels'])).join('.') + (own['num-suffix'] ?? '')
}
