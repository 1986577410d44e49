import { basename, extname } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { cut, wellFormed } from '@millrace/protocol'
import { type Block, oneLine, type Reading } from './blocks.ts'
import { damaged, type ReadingLimits, tooLarge, UnreadableFile } from './limits.ts'
import { formatOfName } from './names.ts'

const TITLE_LENGTH = 200
/** A longer table is handed over as several, each with the header, so that no step holds up the server. */
const TABLE_CELLS = 10_000

/** Runs in the reading process. Each format's library is loaded when a file first needs it. */
export async function readFile(bytes: Uint8Array, name: string, limits: ReadingLimits): Promise<Reading> {
  const reading = await readFormat(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), name, limits)
  let characters = 0
  const clean = (text: string): string => {
    characters += text.length + 1
    if (characters > limits.characters)
      throw tooLarge(`has more than ${limits.characters.toLocaleString('en')} characters`)
    return wellFormed(text.replace(/[^\P{Cc}\n\t]|[\u00ad\ufeff]/gu, ''))
  }
  const blocks = reading.blocks.flatMap((block) => tidy(block, clean))
  const first = blocks.find((block) => block.type === 'heading')
  const firstHeading = first?.level === 1 && (first.page ?? 1) === 1 && !first.isSheet ? first.text : ''
  const title = oneLine(clean(reading.title)) || firstHeading || oneLine(clean(basename(name, extname(name))))
  return { title: cut(title, TITLE_LENGTH), blocks }
}

function tidy(block: Block, clean: (text: string) => string): Block[] {
  if (block.type !== 'table') {
    const text = block.type === 'heading' ? oneLine(clean(block.text)) : clean(block.text).replace(/^\n+/, '').trimEnd()
    return text ? [{ ...block, text }] : []
  }
  const length = Math.ceil(TABLE_CELLS / (block.rows[0]?.length || 1))
  return Array.from({ length: Math.ceil(block.rows.length / length) || 1 }, (_, part) => ({
    ...block,
    header: block.header.map(clean),
    rows: block.rows.slice(part * length, (part + 1) * length).map((row) => row.map(clean)),
  }))
}

/** The first bytes decide, since names are often wrong. The name only tells the kinds of text apart. */
async function readFormat(bytes: Buffer, name: string, limits: ReadingLimits): Promise<Reading> {
  const named = formatOfName(name)
  const start = bytes.toString('latin1', 0, 1024)
  if (start.startsWith('%PDF-') || (named === 'pdf' && start.includes('%PDF-'))) {
    return (await import('./formats/pdf.ts')).readPdf(bytes)
  }
  void limits
  if (named === 'pdf' || named === 'office') throw damaged()
  if (named === 'old') throw new UnreadableFile('old_format', 'is in an old format')

  const decoded = (await import('./decode.ts')).decodeText(bytes)
  const text = stripVTControlCharacters(decoded).replace(/\r\n?|\f/g, '\n')
  if (named === 'html') return (await import('./formats/html.ts')).readHtml(text)
  const { readMarkdown, readPlainText } = await import('./formats/markdown.ts')
  return named === 'markdown' ? readMarkdown(text) : readPlainText(text)
}
