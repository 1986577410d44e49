import { hash, randomUUID } from 'node:crypto'
import { buffer } from 'node:stream/consumers'
import type { Logger } from '@millrace/service'
import { KeyedSemaphore } from '../semaphore.ts'
import { type Database, StoreError } from '../store/database.ts'
import {
  dropStaged,
  PassageWriter,
  purgeContent,
  purgeIfRemoved,
  readBytes,
  readSmallFiles,
  stageDocuments,
} from '../store/document-content.ts'
import {
  addDocuments,
  claimForReading,
  failedReading,
  findVersions,
  finishPurge,
  finishReading,
  isKnown,
  listToPurge,
  type Origin,
  type ReadingOutcome,
  removeDocuments,
  type StoredDocument,
  saveStamp,
} from '../store/documents.ts'
import { yieldIfBusy } from '../yield.ts'
import { firstBatch } from './batch.ts'
import type { Reading } from './reading/blocks.ts'
import { UnreadableFile } from './reading/limits.ts'
import { cutPassages } from './reading/passages.ts'
import { ReaderPool } from './reading/reader-pool.ts'

/** A file whose reader dies so often, for no reason that it gives, must not hold up those behind it. */
const MOST_TRIES = 3
export const READ_WITH_WARNING = 'document read with a warning'
const SERVER_FAULT = 'could not be read, through a fault of the server. Add it again'
/** A larger file is hashed on another thread. */
const QUICK_HASH_BYTES = 256 * 1024

export interface IncomingFile {
  path: string
  bytes: Uint8Array
  /** The times and size of a folder's file. */
  stamp?: string
}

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

  /** Stores files, to be read later. The same bytes at the same path change nothing, unless they had failed. */
  async add(origin: Origin, files: IncomingFile[]): Promise<void> {
    const { collection, actor } = origin
    const queries = this.#database.forCaller(actor)
    const hashed = []
    for (const { path, bytes, stamp = '' } of files) {
      hashed.push({ id: randomUUID(), path, bytes, stamp, size: bytes.length, hash: await hashOf(bytes) })
    }
    await yieldIfBusy()
    const versions = await findVersions(
      queries.sql,
      collection,
      files.map(({ path }) => path),
    )
    const fresh: typeof hashed = []
    for (const file of hashed) {
      const known = versions.get(file.path)
      if (!isKnown(known, file.hash)) fresh.push(file)
      else if (known.latest.stamp !== file.stamp) await saveStamp(queries.sql, known.latest.id, file.stamp)
    }
    if (fresh.length === 0) return
    let added: unknown[] = []
    try {
      await stageDocuments(queries.sql, collection, fresh)
      added = await this.#turns.use(collection, () => addDocuments(queries, origin, fresh))
    } finally {
      // After a failure here, they are purged later.
      if (added.length < fresh.length)
        await dropStaged(
          queries.sql,
          fresh.map(({ id }) => id),
        ).catch(() => {})
    }
  }

  /** False if there was none. */
  remove(origin: Origin, paths: string[]): Promise<boolean> {
    const queries = this.#database.forCaller(origin.actor)
    return this.#turns.use(origin.collection, () => removeDocuments(queries, origin, paths))
  }

  /** Cuts a collection's next waiting files into passages. False if there are none for this instance to take. */
  async readNext(key: string, signal: AbortSignal): Promise<boolean> {
    signal.throwIfAborted()
    const documents = await claimForReading(this.#database, key, firstBatch)
    if (documents.length === 0) return false
    const read = await this.#readAll(documents, signal)
    const stored = await this.#turns.use(key, () => finishReading(this.#database, key, read))
    if (stored.length < documents.length)
      await purgeIfRemoved(
        this.#database.sql,
        documents.map(({ id }) => id),
      )
    for (const { path, cause, status } of stored) if (cause) this.report(key, path, `it ${cause}`, status)
    return true
  }

  /** Logs what is wrong with a file. */
  report(key: string, path: string, reason: string, status: StoredDocument['status'] = 'failed'): void {
    const [, kind, name] = /^(\w+):(?:shut:)?(.*)$/s.exec(key) ?? []
    const fields = { [kind === 'folder' ? 'folder' : 'collection']: name, path, reason }
    this.#logger.warn(fields, status === 'read' ? READ_WITH_WARNING : 'document skipped')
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

  async #readAll(documents: StoredDocument[], signal: AbortSignal): Promise<ReadingOutcome[]> {
    const { sql } = this.#database
    const readings = documents.length > 1 ? await this.#readSmall(documents, signal) : []
    const writer = new PassageWriter(sql)
    const outcomes: ReadingOutcome[] = []
    try {
      for (const [at, document] of documents.entries()) {
        const { id, path } = document
        const reading = readings[at] ?? (await this.#read(document, signal))
        if (typeof reading === 'string') outcomes.push(failedReading(document, reading))
        else {
          const { title, warning = null } = reading
          const passages = await writer.add(id, cutPassages(reading))
          outcomes.push({ id, path: path ?? '', status: 'read', title, passages, cause: warning })
        }
      }
      await writer.flush()
      return outcomes
    } catch (error) {
      if (signal.aborted || (error instanceof StoreError && error.kind !== 'rejected')) throw error
      if (documents.length === 1) return documents.map((document) => failedReading(document, SERVER_FAULT))
      // Each is tried alone, so that a failure is only its own.
      outcomes.length = 0
      for (const document of documents) outcomes.push(...(await this.#readAll([document], signal)))
      return outcomes
    }
  }

  /** Reads small documents together. The result may cover only the first few of them. */
  async #readSmall(documents: StoredDocument[], signal: AbortSignal): Promise<Reading[]> {
    const contents = await readSmallFiles(this.#database.sql, documents)
    const files = documents.map(({ id, path }) => ({ bytes: contents.get(id) ?? new Uint8Array(), name: path ?? '' }))
    return this.#readers.readSeveral(files, signal)
  }

  /** Gives the cause where it cannot be read. */
  async #read(document: StoredDocument, signal: AbortSignal): Promise<Reading | string> {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      try {
        const file = await buffer(readBytes(this.#database.sql, document))
        return await this.#readers.read(file, document.path ?? '', signal)
      } catch (error) {
        if (error instanceof UnreadableFile) return error.message
        if (signal.aborted || error instanceof StoreError) throw error
      }
    }
    return SERVER_FAULT
  }
}

async function hashOf(bytes: Uint8Array): Promise<string> {
  if (bytes.length <= QUICK_HASH_BYTES) return hash('sha256', bytes, 'base64')
  return Buffer.from(await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>)).toString('base64')
}
