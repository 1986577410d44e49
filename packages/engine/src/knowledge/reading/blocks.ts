interface Placed {
  /** The page, slide or sheet, from 1. Formats that flow, such as Word and HTML, have none. */
  page?: number
}

export interface Heading extends Placed {
  type: 'heading'
  /** Set where it must not become the document's title, such as the name of a sheet. */
  isLabel?: true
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
  /** What may be missing or wrong, in words that follow the file's name. */
  warning?: string | undefined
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

/** A stretch of text that has one look. */
export interface Run {
  text: string
  isStruck?: boolean
  isRaised?: boolean
}

/** Editors split text into runs at will, so neighbours that look the same are marked as one. */
export function markedText(runs: Run[]): string {
  const joined: { text: string; mark: typeof struck | undefined }[] = []
  for (const { text, isStruck, isRaised } of runs) {
    const mark = isStruck ? struck : isRaised ? raised : undefined
    const last = joined.at(-1)
    if (last && (last.mark === mark || !text)) last.text += text
    else joined.push({ text, mark })
  }
  return joined.map(({ text, mark }) => mark?.(text) ?? text).join('')
}

/** A link's words with its address, unless that is a place in the same file or the words themselves. */
export function linked(text: string, address: string | undefined): string {
  const label = text.trim()
  if (!label || !address || /^(#|javascript:|data:)/i.test(address)) return text
  const bare = (link: string): string => link.replace(/^(https?:\/\/|mailto:)|\/$/g, '')
  return bare(address) === bare(label) ? text : text.replace(label, () => `[${label}](${address})`)
}

export function comment(author: string | undefined, text: string): Paragraph {
  return paragraph(text.trim() && `Comment${author ? ` by ${author}` : ''}: ${text}`)
}

/** A running header or footer is the same on many pages, and is given once. */
export function distinct(blocks: Block[]): Block[] {
  return [...new Map(blocks.map((block) => [blockText(block), block])).values()]
}

/** Names a sheet's blocks after it, unless it has none. */
export function sheet(index: number, name: string, blocks: Block[]): Block[] {
  return blocks.length > 0 ? onPage(index + 1, [{ ...heading(1, name), isLabel: true }, ...blocks]) : []
}

/** A slide's title comes first, and one without a title does not fall under the title before it. */
export function slide(index: number, blocks: Block[], notes: Block[]): Block[] {
  const title = blocks.find((block) => block.type === 'heading' && block.text.trim())
  const rest = blocks.filter((block) => block !== title)
  const spoken = inlineText(notes)
  if (spoken) rest.push(paragraph(`Notes: ${spoken}`))
  if (!title && !inlineText(rest)) return []
  return onPage(index + 1, [title ?? { ...heading(1, `Slide ${index + 1}`), isLabel: true }, ...rest])
}
