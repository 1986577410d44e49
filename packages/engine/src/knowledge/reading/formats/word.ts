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
} from '../blocks.ts'
import { child, children, descendants, type Element, textOf } from '../markup.ts'
import { type Cell, type Row, span, tableBlocks } from '../tables.ts'
import { drawingBlocks, formulaText, type Part, preferred } from './drawings.ts'
import { inFont } from './symbols.ts'
import { isOn, valueAt, WordStyles } from './word-styles.ts'

/** Tracked changes are read as accepted. Properties hold no text, though their `tab` looks like some. */
const SKIPPED = new Set(['del', 'moveFrom', 'pPr', 'rPr', 'sdtPr', 'rt', 'delInstrText'])
const CHARACTERS: Record<string, string> = { tab: '\t', ptab: '\t', br: '\n', cr: '\n', noBreakHyphen: '-' }

export function readWord(archive: Archive, main: string): Block[] {
  return new WordReader(archive, main).read()
}

/** A paragraph while it is read. */
interface Paragraph {
  element: Element
  part: Part
  /** What hangs on it and follows it: text boxes, charts, footnotes and comments. */
  after: Block[]
  /** The instructions of the fields that are open. */
  fields: string[]
}

class WordReader {
  readonly #main: Part
  readonly #styles: WordStyles
  /** Footnotes, endnotes and comments by kind and id, until they are placed. */
  readonly #notes = new Map<string, { note: Element; part: Part }>()
  #noteCount = 0

