import { setTimeout as sleep } from 'node:timers/promises'
import { shareTime } from '../share-time.ts'
import { StoreError } from '../store/database.ts'
import { endEveryLease, handOverLease, isAnyLeaseLive, renewLease } from '../store/instances.ts'
import { listHeld, listOrphans, type Orphan } from '../store/running.ts'
import type { Run } from './run.ts'
import { CANCELLED, type Runs } from './runs.ts'
import type { Services } from './services.ts'
import { onlyAwaitsApproval, toTranscript } from './transcript.ts'

const LEASE_MS = 3000
const BEAT_MS = 500
const ADOPTED_AT_ONCE = 8
const SETTLE_MS = 3000

/**
 * Keeps this instance's lease, and picks up the answers of instances that lost theirs. Its sweep reads what notices
 * only hint at, so nothing waits for ever on a notice.
 */
export class Keeper {
  /** Why the store cannot be used, while that is so. */
  storeFailure: StoreError | undefined
  draining = false
  readonly #services: Services
  readonly #runs: Runs
  #timer: NodeJS.Timeout | undefined
  #beating: Promise<void> | undefined
  #sweeping: Promise<void> | undefined
  #renewedAt = performance.now()
  #trustLeasesFrom = 0
  #mayAdopt = false

  constructor(services: Services, runs: Runs) {
    this.#services = services
    this.#runs = runs
  }

  /** Takes the lease. Pick-ups wait a moment for the tools, since an answer may be about to call one. */
  async start(): Promise<void> {
    const { database, notices, instanceId, tools } = this.#services
    if (database.exclusive) await endEveryLease(database)
    await renewLease(database, instanceId, LEASE_MS)
    this.#timer = setInterval(() => {
      this.#beating ??= this.#beat()
      this.#sweepSoon()
    }, BEAT_MS)
    notices.subscribe(async ({ kind }) => {
      if (kind !== 'handed_over') return
      // A sweep that is under way may have looked too early.
      await this.#sweeping
      this.#sweepSoon()
    })
    void Promise.race([tools.ready, sleep(LEASE_MS / 2)]).then(() => {
      this.#mayAdopt = true
      this.#sweepSoon()
    })
  }

  /** Gives running answers time to finish, and hands the rest over. Resolves with whether anyone is left to take them. */
  async drain(graceMs: number): Promise<boolean> {
    const { database, notices, instanceId, logs, logger } = this.#services
    this.draining = true
    logger.info({ instanceId, answers: this.#runs.size }, 'draining')
    const isBusy = (): boolean => {
      const runs = this.#runs.all()
      const isWorking = (run: Run): boolean => !onlyAwaitsApproval(toTranscript(run.writer.log.entries()))
      return runs.length < this.#runs.size || runs.some(isWorking)
    }
    await waitWhile(isBusy, graceMs)
    const answers = this.#runs.size
    this.#runs.haltAll()
    await waitWhile(() => this.#runs.size > 0, SETTLE_MS)

    clearInterval(this.#timer)
    await this.#beating
    try {
      await handOverLease(database, instanceId)
      notices.publish({ kind: 'handed_over' })
      logger.info({ instanceId, answers }, 'handed over')
      setInterval(() => logs.recheck().catch(() => {}), BEAT_MS).unref()
      return await isAnyLeaseLive(database)
    } catch {
      // With the store away, the lease simply runs out.
      logger.warn({ instanceId, answers }, 'the database failed during the hand-over')
      return false
    }
  }

  async #beat(): Promise<void> {
    const { database, instanceId, logger } = this.#services
    try {
      await renewLease(database, instanceId, LEASE_MS)
      // After an outage every lease has lapsed. The others get time to renew theirs before their answers are taken.
      const now = performance.now()
      if (now - this.#renewedAt > LEASE_MS / 2) this.#trustLeasesFrom = now + LEASE_MS / 2
      this.#renewedAt = now
      if (this.storeFailure) logger.info('the database is back')
      this.storeFailure = undefined
      // Here and not in the sweep, which may itself be waiting for those locks. Failing at it is no outage.
      if (this.#trustsLeases()) await database.evictLapsed().catch(() => {})
    } catch (error) {
      const failure = error instanceof StoreError ? error : new StoreError(error)
      if (!this.storeFailure) logger.error({ code: failure.code }, failure.message)
      this.storeFailure = failure
    } finally {
      this.#beating = undefined
    }
  }

  #sweepSoon(): void {
    this.#sweeping ??= this.#sweep()
      .catch((error) => {
        if (!(error instanceof StoreError)) this.#services.logger.error({ err: error }, 'a sweep failed')
      })
      .finally(() => {
        this.#sweeping = undefined
      })
  }

  async #sweep(): Promise<void> {
    const orphans = [...(await this.#checkOwn()), ...(await this.#findOrphans())]
    // Shuffled, so that instances which sweep together share the answers between them.
    const queue = orphans.sort(() => Math.random() - 0.5)
    const adoptQueued = async (): Promise<void> => {
      for (let orphan = queue.pop(); orphan && this.#mayAdopt && !this.draining; orphan = queue.pop()) {
        if (!this.#runs.has(orphan.answerId)) await this.#runs.adopt(orphan)
        await shareTime()
      }
    }
    await Promise.all(Array.from({ length: Math.min(ADOPTED_AT_ONCE, queue.length) }, adoptQueued))
    await this.#services.logs.recheck()
  }

  /** Holds the runs against the store. Gives the answers that the store lists as this instance's but have no run. */
  async #checkOwn(): Promise<Orphan[]> {
    const { database, instanceId } = this.#services
    const runs = this.#runs.all()
    const held = new Map((await listHeld(database.sql, instanceId)).map((row) => [row.answerId, row]))
    for (const run of runs) {
      const row = held.get(run.ids.answerId)
      held.delete(run.ids.answerId)
      if (row?.epoch !== run.writer.epoch) run.writer.lose()
      else if (row.stopRequested) run.halt(CANCELLED)
    }
    return [...held.values()].map(({ answerId, epoch }) => ({ answerId, epoch, deadForMs: 0, handedOver: false }))
  }

  async #findOrphans(): Promise<Orphan[]> {
    const orphans = await listOrphans(this.#services.database, this.#services.instanceId)
    const trusted = this.#trustsLeases() || this.#services.database.exclusive
    return orphans.filter((orphan) => trusted || orphan.handedOver)
  }

  /** A lapsed lease shows that its instance failed only if this one could renew its own all along. */
  #trustsLeases(): boolean {
    const now = performance.now()
    return now >= this.#trustLeasesFrom && now - this.#renewedAt < LEASE_MS / 2
  }
}

export async function waitWhile(condition: () => boolean, mostMs: number): Promise<void> {
  const deadline = performance.now() + mostMs
  while (condition() && performance.now() < deadline) await sleep(50)
}
