import { listDocuments } from '../../store/documents.ts'
import type { Sql } from '../../store/schema.ts'
import { yieldIfBusy } from '../../yield.ts'
import { allOf, firstBatch, MOST_FILES } from '../batch.ts'
import type { IndexThread } from '../index-thread.ts'
import type { Intake } from '../intake.ts'
import type { FolderChanges } from './scanner.ts'
import type { FoundFile } from './walk.ts'

/**
 * Carries one folder's changes into the store. Apart from the start, it acts only on changes that it sees, so that two
 * instances whose folders differ during a deploy do not undo each other's work.
 */
export class FolderImport {
  readonly key: string
  readonly #sql: Sql
  readonly #intake: Intake
  readonly #files: IndexThread['folders']
  readonly #toAdd = new Map<string, FoundFile>()
  readonly #toRemove = new Set<string>()
  #state: 'new' | 'scanned' | 'compared' = 'new'
  #problem: string | undefined

  constructor(key: string, sql: Sql, intake: Intake, files: IndexThread['folders']) {
    this.key = key
    this.#sql = sql
    this.#intake = intake
    this.#files = files
  }

  /** How many files have been found, and are not in the store yet. */
  get pending(): number {
    return this.#toAdd.size
  }

  get isInStep(): boolean {
    return this.#problem !== undefined || (this.#state === 'compared' && this.#toAdd.size + this.#toRemove.size === 0)
  }

  note({ problem, changed, removed }: FolderChanges): void {
    if (problem && problem !== this.#problem) this.#intake.report(this.key, '', problem)
    this.#problem = problem
    if (!problem && this.#state === 'new') this.#state = 'scanned'
    for (const path of removed) this.#forget(path)
    for (const finding of changed) {
      if ('skipped' in finding) this.#skip(finding.path, finding.skipped)
      else this.#toAdd.set(finding.path, finding)
    }
  }

  /** Stores a few changes, and reads what waits. False if there was nothing to do. */
  async step(signal: AbortSignal): Promise<boolean> {
    if (this.#state === 'new' || this.#problem) return false
    if (this.#state === 'scanned') await this.#compareWithStore()
    const paths: string[] = []
    for (const path of this.#toRemove) if (paths.push(path) === MOST_FILES) break
    const files = firstBatch(this.#toAdd.values())
    const storing = paths.length > 0 ? this.#remove(paths) : this.#add(files)
    const reading = this.#intake.readNext(this.key, signal)
    await allOf([storing, reading])
    return (await reading) || paths.length + files.length > 0
  }

  async #remove(paths: string[]): Promise<void> {
    await this.#intake.remove({ collection: this.key, actor: '' }, paths)
    for (const path of paths) this.#toRemove.delete(path)
  }

  async #add(files: FoundFile[]): Promise<void> {
    if (files.length === 0) return
    const contents = await this.#files.readAll(files.map(({ realPath }) => realPath))
    const failure = contents.find((content) => content instanceof Error)
    // With the whole folder gone, the files are tried again when it is back.
    if (failure && (await this.#files.missing([this.key])).length > 0) throw failure
    const readable = files.flatMap((file, at) => {
      const bytes = contents[at]
      return bytes instanceof Uint8Array ? { ...file, bytes } : []
    })
    await this.#intake.add({ collection: this.key, actor: '' }, readable)
    for (const [at, file] of files.entries()) {
      if (this.#toAdd.get(file.path) !== file) continue
      const content = contents[at]
      if (content instanceof Error) this.#skip(file.path, content.message)
      this.#toAdd.delete(file.path)
    }
  }

  async #compareWithStore(): Promise<void> {
    const unchanged: FoundFile[] = []
    for (let after = '', page = await listDocuments(this.#sql, this.key, after); page.length > 0; ) {
      for (const { path, stamp, cause, status } of page) {
        after = path ?? ''
        const file = this.#toAdd.get(after)
        if (!file) this.#toRemove.add(after)
        if (file?.stamp !== stamp) continue
        unchanged.push(file)
        if (cause) this.#intake.report(this.key, after, `it ${cause}`, status)
      }
      await yieldIfBusy()
      page = await listDocuments(this.#sql, this.key, after)
    }
    for (const file of unchanged) if (this.#toAdd.get(file.path) === file) this.#toAdd.delete(file.path)
    this.#state = 'compared'
  }

  #skip(path: string, reason: string): void {
    this.#intake.report(this.key, path, reason)
    this.#forget(path)
  }

  #forget(path: string): void {
    this.#toAdd.delete(path)
    this.#toRemove.add(path)
  }
}