  constructor(archive: Archive, name: string) {
    this.#main = { archive, name }
    this.#styles = new WordStyles(this.#parts('styles')[0]?.root, this.#parts('numbering')[0]?.root)
    for (const { root, part } of ['footnotes', 'endnotes', 'comments'].flatMap((type) => this.#parts(type))) {
      for (const note of children(root)) this.#notes.set(`${note.name} ${note.attributes.id}`, { note, part })
    }
  }

  read(): Block[] {
    const { archive, name } = this.#main
    const body = this.#blocks(child(archive.require(name), 'body'), this.#main)
    const margins = ['header', 'footer'].flatMap((type) => this.#parts(type))
    const running = distinct(margins.flatMap(({ root, part }) => this.#blocks(root, part)))
    return [...running.map((block) => (block.type === 'heading' ? paragraph(block.text) : block)), ...body]
  }

  #parts(type: string): { root: Element | undefined; part: Part }[] {
    const { archive, name: main } = this.#main
    return archive.related(main, type).map((name) => ({ root: archive.xml(name), part: { archive, name } }))
  }

  #blocks(parent: Element | undefined, part: Part): Block[] {
    return children(parent).flatMap((element) => {
      if (SKIPPED.has(element.name)) return []
      if (element.name === 'p') return this.#paragraph(element, part)
      if (element.name === 'tbl') return this.#table(element, part)
      return this.#blocks(element.name === 'AlternateContent' ? preferred(element) : element, part)
    })
  }

  #paragraph(element: Element, part: Part): Block[] {
    const state: Paragraph = { element, part, after: [], fields: [] }
    const text = this.#inline(element, state).trim()
    // A paragraph whose end is deleted or hidden takes no number.
    const end = child(element, 'pPr', 'rPr')
    const isGone = children(end, 'del', 'moveFrom').length > 0 || isOn(this.#styles.look(end, element, 'vanish'))
    if (!text && isGone) return state.after
    const marker = this.#styles.nextMarker(element)
    if (!text) return state.after
    const level = this.#styles.headingLevel(element)
    return [level ? heading(level, marker + text) : paragraph(marker + text), ...state.after]
  }

  #inline(parent: Element | undefined, state: Paragraph): string {
    const runs = children(parent).flatMap((element): Run | [] => {
      if (element.name !== 'r') return { text: this.#text(element, state) }
      const look = (name: string): Element | undefined => this.#styles.look(child(element, 'rPr'), state.element, name)
      if (isOn(look('vanish'))) return []
      const text = this.#text(element, state)
      return {
        text: child(element, 't') ? inFont(text, look('rFonts')?.attributes.ascii) : text,
        isStruck: isOn(look('strike')) || isOn(look('dstrike')),
        isRaised: valueAt(look('vertAlign')) === 'superscript',
      }
    })
    return markedText(runs)
  }

  #text(element: Element, state: Paragraph): string {
    const { name, attributes } = element
    const { part, after, fields } = state
    if (SKIPPED.has(name)) return ''
    switch (name) {
      case 't':
        return textOf(element)
      case 'sym':
        return inFont(String.fromCharCode(Number.parseInt(attributes.char ?? '', 16)), attributes.font)
      case 'oMath':
        return formulaText(element)
      case 'hyperlink':
        return linked(this.#inline(element, state), part.archive.target(part.name, attributes.id))
      case 'AlternateContent':
        return this.#inline(preferred(element), state)
      case 'instrText':
        if (fields.length > 0) fields[fields.length - 1] += textOf(element)
        return ''
      case 'fldChar':
        return fieldText(element, fields)
      case 'footnoteReference':
      case 'endnoteReference':
      case 'commentReference':
        return this.#placeNote(name.replace('Reference', ''), attributes.id, after)
      case 'txbxContent':
        after.push(...this.#blocks(element, part))
        return ''
      case 'textpath':
        return attributes.string ?? ''
      case 'chart':
      case 'relIds':
      case 'txBody':
      case 'pic':
        after.push(...drawingBlocks(element, part))
        return ''
      default:
        return Object.hasOwn(CHARACTERS, name) ? (CHARACTERS[name] as string) : this.#inline(element, state)
    }
  }

  /** A note follows its paragraph, so that one passage has both. Gives the mark that stands in the text. */
  #placeNote(kind: string, id: string | undefined, after: Block[]): string {
    const found = this.#notes.get(`${kind} ${id}`)
    if (!found) return ''
    this.#notes.delete(`${kind} ${id}`)
    const text = inlineText(this.#blocks(found.note, found.part))
    const mark = kind === 'comment' ? '' : `[^${++this.#noteCount}]`
    after.push(mark ? paragraph(`${mark}: ${text}`) : comment(found.note.attributes.author, text))
    return mark
  }

  #table(table: Element, part: Part): Block[] {
    const rows = descendants(table, 'tr').filter((row) => !child(row, 'trPr', 'del'))
    const contents: Block[][] = []
    const above: Cell[] = []
    const grid = rows.map((element) => {
      const row: Row = []
      let column = Number(valueAt(element, 'trPr', 'gridBefore')) || 0
      for (const source of descendants(element, 'tc')) {
        const blocks = this.#blocks(source, part)
        contents.push(blocks)
        const cell = { text: inlineText(blocks), columns: span(valueAt(source, 'tcPr', 'gridSpan')) }
        const merge = child(source, 'tcPr', 'vMerge')
        const merged = merge && valueAt(merge) !== 'restart' && !cell.text ? above[column] : undefined
        if (merged) merged.rows = (merged.rows ?? 1) + 1
        else row[column] = above[column] = cell
        column += cell.columns
      }
      return row
    })
    // A table of one column is a frame around ordinary text.
    if (contents.length === rows.length) return contents.flat()
    return tableBlocks(grid, rows.filter((row) => isOn(child(row, 'trPr', 'tblHeader'))).length)
  }
}

/** What a field adds to its shown text: a form's tick box or choice, or a link's address. */
function fieldText(element: Element, fields: string[]): string {
  const { fldCharType } = element.attributes
  if (fldCharType === 'begin') fields.push('')
  const box = child(element, 'ffData', 'checkBox')
  if (box) return isOn(child(box, 'checked') ?? child(box, 'default')) ? '☒' : '☐'
  const list = child(element, 'ffData', 'ddList')
  if (list)
    return valueAt(children(list, 'listEntry')[Number(valueAt(list, 'result') ?? valueAt(list, 'default') ?? 0)]) ?? ''
  const address = fldCharType === 'end' && /^\s*HYPERLINK\s+"([^"]+)"/.exec(fields.pop() ?? '')?.[1]
  return address ? ` (${address})` : ''
}
