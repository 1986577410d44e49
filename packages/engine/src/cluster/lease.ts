import type { Logger } from '@millrace/service'
import { endEveryLease, handOverLease, isAnyLeaseLive, renewLease } from '../store/cluster.ts'
import { type Database, StoreError } from '../store/database.ts'

export const LEASE_MS = 3000
const RENEWAL_MS = 500

/** Shows other instances that this one is alive. When it runs out, they pick up this instance's answers. */
export class Lease {
  /** Why the store cannot be used, while that is so. */
  storeFailure: StoreError | undefined
  readonly #database: Database
  readonly #logger: Logger
  #timer: NodeJS.Timeout | undefined
  #renewing: Promise<void> | undefined
  #renewedAt = performance.now()
  #trustOthersFrom = 0

  constructor(database: Database, logger: Logger) {
    this.#database = database
    this.#logger = logger
  }

  async take(): Promise<void> {
    // One process has an SQLite store to itself, so any lease in it is that of a process that has died.
    if (!this.#database.cluster) await endEveryLease(this.#database)
    await renewLease(this.#database, LEASE_MS)
    this.#timer = setInterval(() => {
      this.#renewing ??= this.#renew()
    }, RENEWAL_MS)
  }

  /** Another instance's lapsed lease shows that it failed only if this one could renew its own all along. */
  get trustsLapses(): boolean {
    const now = performance.now()
    return !this.#database.cluster || (now >= this.#trustOthersFrom && now - this.#renewedAt < LEASE_MS / 2)
  }

  /** Ends the lease, and resolves with whether any other instance is alive. */
  async handOver(): Promise<boolean> {
    clearInterval(this.#timer)
    await this.#renewing
    await handOverLease(this.#database)
    return isAnyLeaseLive(this.#database)
  }

  async #renew(): Promise<void> {
    try {
      await renewLease(this.#database, LEASE_MS)
      // After an outage every lease has lapsed. The others get time to renew theirs before their answers are taken.
      const now = performance.now()
      if (now - this.#renewedAt > LEASE_MS / 2) this.#trustOthersFrom = now + LEASE_MS / 2
      this.#renewedAt = now
      if (this.storeFailure) this.#logger.info('the database is back')
      this.storeFailure = undefined
      // Failing at this is no outage.
      if (this.trustsLapses) await this.#database.cluster?.evictLapsed().catch(() => {})
    } catch (error) {
      const failure = error instanceof StoreError ? error : new StoreError(error)
      if (!this.storeFailure) this.#logger.error({ code: failure.code }, failure.message)
      this.storeFailure = failure
    } finally {
      this.#renewing = undefined
    }
  }
}
