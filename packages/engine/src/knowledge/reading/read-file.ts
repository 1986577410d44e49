import { basename, extname } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { cut, wellFormed } from '@millrace/protocol'
import { textIn } from '@millrace/protocol/files'
import { type Block, oneLine, type Reading } from './blocks.ts'
import { damaged, locked, oldFormat, onlyPictures, type ReadingLimits, tooMuchText, UnreadableFile } from './limits.ts'
import { formatOfName } from './names.ts'

const TITLE_LENGTH = 200
const OLD_CONTAINER = '\xd0\xcf\x11\xe0'
const ENCRYPTED_STREAM = Buffer.from('EncryptedPackage', 'utf16le')
/** A longer table is handed over as several, each with the header, so that no step holds up the server. */
const TABLE_CELLS = 10_000

/** Runs in the reading process. Each format's library is loaded when a file first needs it. */
export async function readFile(bytes: Uint8Array, name: string, limits: ReadingLimits): Promise<Reading> {
  const reading = await readFormat(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), name, limits).catch(
    (error) => {
      // A broken installation is not the file's fault.
      throw error instanceof UnreadableFile || error.code === 'ERR_MODULE_NOT_FOUND' ? error : damaged(error)
    },
  )
  let characters = 0
  const clean = (text: string): string => {
    characters += text.length + 1
    if (characters > limits.characters) throw tooMuchText(limits)
    return wellFormed(text.replace(/[^\P{Cc}\n\t]|[\u00ad\ufeff]/gu, ''))
  }
  const blocks = reading.blocks.flatMap((block) => tidy(block, clean))
  if (blocks.length === 0 && formatOfName(name) === 'office') throw onlyPictures()
  const first = blocks.find((block) => block.type === 'heading')
  const firstHeading = first?.level === 1 && (first.page ?? 1) === 1 && !first.isLabel ? first.text : ''
  const title = oneLine(clean(reading.title)) || firstHeading || oneLine(clean(basename(name, extname(name))))
  return { title: cut(title, TITLE_LENGTH), blocks, warning: reading.warning }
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
  if (start.startsWith('PK\x03\x04')) return (await import('./formats/zipped.ts')).readZipped(bytes, limits)
  // Office wraps a file that has a password in the container of its old formats.
  if (start.startsWith(OLD_CONTAINER)) throw bytes.includes(ENCRYPTED_STREAM) ? locked() : oldFormat()
  if (start.startsWith('{\\rtf')) throw oldFormat()
  if (named === 'pdf' || named === 'office')
    throw bytes.length > 0 ? damaged() : new UnreadableFile('no_text', 'is empty')

  const unicode = textIn(bytes)
  if (unicode !== undefined) return readText(unicode, name)
  const { text, warning } = (await import('./decode.ts')).decodeText(bytes)
  return { ...(await readText(text, name)), warning }
}

async function readText(decoded: string, name: string): Promise<Reading> {
  const named = formatOfName(name)
  const text = stripVTControlCharacters(decoded.replaceAll('\0', '')).replace(/\r\n?|\f/g, '\n')
  // Many systems export a web page or a list with tabs under the name of an Excel or Word file.
  const format = named === 'old' ? (/<(html|table)/i.test(text.slice(0, 4096)) ? 'html' : 'csv') : named
  if (format === 'html') return (await import('./formats/html.ts')).readHtml(text)
  if (format === 'csv') return (await import('./formats/csv.ts')).readCsv(text)
  const { readMarkdown, readPlainText } = await import('./formats/markdown.ts')
  return named === 'markdown' ? readMarkdown(text) : readPlainText(text)
}
