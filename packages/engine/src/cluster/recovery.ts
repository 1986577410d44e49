import type { Logger } from '@millrace/service'
import { listOrphans, listOwn, type Orphan } from '../store/cluster.ts'
import { StoreError } from '../store/database.ts'
import type { Store } from '../store.ts'
import { yieldIfBusy } from '../yield.ts'
import type { ActiveAnswers } from './active-answers.ts'
import type { Lease } from './lease.ts'

const SWEEP_MS = 500
const PICK_UPS_AT_ONCE = 8
/** A reply that comes sooner than this needs no new writer. */
const PARK_AFTER_MS = 5000

/**
 * Twice a second, compares this instance with the store: it picks up answers that have no writer, drops runs that it no
 * longer owns, and reads inboxes that have grown. Notices only make that sooner, so nothing waits for ever on one.
 */
export class Recovery {
  /** Off until the tools are ready, since an answer may be about to call one, and again once the instance drains. */
  picksUp = false
  readonly #store: Store
  readonly #answers: ActiveAnswers
  readonly #lease: Lease
  readonly #logger: Logger
  #timer: NodeJS.Timeout | undefined
  #sweeping: Promise<void> | undefined
  #isSweepDue = false

  constructor(store: Store, answers: ActiveAnswers, lease: Lease, logger: Logger) {
    this.#store = store
    this.#answers = answers
    this.#lease = lease
    this.#logger = logger
  }

  start(): void {
    this.#timer = setInterval(() => this.sweepSoon(), SWEEP_MS)
    this.#store.notices.subscribe((notice) => {
      if (notice.kind === 'handed_over') this.sweepSoon()
      if (notice.kind !== 'inbox') return
      const active = this.#answers.get(notice.answerId)
      if (active && !active.parking) active.inbox.refresh().catch(() => {})
      // An answer that has a reader here may be parked. Otherwise nobody is waiting, and the next sweep will do.
      else if (this.#store.logs.has(notice.answerId)) this.sweepSoon()
    })
  }

  /** A sweep that is under way may have looked too early, so another follows it. */
  sweepSoon(): void {
    this.#isSweepDue = true
    this.#sweeping ??= this.#sweepWhileDue()
  }

  async close(): Promise<void> {
    clearInterval(this.#timer)
    this.#timer = undefined
    await this.#sweeping
  }

  async #sweepWhileDue(): Promise<void> {
    do {
      this.#isSweepDue = false
      await this.#sweep().catch((error) => {
        if (!(error instanceof StoreError)) this.#logger.error({ err: error }, 'a sweep failed')
      })
    } while (this.#isSweepDue && this.#timer)
    this.#sweeping = undefined
  }

  async #sweep(): Promise<void> {
    this.#answers.parkIdle(PARK_AFTER_MS)
    const orphans = [...(await this.#checkOwn()), ...(await this.#findOrphans())]
    // Shuffled, so that instances which sweep together share the answers between them.
    const queue = orphans.sort(() => Math.random() - 0.5)
    const pickUpQueued = async (): Promise<void> => {
      for (let orphan = queue.pop(); orphan && this.picksUp; orphan = queue.pop()) {
        await this.#answers.pickUp(orphan)
        await yieldIfBusy()
      }
    }
    await Promise.all(Array.from({ length: Math.min(PICK_UPS_AT_ONCE, queue.length) }, pickUpQueued))
    await this.#store.logs.recheck()
  }

  async #findOrphans(): Promise<Orphan[]> {
    const orphans = await listOrphans(this.#store.database)
    return this.#lease.trustsLapses ? orphans : orphans.filter(({ cause }) => cause !== 'crash')
  }

  /** Gives the answers that the store lists as this instance's, but that have no run. */
  async #checkOwn(): Promise<Orphan[]> {
    const all = this.#answers.all()
    const rows = new Map((await listOwn(this.#store.database)).map((row) => [row.answerId, row]))
    for (const { writer, inbox, parking } of all) {
      const row = rows.get(writer.answerId)
      rows.delete(writer.answerId)
      if (parking) continue
      if (row?.epoch !== writer.epoch) writer.refuse('fenced')
      else if (row.inboxSize > inbox.size) await inbox.refresh()
    }
    return [...rows.values()].map(({ answerId, epoch }) => ({ answerId, epoch, cause: 'crash', deadForMs: 0 }))
  }
}
