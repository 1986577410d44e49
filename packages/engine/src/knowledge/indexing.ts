import type { Logger } from '@millrace/service'
import type { Dispatcher } from 'undici'
import { Routine } from '../routine.ts'
import type { Database } from '../store/database.ts'
import {
  chooseModel,
  countPending,
  isAnyWaiting,
  listDocuments,
  listUnused,
  markInUse,
  readRevisions,
} from '../store/documents.ts'
import { waitAtMost, yieldIfBusy } from '../yield.ts'
import { MOST_FILES } from './batch.ts'
import { embedNext } from './embedding.ts'
import { FolderImport } from './folders/folder-import.ts'
import { watchedFolders } from './folders/folders.ts'
import { Follower } from './follower.ts'
import { IndexThread } from './index-thread.ts'
import { Intake } from './intake.ts'
import { Embeddings, Reranker } from './providers.ts'
import { FOLDER_KEY, type KnowledgeSettings } from './settings.ts'

export interface Surroundings {
  database: Database
  /** Where the index keeps its file. */
  dataDir: string
  logger: Logger
}

/** Looking for changes takes at most a hundredth of one core. */
const PAUSE_PER_SCAN_MS = 100
/** A search waits this long for documents that have just been read, and then goes on with the index as it is. */
const CATCH_UP_MS = 100
/** Work that arrives here starts at once. This often, an instance looks for what another has left undone. */
const IDLE_MS = 10_000
/** While some collections have work, the others are asked again this often. */
const ROUND_MS = 1000
const HOUR_MS = 60 * 60 * 1000
/** A folder's documents leave the store once no instance has listed it for this long. */
const UNUSED_FOLDER_MS = 7 * 24 * HOUR_MS

/**
 * The background work under one value of the settings: files go from folders to the store, from bytes to passages and
 * vectors, and from the store to this instance's index. Any instance may do any of it, and each thing is done once.
 */
export class Indexing {
  readonly intake: Intake
  readonly thread: IndexThread
  readonly follower: Follower
  readonly embeddings: Embeddings | undefined
  readonly reranker: Reranker | undefined
  readonly #database: Database
  readonly #logger: Logger
  readonly #keys: string[]
  readonly #folders: FolderImport[]
  readonly #dispatcher: Dispatcher
  readonly #routines: Record<'scan' | 'import' | 'read' | 'embed' | 'follow' | 'tidy', Routine>
  readonly #closed = new AbortController()
  readonly #ready = Promise.withResolvers<void>()
  #isReady = false
  #hasChosenModel = false
  #tidiedAt = -Infinity

  /** Resolves once each folder has its first keyword index, or this is closed. */
  readonly ready = this.#ready.promise

