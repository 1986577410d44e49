import { cut } from '@millrace/protocol'
import { type Block, type Reading, rowText, type Table } from './blocks.ts'
import { withoutRunningHeads } from './running-heads.ts'

const PASSAGE_LENGTH = 1200
const HEADING_LENGTH = 200
/** Where a long text is cut, best first. */
const BOUNDARIES = [/\n\n/g, /\n(?! )/g, /[.!?]\s|[。！？]/g, /\s/g]

export interface Passage {
  /** The headings above the passage, outermost first, without the document's title. */
  section: string
  page?: number
  text: string
}

/**
 * Cuts a document into passages that stay within one section and one page. Table rows come with their header. It is
 * lazy, so that a caller can let other work in between the passages of a long document.
 *
 *     const passages = [...cutPassages(await readers.read(bytes, name))]
 */
export function* cutPassages(reading: Reading, length = PASSAGE_LENGTH): Generator<Passage> {
  const { title } = reading
  const blocks = withoutRunningHeads(reading.blocks)
  const trail: string[] = []
  let open: Passage | undefined
  for (const [at, block] of blocks.entries()) {
    // Levels on a page are guessed from type sizes, so there a heading with no text of its own leads the next one's.
    const isLead = block.page !== undefined && blocks[at - 1]?.type === 'heading'
    if (open && ((block.type === 'heading' && !isLead) || block.page !== open.page)) {
      yield open
      open = undefined
    }
    if (block.type === 'heading') {
      trail.length = block.level
      trail[block.level] = cut(block.text, HEADING_LENGTH)
      if (block.text.length <= HEADING_LENGTH && leadsOn(block.level, blocks[at + 1])) continue
    }
    const section = trail.filter((name) => name && name !== title).join(' > ')
    for (const text of block.type === 'table' ? splitTable(block, length) : split(block.text, length)) {
      if (open && open.text.length + text.length + 2 <= length)
        open = { ...open, section, text: `${open.text}\n\n${text}` }
      else {
        if (open) yield open
        open = block.page === undefined ? { section, text } : { section, page: block.page, text }
      }
    }
  }
  if (open) yield open
}

/** A heading with nothing under it would be in no passage's section, so it becomes a passage itself. */
function leadsOn(level: number, next: Block | undefined): boolean {
  return next !== undefined && (next.type !== 'heading' || next.level > level)
}

function* splitTable({ header, rows }: Table, length: number): Generator<string> {
  const head = header.length > 0 ? `${rowText(header)}\n` : ''
  if (head.length > length / 2 && rows.length > 0) {
    // So wide a header would crowd out the rows, so each value is named instead.
    for (const row of rows) {
      yield* split(row.flatMap((cell, at) => (cell ? `${header[at]}: ${cell}` : [])).join('\n'), length)
    }
    return
  }
  let body = ''
  for (const line of rows.flatMap((row) => [...split(rowText(row), length - head.length)])) {
    if (body && head.length + body.length + line.length >= length) {
      yield head + body
      body = ''
    }
    body += body ? `\n${line}` : line
  }
  yield (head + body).trimEnd()
}

function* split(text: string, length: number): Generator<string> {
  for (let start = 0; start < text.length; ) {
    const window = cut(text.slice(start), length)
    const end = start + window.length === text.length ? window.length : lastBoundary(window)
    const piece = window.slice(0, end).replace(/^\n+/, '').trimEnd()
    if (piece) yield piece
    start += end
  }
}

function lastBoundary(window: string): number {
  for (const boundary of BOUNDARIES) {
    const last = [...window.matchAll(boundary)].at(-1)
    if (last && last.index > window.length / 3) return last.index + last[0].length
  }
  return window.length
}
