import { readFileSync, realpathSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { parseDocument } from './document.ts'
import { type IndexedDocument, PassageIndex } from './passage-index.ts'
import { type Finding, type FoundFile, walk } from './walk.ts'

const MIB = 1024 * 1024
const MAX_FILE_BYTES = 32 * MIB
const MAX_TOTAL_BYTES = 512 * MIB
/** How long a search may wait for its turn while files are read. */
const SLICE_MS = 4

export interface IndexedFolder {
  path: string
  /** Goes before each document's path, to tell folders apart. */
  prefix: string
}

export interface Skip {
  folder: number
  path: string
  reason: string
}

export interface ScanReport {
  /** How many documents each folder has in the index. */
  documents: number[]
  /** Files that this scan was the first to skip. */
  skipped: Skip[]
  changed: boolean
}

interface KnownFile {
  version: string
  bytes: number
  document?: IndexedDocument
}

/** Keeps an index in step with folders. It reads synchronously, to leave Node's shared thread pool to the server. */
export class Indexer {
  readonly index = new PassageIndex()
  readonly #folders: (IndexedFolder & { files: Map<string, KnownFile> })[]
  #bytes = 0
  #sliceEnd = 0

  constructor(folders: IndexedFolder[]) {
    this.#folders = folders.map((folder) => ({ ...folder, files: new Map() }))
  }

  async scan(): Promise<ScanReport> {
    const report: ScanReport = { documents: [], skipped: [], changed: false }
    // Resolved each time, since a deploy may point a link at a new folder.
    const roots = this.#folders.map(({ path }) => realPathOf(path))
    for (const [folder, { prefix, files }] of this.#folders.entries()) {
      const gone = new Set(files.keys())
      let documents = 0
      for (const finding of walk(roots[folder] ?? '', roots)) {
        gone.delete(finding.path)
        const known = files.get(finding.path)
        if (known?.version !== versionOf(finding)) {
          files.set(
            finding.path,
            await this.#replace(known, { ...finding, path: prefix + finding.path }, folder, report),
          )
        }
        if (files.get(finding.path)?.document) documents++
        await this.#yieldToSearches()
      }
      for (const path of gone) {
        this.#forget(files.get(path))
        files.delete(path)
        report.changed = true
        await this.#yieldToSearches()
      }
      report.documents.push(documents)
    }
    return report
  }

  async #replace(old: KnownFile | undefined, finding: Finding, folder: number, report: ScanReport): Promise<KnownFile> {
    const version = versionOf(finding)
    report.changed = true
    this.#forget(old)
    try {
      if ('skipped' in finding) throw new Error(finding.skipped)
      return { version, bytes: finding.size, document: await this.#read(finding, folder) }
    } catch (error) {
      report.skipped.push({ folder, path: finding.path, reason: (error as Error).message })
      return { version, bytes: 0 }
    }
  }

  async #read({ path, realPath, size }: FoundFile, folder: number): Promise<IndexedDocument> {
    if (size > MAX_FILE_BYTES) throw new Error(`it is larger than ${MAX_FILE_BYTES / MIB} MiB; split it`)
    if (this.#bytes + size > MAX_TOTAL_BYTES) throw new Error(`the index is full, at ${MAX_TOTAL_BYTES / MIB} MiB`)
    const { title, passages } = parseDocument(path, readFileSync(realPath))
    const document = { folder, path, title }
    for (const passage of passages) {
      this.index.add(document, passage)
      await this.#yieldToSearches()
    }
    this.#bytes += size
    return document
  }

  #forget(file: KnownFile | undefined): void {
    if (!file?.document) return
    this.index.remove(file.document)
    this.#bytes -= file.bytes
  }

  async #yieldToSearches(): Promise<void> {
    if (performance.now() < this.#sliceEnd) return
    await setImmediate()
    this.#sliceEnd = performance.now() + SLICE_MS
  }
}

function versionOf(finding: Finding): string {
  return 'skipped' in finding ? finding.skipped : finding.version
}

/** A folder that has gone keeps its given path, and the walk reports it. */
function realPathOf(path: string): string {
  try {
    return realpathSync(path)
  } catch {
    return path
  }
}
