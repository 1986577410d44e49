import { randomUUID } from 'node:crypto'
import { buffer } from 'node:stream/consumers'
import type { Logger } from '@millrace/service'
import { KeyedSemaphore } from '../semaphore.ts'
import { type Database, StoreError } from '../store/database.ts'
import {
  dropStaged,
  purgeContent,
  purgeIfRemoved,
  readBytes,
  savePassages,
  stageDocument,
} from '../store/document-content.ts'
import {
  addDocument,
  claimForReading,
  type DocumentChange,
  findDocument,
  finishPurge,
  finishReading,
  listToPurge,
  type ReadingOutcome,
  removeDocument,
  type StoredDocument,
  saveStamp,
} from '../store/documents.ts'
import { yieldIfBusy } from '../yield.ts'
import { firstBatch, forAll } from './batch.ts'
import { UnreadableFile } from './reading/limits.ts'
import { cutPassages } from './reading/passages.ts'
import { ReaderPool } from './reading/reader-pool.ts'

/** A file whose reader dies so often, for no reason that it gives, must not hold up those behind it. */
const MOST_TRIES = 3

/** The one way that files enter and leave the store, be it from a folder or through the API. */
export class Intake {
  readonly #database: Database
  readonly #logger: Logger
  readonly #readers = new ReaderPool()
  /** Changes to a collection would only undo each other's writes, so on each instance they take turns. */
  readonly #turns = new KeyedSemaphore(1)

  constructor(database: Database, logger: Logger) {
    this.#database = database
    this.#logger = logger
  }

  /** Stores a file, to be read later. The same bytes at the same path change nothing, unless they had failed. */
  async add(change: DocumentChange, bytes: Uint8Array, stamp = ''): Promise<void> {
    const { collection, path, actor } = change
    const queries = this.#database.forCaller(actor)
    const hash = Buffer.from(await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>)).toString('base64')
    await yieldIfBusy()
    const known = await findDocument(queries.sql, collection, path)
    if (known?.hash === hash && known.status !== 'failed') {
      if (known.stamp !== stamp) await saveStamp(queries.sql, known.id, stamp)
      return
    }
    const document = { id: randomUUID(), collection, size: bytes.length, hash, stamp }
    let isAdded = false
    try {
      await stageDocument(queries.sql, document, bytes)
      isAdded = await this.#turns.use(collection, () => addDocument(queries, change, document))
    } finally {
      // After a failure here, it is purged later.
      if (!isAdded) await dropStaged(queries.sql, document.id).catch(() => {})
    }
  }

  /** False if there was none. */
  remove(change: DocumentChange): Promise<boolean> {
    return this.#turns.use(change.collection, () => removeDocument(this.#database.forCaller(change.actor), change))
  }

  /** Cuts a collection's next waiting files into passages. False if there are none for this instance to take. */
  async readNext(key: string, signal: AbortSignal): Promise<boolean> {
    signal.throwIfAborted()
    const documents = await claimForReading(this.#database, key, firstBatch)
    await forAll(documents, async (document) => {
      const read = await this.#read(document, signal)
      const outcome = await this.#turns.use(key, () => finishReading(this.#database, document, read))
      if (!outcome) await purgeIfRemoved(this.#database.sql, [document.id])
      else if ('cause' in outcome) this.reportSkipped(key, document.path ?? '', `it ${outcome.cause}`)
    })
    return documents.length > 0
  }

  reportSkipped(key: string, path: string, reason: string): void {
    const [, kind, name] = /^(\w+):(?:shut:)?(.*)$/s.exec(key) ?? []
    this.#logger.warn({ [kind === 'folder' ? 'folder' : 'collection']: name, path, reason }, 'document skipped')
  }

  /** Deletes the content of removed documents. */
  async purge(signal: AbortSignal): Promise<void> {
    const { sql, file } = this.#database
    for (let due = await listToPurge(sql); due.length > 0; due = await listToPurge(sql)) {
      for (const document of due) {
        signal.throwIfAborted()
        await purgeContent(sql, document.id)
        await finishPurge(sql, document)
      }
      if (due.some(({ status }) => status !== 'purged')) await file?.scrub()
    }
  }

  close(): Promise<void> {
    return this.#readers.close()
  }

  async #read(document: StoredDocument, signal: AbortSignal): Promise<ReadingOutcome> {
    const { sql } = this.#database
    for (let tries = 1; ; tries++) {
      try {
        const reading = await this.#readers.read(await buffer(readBytes(sql, document)), document.path ?? '', signal)
        return { title: reading.title, passages: await savePassages(sql, document.id, cutPassages(reading)) }
      } catch (error) {
        if (error instanceof UnreadableFile) return { cause: error.message }
        if (signal.aborted || (error instanceof StoreError && error.kind !== 'rejected')) throw error
        if (tries === MOST_TRIES) return { cause: 'could not be read, through a fault of the server. Add it again' }
      }
    }
  }
}