  constructor(settings: KnowledgeSettings, surroundings: Surroundings, onFailure: (error: unknown) => void) {
    const { database, dataDir, logger } = surroundings
    const { embeddings, reranker } = settings.search
    const folders = watchedFolders(settings.collections)
    this.#database = database
    this.#logger = logger
    this.#keys = [...new Set(settings.collections.map(({ key }) => key))]
    this.#dispatcher = settings.connect()
    this.embeddings = embeddings && new Embeddings(this.#dispatcher, embeddings)
    this.reranker = reranker && new Reranker(this.#dispatcher, reranker)
    this.intake = new Intake(database, logger)
    this.thread = new IndexThread({ dataDir, folders }, onFailure)
    this.follower = new Follower(database.sql, this.thread.index, this.#keys, this.embeddings?.name)
    this.#folders = folders.map(({ key }) => new FolderImport(key, database.sql, this.intake, this.thread.folders))
    const routine = (name: string, pass: () => Promise<unknown>) => new Routine(name, pass, logger, this.#closed.signal)
    this.#routines = {
      scan: routine('looking at folders', () => this.#scan()),
      import: routine('importing from folders', () => this.#import()),
      read: routine('reading documents', () => this.#read()),
      embed: routine('embedding documents', () => this.#embed()),
      follow: routine('updating the index', () => this.follower.catchUp()),
      tidy: routine('purging documents', () => this.#tidy()),
    }
  }

  /** Call it after a change through the API, so that the work need not wait for its next turn. */
  wake(): void {
    void this.#routines.read.run()
    void this.#routines.tidy.run()
  }

  /** Gives the index a moment to take in what the store has. */
  async catchUp(mostMs = CATCH_UP_MS): Promise<void> {
    await waitAtMost(mostMs, this.#routines.follow.run())
  }

  async countPending(key: string): Promise<number> {
    const found = this.#folders.find((folder) => folder.key === key)?.pending ?? 0
    return found + (await countPending(this.#database.sql, key, this.follower.revisionOf(key), this.embeddings?.name))
  }

  async close(): Promise<void> {
    this.#closed.abort()
    this.#ready.resolve()
    await Promise.all([this.thread.close(), this.intake.close(), this.#dispatcher.destroy()])
    await Promise.all(Object.values(this.#routines).map(({ ended }) => ended))
  }

  /** Polling, unlike change events, also works on network drives and on folders mounted into containers. */
  async #scan(): Promise<number> {
    if (this.#folders.length === 0) return HOUR_MS
    const { changes, workMs } = await this.thread.folders.scan()
    for (const [index, change] of changes.entries()) this.#folders[index]?.note(change)
    const isChanged = changes.some(({ changed, removed }) => changed.length + removed.length > 0)
    if (isChanged || !this.#isReady) void this.#routines.import.run()
    const restMs = isChanged ? 0 : workMs * PAUSE_PER_SCAN_MS
    return Math.min(Math.max(restMs, 1000), 60_000)
  }

  async #import(): Promise<number> {
    await this.#takeTurns(this.#folders, (folder) => folder.step(this.#closed.signal))
    if (!this.#isReady) await this.#checkReadiness()
    return this.#isReady ? IDLE_MS : ROUND_MS
  }

  async #checkReadiness(): Promise<void> {
    const { sql } = this.#database
    if (!this.#folders.every(({ isInStep }) => isInStep)) return
    // Another instance may be reading some of the files.
    for (const { key } of this.#folders) if (await isAnyWaiting(sql, key)) return
    const targets = await readRevisions(sql, this.#keys)
    await this.#routines.follow.run()
    if (targets.some(({ key, revision }) => this.follower.revisionOf(key) < revision)) return
    this.#isReady = true
    this.#logger.info({}, 'documents indexed')
    this.#ready.resolve()
  }

  #read(): Promise<number> {
    const keys = this.#keys.filter((key) => !key.startsWith(FOLDER_KEY))
    return this.#takeTurns(keys, (key) => this.intake.readNext(key, this.#closed.signal))
  }

  async #embed(): Promise<number> {
    const { embeddings } = this
    if (!embeddings) return HOUR_MS
    if (!this.#hasChosenModel) {
      await markInUse(this.#database.sql, this.#keys)
      for (const key of this.#keys) await chooseModel(this.#database, key, embeddings.name, true)
      this.#hasChosenModel = true
    }
    return this.#takeTurns(
      this.#keys,
      async (key) =>
        (await chooseModel(this.#database, key, embeddings.name, false)) &&
        embedNext(this.#database, embeddings, key, this.#closed.signal),
    )
  }

  /** Takes a step for each collection in turn until none has work, so that a large import holds up no other. */
  async #takeTurns<Item>(items: Item[], step: (item: Item) => Promise<boolean>): Promise<number> {
    let [busy, askedAllAt, steps] = [items, performance.now(), 0]
    while (busy.length > 0) {
      const round = busy
      busy = []
      for (const item of round) {
        this.#closed.signal.throwIfAborted()
        if (await step(item)) busy.push(item)
        await yieldIfBusy()
      }
      steps += busy.length
      if (busy.length === 0 || performance.now() - askedAllAt < ROUND_MS) continue
      ;[busy, askedAllAt] = [items, performance.now()]
      void this.#routines.embed.run()
    }
    if (steps > 0) {
      void this.#routines.follow.run()
      void this.#routines.embed.run()
    }
    return IDLE_MS
  }

  async #tidy(): Promise<number> {
    const { sql } = this.#database
    if (performance.now() - this.#tidiedAt > HOUR_MS) {
      await markInUse(sql, this.#keys)
      for (const collection of await listUnused(sql, FOLDER_KEY, Date.now() - UNUSED_FOLDER_MS)) {
        for (;;) {
          this.#closed.signal.throwIfAborted()
          const paths = (await listDocuments(sql, collection, '', MOST_FILES)).map(({ path }) => path ?? '')
          if (!(await this.intake.remove({ collection, actor: '' }, paths))) break
        }
      }
      this.#tidiedAt = performance.now()
    }
    await this.intake.purge(this.#closed.signal)
    return IDLE_MS
  }
}
