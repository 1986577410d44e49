import { readFileSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { parseDocument } from './document.ts'
import { guardOf, type IndexedFolder, type LocatedFolder, problemWith, realPathOf } from './folders.ts'
import { type Hit, type IndexedDocument, PassageIndex } from './passage-index.ts'
import { type Finding, type FoundFile, walk } from './walk.ts'

const MIB = 1024 * 1024
const MAX_FILE_BYTES = 32 * MIB
const MAX_TOTAL_BYTES = 512 * MIB
/** How long a search may wait for its turn while files are read. */
const SLICE_MS = 4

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

export interface SearchOutcome {
  hits: Hit[]
  /** The folders that could not be searched. */
  missing: number[]
}

interface KnownFile {
  version: string
  bytes: number
  document?: IndexedDocument
}

/** Keeps an index in step with folders. It reads synchronously, to leave Node's shared thread pool to the server. */
export class Indexer {
  readonly #index = new PassageIndex()
  readonly #folders: (LocatedFolder & { files: Map<string, KnownFile> })[]
  /** Folders that went away, and have not been indexed again since. */
  readonly #lost = new Set<number>()
  #bytes = 0
  #sliceEnd = 0

  constructor(folders: IndexedFolder[]) {
    this.#folders = folders.map((folder) => ({ ...folder, realPath: folder.path, files: new Map() }))
  }

  /** Each folder is looked at afresh, since it may have gone after the last scan. */
  search(query: string, folders: number[]): SearchOutcome {
    const missing = folders.filter((folder) => this.#lost.has(folder) || !this.#isReadable(folder))
    const present = folders.filter((folder) => !missing.includes(folder))
    return { hits: this.#index.search(query, present), missing }
  }

  async scan(): Promise<ScanReport> {
    const report: ScanReport = { documents: [], skipped: [], changed: false }
    // Resolved each time, since a deploy may point a link at a new folder.
    for (const folder of this.#folders) folder.realPath = realPathOf(folder)
    const guards = this.#folders.map((folder) => guardOf(folder, this.#folders))
    const roots = this.#folders.flatMap(({ realPath }, folder) => (guards[folder] ? [] : realPath))
    for (const [folder, { realPath, prefix, files }] of this.#folders.entries()) {
      const wasReadable = this.#isReadable(folder)
      if (!wasReadable) this.#lost.add(folder)
      const guard = guards[folder]
      const findings = guard
        ? [{ path: '', skipped: `its files belong to ${guard.path}, and follow the rule of that folder` }]
        : walk(realPath, roots)
      const gone = new Set(files.keys())
      let documents = 0
      for (const finding of findings) {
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
      if (!this.#isReadable(folder)) this.#lost.add(folder)
      else if (wasReadable) this.#lost.delete(folder)
    }
    return report
  }

  #isReadable(index: number): boolean {
    const folder = this.#folders[index]
    return folder !== undefined && !problemWith(folder)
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
      this.#index.add(document, passage)
      await this.#yieldToSearches()
    }
    this.#bytes += size
    return document
  }

  #forget(file: KnownFile | undefined): void {
    if (!file?.document) return
    this.#index.remove(file.document)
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
