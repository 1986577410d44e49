import type { Omission } from '@millrace/protocol'
import { yieldIfBusy } from '../yield.ts'
import type { TextFile } from './attachments.ts'
import type { FileCache } from './file-cache.ts'
import { FileIndex } from './file-index.ts'
import { FILE_TOOL } from './file-tool.ts'
import { estimateTokens } from './tokens.ts'

/** Past this, more passages mostly add cost. */
const MOST_EXCERPT_TOKENS = 24_000
const ONE_PASSAGE_TOKENS = 400

/** What a turn's files take of a prompt that has `room` for them, where whole they would take `tokens`. */
export function fittedTokens(tokens: number, room: number): number {
  return tokens <= room ? tokens : Math.min(tokens, Math.max(excerptTokens(room), ONE_PASSAGE_TOKENS))
}

/** The rest of the room is left for what the model looks up, and for the turns that follow. */
function excerptTokens(room: number): number {
  return Math.min(Math.ceil(Math.max(room, 0) / 2), MOST_EXCERPT_TOKENS)
}

/** Gives one prompt its attachments: whole where they fit, and otherwise their best passages for the question. */
export class FileRoom {
  /** The files that it has given in part. */
  readonly searched: Pick<TextFile, 'id' | 'name'>[] = []
  readonly #indexes: FileCache<FileIndex>
  readonly #question: string
  readonly #hasTool: boolean | undefined

  /** Without `hasTool`, it is not yet known whether the model will be able to search. */
  constructor(indexes: FileCache<FileIndex>, question: string, hasTool?: boolean) {
    this.#indexes = indexes
    this.#question = question
    this.#hasTool = hasTool
  }

  /** One text for each of a turn's files. Those that are given in part are added to `omitted`. */
  async fit(files: TextFile[], room: number, omitted: Omission[]): Promise<string[]> {
    const sized: { file: TextFile; text: string; tokens: number }[] = []
    for (const file of files) {
      const text = file.tokens <= room ? await file.text() : ''
      await yieldIfBusy()
      sized.push({ file, text, tokens: file.tokens <= room ? estimateTokens(text) : file.tokens })
      await yieldIfBusy()
    }
    const total = sized.reduce((sum, { tokens }) => sum + tokens, 0)
    let left = total <= room ? Infinity : excerptTokens(room)
    // Shortest first, so that what a short file does not need goes to the long ones.
    for (const [at, entry] of sized.toSorted((a, b) => a.tokens - b.tokens).entries()) {
      const share = left / (sized.length - at)
      if (entry.tokens > share) {
        entry.text = await this.#excerpt(entry.file, share)
        const { id, name } = entry.file
        this.searched.push({ id, name })
        omitted.push({ kind: 'attachments', reason: 'searched', count: 1, names: [name] })
      }
      left -= Math.min(entry.tokens, share)
    }
    return sized.map(({ file: { name, warning }, text }) => {
      if (warning)
        omitted.push({
          kind: 'attachments',
          reason: 'unreadable',
          count: 1,
          names: [name],
          warnings: [`${name} ${warning}.`],
        })
      return `<file name=${JSON.stringify(name)}>\n${warning ? `(This file ${warning}.)\n\n` : ''}${text}\n</file>`
    })
  }

  async #excerpt(file: TextFile, tokens: number): Promise<string> {
    const index = await FileIndex.of(file, this.#indexes)
    const rest = this.#hasTool
      ? ` Use ${FILE_TOOL.name} to search or read the rest.`
      : this.#hasTool === false
        ? ' You cannot see the rest.'
        : ''
    const note = `(This file is too long to show whole. Of its ${index.passages.length} passages, these suit the question best.${rest})`
    // Its opening says what the file is, and serves a question that names nothing in it.
    const wanted = [...index.search(this.#question), ...index.from(0)]
    return `${note}\n\n${index.show(wanted, tokens - estimateTokens(note))}`
  }
}
