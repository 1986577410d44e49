import { setTimeout as sleep } from 'node:timers/promises'
import { TransientMap } from '@millrace/service'
import { findRunningIds } from '../store/cluster.ts'
import type { Database } from '../store/database.ts'
import type { Notices } from '../store/notices.ts'
import { AnswerLog } from './answer-log.ts'
import { deserialize, type Entry } from './entry.ts'

/** One use of a log, which keeps it in memory until it is released. */
export interface LogHandle {
  log: AnswerLog
  release(): void
}

interface Shared {
  log: AnswerLog
  handles: number
}

const LOGS_IN_A_QUERY = 100
const REFRESH_GAP_MS = 10

/** The logs in use on this instance, one copy of each. Those that another instance writes follow the store. */
export class Logs {
  readonly #database: Database
  readonly #shared = new TransientMap<Shared>()
  /** Logs that this instance's own commits keep up to date. */
  readonly #written = new TransientMap<AnswerLog>()
  readonly #stale = new Set<AnswerLog>()
  #refreshing = false

  constructor(database: Database, notices: Notices) {
    this.#database = database
    notices.subscribe((notice) => {
      if (notice.kind === 'appended') this.#refreshSoon(notice.answerIds)
      else if (notice.kind === 'missed') this.#refreshSoon()
    })
  }

  /** The log with all that was committed before this call. */
  async open(answerId: string): Promise<LogHandle> {
    const handle = this.use(answerId)
    try {
      if (this.follows(handle.log)) await this.refresh([handle.log])
      return handle
    } catch (error) {
      handle.release()
      throw error
    }
  }

  /** All that has been committed of an answer, which is nothing if it has been erased. */
  async read(answerId: string): Promise<Entry[]> {
    const { log, release } = this.use(answerId)
    try {
      // Another instance can send a commit before its writer, here, has heard that it succeeded.
      if (this.follows(log) || (log.state === 'open' && this.#database.cluster)) await this.refresh([log])
      return log.entries()
    } finally {
      release()
    }
  }

  has(answerId: string): boolean {
    return this.#shared.has(answerId)
  }

  /** The log as far as this instance knows it. */
  use(answerId: string): LogHandle {
    const known = this.#shared.get(answerId)
    const shared = known && known.log.state !== 'lost' ? known : { log: new AnswerLog(answerId), handles: 0 }
    this.#shared.set(answerId, shared)
    shared.handles++
    return {
      log: shared.log,
      release: () => {
        if (--shared.handles === 0 && this.#shared.get(answerId) === shared) this.#shared.delete(answerId)
      },
    }
  }

  /** Stops following the store for a log that is now written here, until the returned function is called. */
  takeOver(log: AnswerLog): () => void {
    this.#written.set(log.answerId, log)
    return () => {
      if (this.#written.get(log.answerId) === log) this.#written.delete(log.answerId)
      this.#refreshSoon([log.answerId])
    }
  }

  async refresh(logs: AnswerLog[]): Promise<void> {
    for (const batch of inBatches(logs)) {
      const byId = new Map(batch.map((log) => [log.answerId, log]))
      for (const { answerId, start, epoch, entries } of await this.#database.log.read(batch)) {
        byId.get(answerId)?.extend(start, epoch, deserialize(entries))
      }
    }
  }

  /** Reads every followed log afresh, so that no reader waits for ever on a notice that was lost. */
  async recheck(): Promise<void> {
    for (const batch of inBatches(this.#followed())) {
      const ids = batch.map((log) => log.answerId)
      const running = await findRunningIds(this.#database.sql, ids)
      await this.refresh(batch)
      for (const log of batch) if (!running.has(log.answerId) && this.follows(log)) log.lose()
    }
  }

  /** Whether a log is brought up to date from the store, and not by this instance's own commits. */
  follows(log: AnswerLog): boolean {
    return log.state === 'open' && this.#written.get(log.answerId) !== log
  }

  #followed(answerIds: Iterable<string> = this.#shared.keys()): AnswerLog[] {
    return [...answerIds].flatMap((id) => this.#shared.get(id)?.log ?? []).filter((log) => this.follows(log))
  }

  #refreshSoon(answerIds?: string[]): void {
    for (const log of this.#followed(answerIds)) this.#stale.add(log)
    if (!this.#refreshing && this.#stale.size > 0) void this.#refreshStale()
  }

  async #refreshStale(): Promise<void> {
    this.#refreshing = true
    while (this.#stale.size > 0) {
      const logs = [...this.#stale]
      this.#stale.clear()
      // The next recheck makes up for a failure.
      await Promise.all([this.refresh(logs).catch(() => {}), sleep(REFRESH_GAP_MS)])
    }
    this.#refreshing = false
  }
}

function* inBatches(logs: AnswerLog[]): Iterable<AnswerLog[]> {
  for (let start = 0; start < logs.length; start += LOGS_IN_A_QUERY) yield logs.slice(start, start + LOGS_IN_A_QUERY)
}
