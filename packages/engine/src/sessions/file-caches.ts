import type { Logger } from '@millrace/service'
import type { Extract } from '../answer/attachments.ts'
import { FileCache } from '../answer/file-cache.ts'
import type { FileIndex } from '../answer/file-index.ts'
import { MB } from '../knowledge/reading/limits.ts'
import { repeat } from '../routine.ts'
import { StoreError } from '../store/database.ts'
import { findUnerased } from '../store/questions.ts'
import type { Sql } from '../store/schema.ts'

const CHECK_EVERY_MS = 1000

/**
 * What one engine has read from attachments lately. An entry leaves once its questions are erased or refused. That is
 * learnt from the store, so it also holds for an erasure by another instance or by the command line.
 */
export class FileCaches {
  readonly extracts = new FileCache<Extract>(32 * MB)
  readonly indexes = new FileCache<FileIndex>(256 * MB)
  /** The ids of questions that are being admitted, which the store may not have yet. */
  readonly arriving = new Set<string>()

  /** Checks once a second, with no query while the caches are empty, and empties them when the signal aborts. */
  async followErasures(sql: Sql, logger: Logger, signal: AbortSignal): Promise<void> {
    const onError = (error: unknown): void => {
      if (!(error instanceof StoreError)) logger.error({ err: error }, 'erased attachments could not be looked for')
    }
    await repeat(() => this.#dropErased(sql), { pauseMs: () => CHECK_EVERY_MS, onError, signal })
    this.extracts.clear()
    this.indexes.clear()
  }

  async #dropErased(sql: Sql): Promise<void> {
    const cached = new Set([...this.extracts.questionIds(), ...this.indexes.questionIds()])
    const ids = [...cached].filter((id) => !this.arriving.has(id))
    const unerased = await findUnerased(sql, ids)
    const erased = new Set(ids.filter((id) => !unerased.has(id)))
    if (erased.size === 0) return
    this.extracts.forget(erased)
    this.indexes.forget(erased)
  }
}
