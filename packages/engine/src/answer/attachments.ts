import type { Question } from '@millrace/protocol'
import { decodeUnicode, isImageType } from '@millrace/protocol/files'
import { type Block, blockText, paragraph } from '../knowledge/reading/blocks.ts'
import { yieldIfBusy, yieldIfLarge } from '../yield.ts'
import type { History } from './run.ts'
import { IMAGE_TOKENS, tokensOfBytes } from './tokens.ts'

export type FileInfo = Question['attachments'][number]

/** An entry of a question's `attachments` in the store. */
export interface StoredFile extends FileInfo {
  /** What may be missing or wrong in its text, in words that follow its name. */
  warning?: string | undefined
  /** The blocks that were read from it, stored as one more file of the question, with one JSON value on each line. */
  reading?: {
    ordinal: number
    size: number
    /** Set where the model is given these blocks. Otherwise the file is text, and they only serve to search it. */
    tokens?: number
  }
}

/** What was read from a file: its blocks, with one JSON value on each line. */
export interface Extract {
  lines: Buffer
  tokens: number
  warning: string | undefined
}

/** An attachment that is no image. Nothing is loaded until it is asked for. */
export interface TextFile {
  /** The same wherever one file is meant. */
  id: string
  /** The question that it came with. */
  questionId: string
  name: string
  warning?: string | undefined
  tokens: number
  text(): Promise<string>
  blocks(): Promise<Block[]>
}

export function isImage({ mediaType }: FileInfo): boolean {
  return isImageType(mediaType)
}

/** What clients are shown of a question's stored `attachments`. */
export function listFiles(attachments: string): FileInfo[] {
  return (JSON.parse(attachments) as StoredFile[]).map(({ name, mediaType, size }) => ({ name, mediaType, size }))
}

export function estimateFile(file: StoredFile): number {
  return isImage(file) ? IMAGE_TOKENS : (file.reading?.tokens ?? tokensOfBytes(file.size))
}

export function storedTextFile(
  history: Pick<History, 'readFile'>,
  questionId: string,
  index: number,
  file: StoredFile,
): TextFile {
  const { name, size, reading, warning } = file
  const source = async (): Promise<string> => {
    const bytes = Buffer.allocUnsafe(size)
    let filled = 0
    for await (const piece of history.readFile(questionId, index, size)) filled += piece.copy(bytes, filled)
    await yieldIfLarge(size)
    return decodeUnicode(bytes.subarray(0, filled)) ?? ''
  }
  const blocks = async (): Promise<Block[]> => {
    if (!reading) return [paragraph(await source())]
    const parsed: Block[] = []
    let unfinished: Buffer[] = []
    for await (const piece of history.readFile(questionId, reading.ordinal, reading.size)) {
      let start = 0
      for (let end = piece.indexOf('\n'); end >= 0; start = end + 1, end = piece.indexOf('\n', start)) {
        parsed.push(JSON.parse(Buffer.concat([...unfinished, piece.subarray(start, end)]).toString()))
        unfinished = []
        await yieldIfBusy()
      }
      unfinished.push(piece.subarray(start))
    }
    return parsed
  }
  const text = reading?.tokens === undefined ? source : async () => (await blocks()).map(pagedText).join('\n\n')
  return { id: `${questionId} ${index}`, questionId, name, warning, tokens: estimateFile(file), text, blocks }
}

/** A block, with a mark where it begins a page. */
export function pagedText(block: Block, at: number, blocks: Block[]): string {
  const beginsPage = block.page !== undefined && block.page !== blocks[at - 1]?.page
  return `${beginsPage ? `[Page ${block.page}]\n` : ''}${blockText(block)}`
}
