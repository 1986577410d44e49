import { createHash } from 'node:crypto'
import { type Attachment, wellFormed } from '@millrace/protocol'
import { attachmentFault, imageTypeOf, textIn } from '@millrace/protocol/files'
import { type Extract, isImage, pagedText, type StoredFile } from '../answer/attachments.ts'
import type { FileCache } from '../answer/file-cache.ts'
import { estimateTokens } from '../answer/tokens.ts'
import { ChatError } from '../errors.ts'
import { MB, UnreadableFile } from '../knowledge/reading/limits.ts'
import { formatOfName } from '../knowledge/reading/names.ts'
import { ReaderPool } from '../knowledge/reading/reader-pool.ts'
import type { Message } from '../model/model.ts'
import { KeyedSemaphore } from '../semaphore.ts'
import { yieldIfBusy } from '../yield.ts'

/** A shorter table or Markdown file fits any context whole, so it is not worth preparing for search. */
const SEARCHED_BYTES = 4096
/** Parts of a message often have no name, and only their type tells what kind of text they are. */
const EXTENSIONS = new Map([
  ['text/html', '.html'],
  ['text/csv', '.csv'],
  ['text/markdown', '.md'],
])

/** A question's files as they are stored: `contents` has each file's bytes, and then what was read from them. */
export interface Attached {
  files: StoredFile[]
  contents: Buffer[]
}

/** The caller and the question that files come with. */
export interface Origin {
  owner: string
  questionId: string
}

/** Reads attachments once, as they arrive, so that no prompt has to. */
export class AttachmentReader {
  /** One caller reads one file at a time, which leaves a process for everyone else. */
  readonly #pool = new ReaderPool({ processes: 2 })
  readonly #turns = new KeyedSemaphore(1)
  /** Clients that bring their history send its files again with each question. */
  readonly #extracts: FileCache<Extract>

  constructor(extracts: FileCache<Extract>) {
    this.#extracts = extracts
  }

  /** Refuses the first file that cannot be read, by its name and with the cause. */
  async read(origin: Origin, attachments: Attachment[]): Promise<Attached> {
    const decoded = attachments.map(decodeAttachment)
    const contents = decoded.map(({ bytes }) => bytes)
    for (const { file, bytes } of decoded) {
      await yieldIfBusy()
      if (isImage(file)) continue
      const type = file.mediaType.replace(/;.*/s, '').toLowerCase()
      const name = formatOfName(file.name) ? file.name : file.name + (EXTENSIONS.get(type) ?? '')
      const format = formatOfName(name)
      const isText = textIn(bytes) !== undefined
      const isPage = format === 'html' && type !== 'text/plain'
      const isShownAsIs = isText && !isPage && format !== 'pdf' && format !== 'office'
      if (isShownAsIs && (bytes.length < SEARCHED_BYTES || (format !== 'csv' && format !== 'markdown'))) continue

      const extract = await this.#extract(origin, bytes, name).catch((error) => {
        if (!(error instanceof UnreadableFile)) throw error
        if (!isShownAsIs) throw refusal(file.name, error.message)
      })
      if (!extract || (isText && extract.lines.length === 0)) continue
      file.warning = extract.warning
      const ordinal = contents.push(extract.lines) - 1
      file.reading = { ordinal, size: extract.lines.length, ...(!isShownAsIs && { tokens: extract.tokens }) }
    }
    return { files: decoded.map(({ file }) => file), contents }
  }

  /** The files of a history that a client brings, by their message. */
  async readHistory(origin: Origin, messages: Message[]): Promise<Map<Message, Attached>> {
    const read = new Map<Message, Attached>()
    for (const message of messages) {
      if (message.role === 'user' && message.attachments)
        read.set(message, await this.read(origin, message.attachments))
    }
    return read
  }

  close(): Promise<void> {
    return this.#pool.close()
  }

  #extract({ owner, questionId }: Origin, bytes: Buffer, name: string): Promise<Extract> {
    return this.#turns.use(owner, async () => {
      const key = await fileKey(owner, name, bytes)
      const known = this.#extracts.get(key, questionId)
      if (known) return known
      const { blocks, warning } = await this.#pool.read(bytes, name)
      const lines: Buffer[] = []
      let tokens = 0
      for (const [at, block] of blocks.entries()) {
        lines.push(Buffer.from(`${JSON.stringify(block)}\n`))
        tokens += estimateTokens(pagedText(block, at, blocks))
        await yieldIfBusy()
      }
      const extract = { lines: Buffer.concat(lines), tokens, warning }
      this.#extracts.set(key, questionId, extract, extract.lines.length + 200)
      return extract
    })
  }
}

/** The same whenever one caller sends one file. */
export async function fileKey(owner: string, name: string, bytes: Buffer): Promise<string> {
  const hash = createHash('sha256').update(JSON.stringify([owner, name]))
  for (let start = 0; start < bytes.length; start += MB) {
    hash.update(bytes.subarray(start, start + MB))
    await yieldIfBusy()
  }
  return hash.digest('base64')
}

function refusal(name: string, reason: string): ChatError {
  return new ChatError('invalid_attachment', `The attachment ${JSON.stringify(name)} ${reason}.`)
}

function decodeAttachment(attachment: Attachment): { file: StoredFile; bytes: Buffer } {
  const name = wellFormed(attachment.name)
  const bytes = decodeBase64(attachment.data)
  if (!bytes) throw refusal(name, 'is not base64')
  const mediaType = imageTypeOf(bytes) ?? (wellFormed(attachment.mediaType) || 'text/plain')
  const fault = attachmentFault(bytes, mediaType)
  if (fault) throw refusal(name, fault)
  return { file: { name, mediaType, size: bytes.length }, bytes }
}

/** Takes what `base64` and `FileReader` write. `Buffer.from` skips what it cannot read, which the length shows. */
function decodeBase64(data: string): Buffer | undefined {
  const base64 = data.replace(/^data:[^,]{0,300};base64,/, '')
  const bytes = Buffer.from(base64, 'base64')
  const isWhole = (text: string): boolean => bytes.length === Buffer.byteLength(text, 'base64')
  // Plain words are often valid base64 too, but an encoder puts no space after so few characters.
  const isWords = /^\S{1,40} /.test(base64.trim())
  return !isWords && (isWhole(base64) || isWhole(base64.replace(/\s+/g, ''))) ? bytes : undefined
}
