import { extname } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { Logger } from '@millrace/service'
import type { IndexedFolder } from './folders.ts'
import type { SearchRequest, WorkerMessage } from './index-worker.ts'
import type { ScanReport, SearchOutcome } from './indexer.ts'

/** The worker is a `.ts` file beside this one in the source, and a `.js` file beside the bundle. */
const WORKER_URL = new URL(`./index-worker${extname(import.meta.url)}`, import.meta.url)
const RESTART_MS = 30_000
/** Indexing makes much short-lived garbage, for which V8 would otherwise keep a large nursery. */
const HEAP = { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 4096 }

/** The index, on a thread of its own so that neither reading files nor searching them holds up a stream. */
export class IndexThread {
  readonly #folders: IndexedFolder[]
  readonly #logger: Logger
  readonly #firstScan = Promise.withResolvers<ScanReport | undefined>()
  readonly #searches = new Map<number, (outcome: SearchOutcome | undefined) => void>()
  #worker: Worker | undefined
  #restart: NodeJS.Timeout | undefined
  #nextId = 0
  #isIndexed = false

  /** Resolves with nothing if the thread ended first. */
  readonly firstScan = this.#firstScan.promise

  constructor(folders: IndexedFolder[], logger: Logger) {
    this.#folders = folders
    this.#logger = logger
    this.#start()
  }

  /** Waits for the first indexing, since a partial index would give a wrong "no match". Nothing if the thread is down. */
  async search(query: string, folders: number[]): Promise<SearchOutcome | undefined> {
    await this.firstScan
    if (!this.#isIndexed) return undefined
    const request: SearchRequest = { id: this.#nextId++, query, folders }
    this.#worker?.postMessage(request)
    return new Promise((resolve) => this.#searches.set(request.id, resolve))
  }

  async close(): Promise<void> {
    clearTimeout(this.#restart)
    await this.#worker?.terminate()
  }

  #start(): void {
    this.#worker = new Worker(WORKER_URL, { workerData: this.#folders, resourceLimits: HEAP })
      .on('message', (message: WorkerMessage) => {
        if ('scan' in message) return this.#report(message.scan)
        this.#searches.get(message.id)?.(message.outcome)
        this.#searches.delete(message.id)
      })
      .on('error', (error) => {
        this.#logger.error({ err: error }, 'the document index failed, and will be rebuilt')
        this.#restart = setTimeout(() => this.#start(), RESTART_MS).unref()
      })
      .on('exit', () => {
        this.#isIndexed = false
        this.#firstScan.resolve(undefined)
        for (const settle of this.#searches.values()) settle(undefined)
        this.#searches.clear()
      })
  }

  #report(scan: ScanReport): void {
    for (const { folder, path, reason } of scan.skipped) {
      this.#logger.warn({ folder: this.#folders[folder]?.path, path, reason }, 'document skipped')
    }
    this.#logger.info({ documents: scan.documents.reduce((sum, count) => sum + count) }, 'documents indexed')
    this.#isIndexed = true
    this.#firstScan.resolve(scan)
  }
}
