import { listDocuments } from '../../store/documents.ts'
import type { Sql } from '../../store/schema.ts'
import { yieldIfBusy } from '../../yield.ts'
import { firstBatch, forAll } from '../batch.ts'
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
    if (problem && problem !== this.#problem) this.#intake.reportSkipped(this.key, '', problem)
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
    const [path] = this.#toRemove
    const files = firstBatch(this.#toAdd.values())
    if (path !== undefined) {
      await this.#intake.remove({ collection: this.key, path, actor: '' })
      this.#toRemove.delete(path)
    } else await forAll(files, (file) => this.#add(file))
    return (await this.#intake.readNext(this.key, signal)) || path !== undefined || files.length > 0
  }

  async #add(file: FoundFile): Promise<void> {
    const { path, realPath, stamp } = file
    const bytes = await this.#files.read(realPath).catch((error: Error) => error)
    if (!(bytes instanceof Error)) await this.#intake.add({ collection: this.key, path, actor: '' }, bytes, stamp)
    // With the whole folder gone, the file is tried again when it is back.
    else if ((await this.#files.missing([this.key])).length > 0) throw bytes
    if (this.#toAdd.get(path) !== file) return
    if (bytes instanceof Error) this.#skip(path, bytes.message)
    this.#toAdd.delete(path)
  }

  async #compareWithStore(): Promise<void> {
    const unchanged: FoundFile[] = []
    for (let after = '', page = await listDocuments(this.#sql, this.key, after); page.length > 0; ) {
      for (const { path, stamp, cause } of page) {
        after = path ?? ''
        const file = this.#toAdd.get(after)
        if (!file) this.#toRemove.add(after)
        if (file?.stamp !== stamp) continue
        unchanged.push(file)
        if (cause) this.#intake.reportSkipped(this.key, after, `it ${cause}`)
      }
      await yieldIfBusy()
      page = await listDocuments(this.#sql, this.key, after)
    }
    for (const file of unchanged) if (this.#toAdd.get(file.path) === file) this.#toAdd.delete(file.path)
    this.#state = 'compared'
  }

  #skip(path: string, reason: string): void {
    this.#intake.reportSkipped(this.key, path, reason)
    this.#forget(path)
  }

  #forget(path: string): void {
    this.#toAdd.delete(path)
    this.#toRemove.add(path)
  }
}
