import { Corpus } from '../knowledge/index/corpus.ts'
import { rank } from '../knowledge/index/ranking.ts'
import { type Segment, SegmentBuilder } from '../knowledge/index/segment.ts'
import { cutPassages, type Passage } from '../knowledge/reading/passages.ts'
import { yieldIfBusy } from '../yield.ts'
import type { TextFile } from './attachments.ts'
import type { FileCache } from './file-cache.ts'
import { estimateTokens } from './tokens.ts'

const MOST_HITS = 200
/** Building a segment cannot pause, so a file is indexed in parts, each named by the number of its first passage. */
const SEGMENT_PASSAGES = 50

/** The passages of one attachment, searched as documents are. They are numbered from 0 here, and from 1 for the model. */
export class FileIndex {
  readonly passages: Passage[]
  readonly #corpus: Corpus

  static async of(file: TextFile, indexes: FileCache<FileIndex>): Promise<FileIndex> {
    const known = indexes.get(file.id, file.questionId)
    if (known) return known
    const passages: Passage[] = []
    for (const passage of cutPassages({ title: '', blocks: await file.blocks() })) {
      passages.push(passage)
      await yieldIfBusy()
    }
    const segments: Segment[] = []
    for (let first = 0; first < passages.length; first += SEGMENT_PASSAGES) {
      const builder = new SegmentBuilder()
      const part = { id: String(first), collection: '', path: '', title: '' }
      for (const passage of passages.slice(first, first + SEGMENT_PASSAGES)) {
        builder.add(part, passage)
        await yieldIfBusy()
      }
      segments.push(builder.build())
    }
    const index = new FileIndex(passages, new Corpus(new Map(segments.map((one) => [one, one.documents]))))
    const textBytes = passages.reduce((sum, { text }) => sum + 2 * text.length + 100, 1)
    const size = segments.reduce(
      (sum, { hashes, postings }) => sum + 12 * hashes.length + postings.byteLength,
      textBytes,
    )
    indexes.set(file.id, file.questionId, index, size)
    return index
  }

  private constructor(passages: Passage[], corpus: Corpus) {
    this.passages = passages
    this.#corpus = corpus
  }

  /** Best first. */
  search(query: string): number[] {
    return rank(this.#corpus, query, MOST_HITS).map(({ documentId, ordinal }) => Number(documentId) + ordinal)
  }

  /** The passages from one on, to the end. */
  from(start: number): number[] {
    return [...this.passages.keys()].slice(start)
  }

  /** As many of these passages as fit, the first ones first, shown in the file's order. */
  show(wanted: number[], tokens: number): string {
    const shown = new Map<number, string>()
    let left = tokens
    for (const ordinal of new Set(wanted)) {
      const { section, page, text } = this.passages[ordinal] as Passage
      const place = [`Passage ${ordinal + 1}`, page && `page ${page}`, section].filter(Boolean).join(', ')
      const entry = `[${place}]\n${text}`
      left -= estimateTokens(entry) + 1
      if (left < 0 && shown.size > 0) break
      shown.set(ordinal, entry)
    }
    return [...shown]
      .sort(([a], [b]) => a - b)
      .map(([, entry]) => entry)
      .join('\n\n')
  }
}
