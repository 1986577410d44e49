import { randomInt } from 'node:crypto'
import type { AnswerIds, Ending } from '@millrace/protocol'
import { Problem } from '@millrace/service'
import { GroupCommit } from '../log/group-commit.ts'
import { FenceLost, LogWriter } from '../log/log-writer.ts'
import type { Hold } from '../log/logs.ts'
import { readJob } from '../store/answers.ts'
import { claim, type Orphan } from '../store/running.ts'
import { endAnswer } from './ending.ts'
import type { Job } from './job.ts'
import { runLoop } from './loop.ts'
import { pickUp } from './pick-up.ts'
import { Halt, Run } from './run.ts'
import type { Services } from './services.ts'

export const CANCELLED: Ending = { type: 'done', data: { reason: 'cancelled' } }

/** The answers that this instance writes. */
export class Runs {
  readonly #services: Services
  readonly #commits: GroupCommit
  readonly #runs = new Map<string, Run>()
  /** Answers that the store may already list as this instance's, though they have no run yet. */
  readonly #arriving = new Set<string>()
  #halted = false

  constructor(services: Services) {
    this.#services = services
    this.#commits = new GroupCommit(services.database, services.logger)
    services.notices.subscribe((notice) => {
      if (notice.kind === 'stop') this.#runs.get(notice.answerId)?.halt(CANCELLED)
      else if (notice.kind === 'decided') this.#runs.get(notice.answerId)?.nudge()
    })
  }

  get size(): number {
    return this.#runs.size + this.#arriving.size
  }

  all(): Run[] {
    return [...this.#runs.values()]
  }

  has(answerId: string): boolean {
    return this.#runs.has(answerId) || this.#arriving.has(answerId)
  }

  /** Leaves every answer to another writer, and likewise any that is still on its way here. */
  haltAll(): void {
    this.#halted = true
    for (const run of this.#runs.values()) run.halt()
  }

  /** Runs `work`, which stores or claims an answer and starts it, without the answer seeming orphaned in between. */
  async receive<Result>(answerId: string, work: () => Promise<Result>): Promise<Result> {
    this.#arriving.add(answerId)
    try {
      return await work()
    } finally {
      this.#arriving.delete(answerId)
    }
  }

  /** Starts a new answer, whose first entries are stored and in `hold`. */
  start(ids: AnswerIds, job: Job, hold: Hold): void {
    const run = this.#create(ids, job, hold, 0)
    run.askedAt = performance.now()
    void this.#drive(run, hold)
  }

  /** Takes over an answer that has no writer, unless another instance is quicker. */
  adopt(orphan: Orphan): Promise<void> {
    const { database, logs, instanceId } = this.#services
    return this.receive(orphan.answerId, async () => {
      // Random, not counted: a count would repeat after the database had dropped the commit that raised it.
      const epoch = randomInt(1, 1_000_000_000)
      const claimed = await claim(database.sql, orphan, { instanceId, epoch })
      if (!claimed) return
      const { job, ...ids } = await readJob(database.sql, orphan.answerId)
      const hold = await logs.open(orphan.answerId)
      if (job === null || hold.log.state !== 'open' || hold.log.end !== claimed.end) {
        // The copy in memory is not what the store has. The next sweep starts from a fresh one.
        hold.log.lose()
        return hold.release()
      }
      const run = this.#create(ids, JSON.parse(job), hold, epoch)
      if (claimed.stopRequested) run.halt(CANCELLED)
      void this.#drive(run, hold, orphan)
    })
  }

  #create(ids: AnswerIds, job: Job, { log }: Hold, epoch: number): Run {
    const run: Run = new Run(this.#services, ids, job, new LogWriter(log, epoch, this.#commits, () => run.halt()))
    if (this.#halted) run.halt()
    this.#runs.set(ids.answerId, run)
    this.#count()
    return run
  }

  async #drive(run: Run, hold: Hold, orphan?: Orphan): Promise<void> {
    const { answerId } = run.ids
    const giveBack = this.#services.logs.takeOver(hold.log)
    try {
      if (orphan) await pickUp(run, orphan)
      const ending = await runLoop(run).catch((error) => this.#endingAfter(run, error))
      await (ending ? endAnswer(run, ending) : run.writer.committed())
    } catch (error) {
      if (error instanceof FenceLost) this.#services.logger.warn({ answerId }, 'another writer has this answer')
      else this.#services.logger.error({ answerId, err: error }, 'an answer could not be ended')
    } finally {
      this.#runs.delete(answerId)
      this.#count()
      giveBack()
      hold.release()
    }
  }

  #endingAfter(run: Run, thrown: unknown): Ending | undefined {
    const error = run.signal.aborted ? run.signal.reason : thrown
    if (error instanceof Halt) return error.ending
    if (error instanceof Problem) {
      return { type: 'error', data: { code: error.code, message: error.message, retryable: true } }
    }
    this.#services.logger.error({ answerId: run.ids.answerId, err: error }, 'an answer failed')
    return { type: 'error', data: { code: 'internal_error', message: 'The server failed to answer.', retryable: true } }
  }

  #count(): void {
    this.#commits.writers = this.#runs.size
    this.#services.metrics.running.set(this.#runs.size)
  }
}
