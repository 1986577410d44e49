import { posix } from 'node:path'
import type { Archive } from '../archive.ts'
import {
  type Block,
  comment,
  distinct,
  heading,
  inlineText,
  linked,
  paragraph,
  raised,
  sheet,
  slide,
  struck,
} from '../blocks.ts'
import { type ReadingLimits, tooMuchText } from '../limits.ts'
import { child, children, descendants, type Element, type Node, textOf } from '../markup.ts'
import { sheetBlocks } from '../sheets.ts'
import { MOST_COLUMNS, type Row, span, tableBlocks } from '../tables.ts'
import { ordinal } from './numbers.ts'

/** Tracked changes are read as accepted. The rest is templates and settings. */
const SKIPPED = /^(tracked-changes|notes|forms|content-validations|note-citation|number|page-number|.*-(source|decls))$/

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
        element.children = []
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
    const isStyle = element.name === 'style' || element.name === 'list-style'
    if (isStyle) this.#styles.set(element.attributes.name ?? '', element)
    return isStyle
  }

  #styleOf({ attributes }: Element): Element | undefined {
    return this.#styles.get(attributes['style-name'])
  }

  #sheet(table: Element, index: number): Block[] {
    if (child(this.#styleOf(table), 'table-properties')?.attributes.display === 'false') return []
    const blocks = [...sheetBlocks(this.#grid(table)), ...this.#blocks(child(table, 'shapes'))]
    return sheet(index, table.attributes.name ?? '', blocks)
  }

  #blocks(parent: Element | undefined, nesting?: Nesting): Block[] {
    return children(parent).flatMap((element) => this.#block(element, nesting))
  }

  #block(element: Element, nesting?: Nesting): Block[] {
    const { name, attributes } = element
    if (SKIPPED.test(name)) return []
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
        return this.#blocks(child(embedded, 'body'))
      }
      default:
        return attributes.class === 'title'
          ? [heading(1, inlineText(this.#blocks(element)))]
          : this.#blocks(element, nesting)
    }
  }

  #paragraph(element: Element, nesting: Nesting | undefined): Block[] {
    const after: Block[] = []
    const text = this.#inline(element, after).trim()
    if (!text) return after
    const styles = [element.attributes['style-name'], this.#styleOf(element)?.attributes['parent-style-name']]
    if (element.name === 'p') return [styles.includes('Title') ? heading(1, text) : paragraph(text), ...after]
    const level = Math.min(span(element.attributes['outline-level']), 10)
    const { counts } = this.#chapters
    counts[level - 1] = (counts[level - 1] ?? 0) + 1
    counts.length = level
    return [heading(level, nesting ? text : `${label(this.#chapters) ?? ''} ${text}`), ...after]
  }

  #inline(node: Node, after: Block[]): string {
    if (typeof node === 'string') return node.replace(/[ \t\r\n]+/g, ' ')
    const { name, attributes } = node
    if (SKIPPED.test(name)) return ''
    if (name === 's' || name === 'tab') return ' '
    if (name === 'line-break') return '\n'
    if (name === 'note') {
      const mark = `[^${textOf(child(node, 'note-citation'))}]`
      after.push(paragraph(`${mark}: ${inlineText(this.#blocks(node))}`))
      return mark
    }
    if (/^(annotation|frame|g|custom-shape|rect|ellipse)$/.test(name)) {
      for (const block of this.#block(node)) after.push(block)
      return ''
    }
    const text = node.children.map((inner) => this.#inline(inner, after)).join('')
    if (name === 'a') return linked(text, attributes.href)
    const look = child(this.#styleOf(node), 'text-properties')?.attributes
    if (/^(super|[1-9])/.test(look?.['text-position'] ?? '')) return raised(text)
    return (look?.['text-line-through-style'] ?? 'none') === 'none' ? text : struck(text)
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
      const text = inlineText(this.#blocks(cell)) || (attributes['date-value'] ?? attributes.value)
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

  /** A few bytes can repeat a cell billions of times, so repeats are counted before they are made. */
  #countRepeats(characters: number): void {
    this.#repeated += characters
    if (this.#repeated > this.#limits.characters) throw tooMuchText(this.#limits)
  }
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
