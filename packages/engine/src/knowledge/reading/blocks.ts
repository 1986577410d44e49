interface Placed {
  /** The page, slide or sheet, from 1. Formats that flow, such as Word and HTML, have none. */
  page?: number
}

export interface Heading extends Placed {
  type: 'heading'
  /** Set where it is only the name of a sheet, which never makes a title. */
  isSheet?: true
  /** 1 is the outermost. */
  level: number
  text: string
}

export interface Paragraph extends Placed {
  type: 'paragraph'
  text: string
}

export interface Table extends Placed {
  type: 'table'
  /** Empty if the table has none. */
  header: string[]
  rows: string[][]
}

export type Block = Heading | Paragraph | Table

/** What every format becomes: its blocks, in reading order. */
export interface Reading {
  title: string
  blocks: Block[]
}

export function heading(level: number, text: string): Heading {
  return { type: 'heading', level, text }
}

export function paragraph(text: string): Paragraph {
  return { type: 'paragraph', text }
}

export function onPage(page: number, blocks: Block[]): Block[] {
  return blocks.map((block) => ({ ...block, page }))
}

export function rowText(cells: string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`
}

/** A block as Markdown, which is how models read it. */
export function blockText(block: Block): string {
  if (block.type === 'heading') return `${'#'.repeat(Math.min(block.level, 6))} ${block.text}`
  if (block.type === 'paragraph') return block.text
  return [block.header, ...block.rows]
    .filter((cells) => cells.length > 0)
    .map(rowText)
    .join('\n')
}

/** Blocks on one line, as the content of a cell or a note. */
export function inlineText(blocks: Block[]): string {
  const texts = blocks.map((block) =>
    block.type === 'table'
      ? [block.header, ...block.rows].flatMap((cells) => cells.filter(Boolean).join(', ') || []).join('; ')
      : block.text,
  )
  return oneLine(texts.join(' '))
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim()
}

/** Raised text, marked so that a footnote's number or an exponent never joins the figure before it. */
export function raised(text: string): string {
  const mark = text.trim()
  if (/^(|st|nd|rd|th|er?|re|ème|[®™©*†‡ºª°]+|[[(].*)$/i.test(mark)) return text
  return text.replace(mark, () => (/^[\p{L}\p{N}]+$/u.test(mark) ? `^${mark}` : `^(${mark})`))
}

/** Text that the file shows crossed out. */
export function struck(text: string): string {
  return text.trim() ? text.replace(text.trim(), (words) => `~~${words}~~`) : text
}

/** A link's words with its address, unless that is a place in the same file or the words themselves. */
export function linked(text: string, address: string | undefined): string {
  const label = text.trim()
  if (!label || !address || /^(#|javascript:|data:)/i.test(address)) return text
  const bare = (link: string): string => link.replace(/^(https?:\/\/|mailto:)|\/$/g, '')
  return bare(address) === bare(label) ? text : text.replace(label, () => `[${label}](${address})`)
}
