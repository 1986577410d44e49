import { randomInt } from 'node:crypto'
import { type Ending, parseExactJson } from '@millrace/protocol'
import { TransientMap } from '@millrace/service'
import { clientOutcome } from '../answer/client-tools.ts'
import { runLoop } from '../answer/loop.ts'
import { pickUp } from '../answer/pick-up.ts'
import { ProviderHealth } from '../answer/provider-health.ts'
import { Halt, Run, type Shared } from '../answer/run.ts'
import type { AnswerSpec } from '../answer/spec.ts'
import { onlyWaits, openCalls } from '../answer/transcript.ts'
import { ChatError } from '../errors.ts'
import type { Entry } from '../log/entry.ts'
import { GroupCommit } from '../log/group-commit.ts'
import { AppendRefused, LogWriter } from '../log/log-writer.ts'
import type { LogHandle } from '../log/logs.ts'
import { KeyedSemaphore } from '../semaphore.ts'
import type { Settings } from '../settings.ts'
import { readSpec } from '../store/answers.ts'
import { claim, type Orphan, park } from '../store/cluster.ts'
import { retryWhileStoreDown } from '../store/database.ts'
import { type Envelope, postMessage, STOP_SUBJECT, type Stop } from '../store/inbox.ts'
import { ownerOf } from '../store/usage.ts'
import type { Store } from '../store.ts'
import { SchemaChecker } from '../structured/schema-checker.ts'
import type { Telemetry } from '../telemetry.ts'
import { DatabaseAnswerStore, type Start } from './answer-store.ts'
import { endAnswer, INTERNAL_ERROR } from './ending.ts'
import { Inbox } from './inbox.ts'

const CANCELLED: Ending = { type: 'done', data: { reason: 'cancelled' } }
/** Long enough for a dead writer's answer to be picked up. */
const STOP_WAIT_MS = 15_000
/** Each call may bring megabytes, so a caller's calls run only this many at a time. */
const FEWEST_PARALLEL_CALLS = 16

export interface Active {
  run: Run
  writer: LogWriter
  inbox: Inbox
  /** Set when the run is halted only to wait in the store. */
  parking?: { inboxSize: number; wakeAt: number }
}

/** The answers that this instance writes. */
export class ActiveAnswers {
  readonly schemas = new SchemaChecker()
  readonly providerHealth = new ProviderHealth()
  readonly #store: Store
  readonly #shared: Shared
  readonly #currentSettings: () => Settings
  readonly #commits: GroupCommit
  readonly #active = new TransientMap<Active>()
  /** Answers that the store may already list as this instance's, though they have no run yet. */
  readonly #arriving = new Set<string>()
  #halted = false

  constructor(store: Store, telemetry: Telemetry, currentSettings: () => Settings) {
    this.#store = store
    this.#currentSettings = currentSettings
    this.#commits = new GroupCommit(store.database.log, telemetry.logger)
    this.#shared = {
      ...telemetry,
      schemas: this.schemas,
      providerHealth: this.providerHealth,
      currentTools: () => currentSettings().tools,
      callSlots: new KeyedSemaphore(parallelCalls(currentSettings())),
    }
  }

  /** The new settings may have fixed a provider that is cooling down. */
  settingsChanged(): void {
    this.providerHealth.forget()
    this.#shared.callSlots.capacity = parallelCalls(this.#currentSettings())
  }

  get size(): number {
    return this.#active.size + this.#arriving.size
  }

  all(): Active[] {
    return [...this.#active.values()]
  }

  get(answerId: string): Active | undefined {
    return this.#active.get(answerId)
  }

  /** Starts a new answer, provided that `store` stores it. `entries` are what it stores of the log. */
  start(start: Start & { entries: Entry[] }, store: () => Promise<boolean>): Promise<boolean> {
    const { entries, ...rest } = start
    const { ids, spec } = rest
    return this.#whileArriving(ids.answerId, async () => {
      if (!(await store())) return false
      const handle = this.#store.logs.use(ids.answerId)
      handle.log.extend(0, 0, entries)
      const active = this.#create(rest, handle, 0)
      active.run.askedAt = performance.now()
      void this.#drive(active, handle)
      if (spec.unlisted) return true
      const owner = ownerOf(spec.caller)
      this.#store.notices.announce(owner, { type: 'answer', data: { ...ids, status: 'running' } })
      this.#store.notices.announce(owner, { type: 'session', data: { sessionId: ids.sessionId, change: 'updated' } })
      return true
    })
  }

  /** Takes over an answer that has no writer, unless another instance is quicker. */
  async pickUp(orphan: Orphan): Promise<void> {
    const { database, logs } = this.#store
    const { answerId } = orphan
    if (this.#active.has(answerId) || this.#arriving.has(answerId)) return
    await this.#whileArriving(answerId, async () => {
      const handle = await logs.open(answerId)
      let active: Active | undefined
      try {
        // Random, not counted: a count would repeat after the database had dropped the commit that raised it.
        const epoch = randomInt(1, 1_000_000_000)
        const claimed = await claim(database, orphan, epoch)
        if (!claimed) return
        const { spec, context, ...ids } = await readSpec(database.sql, answerId)
        if (handle.log.end < claimed.end) await logs.refresh([handle.log])
        // If the copy in memory is not what the store has, the next sweep starts from a fresh one.
        if (spec === null || handle.log.state !== 'open' || handle.log.end !== claimed.end) return handle.log.lose()
        const whole = { ...(context && { context: JSON.parse(context) }), ...(parseExactJson(spec) as AnswerSpec) }
        active = this.#create({ ids, spec: whole, settings: this.#currentSettings() }, handle, epoch)
        void this.#drive(active, handle, orphan)
      } finally {
        if (!active) handle.release()
      }
    })
  }

  /** Puts a message in an answer's inbox, wherever it is written. Resolves with whether it was the first on its subject. */
  async send(envelope: Envelope): Promise<boolean> {
    const isFirst = await postMessage(this.#store.database, envelope)
    this.#store.notices.publish({ kind: 'inbox', answerId: envelope.answerId })
    return isFirst
  }

  /** Asks an answer to stop, and does not wait for it. */
  requestStop(answerId: string, actor: string, results?: Stop['results']): Promise<boolean> {
    return this.send({ answerId, subject: STOP_SUBJECT, actor, message: { kind: 'stop', results } })
  }

  /** Stops an answer, and resolves once its ending is stored. */
  async stop(answerId: string, actor: string, results?: Stop['results']): Promise<void> {
    const { log, release } = await this.#store.logs.open(answerId)
    try {
      if (log.state !== 'open') return
      await this.requestStop(answerId, actor, results)
      if (await log.closesWithin(STOP_WAIT_MS)) return
      throw new ChatError('stop_pending', 'The stop is recorded, but the answer has not ended yet.')
    } finally {
      release()
    }
  }

  /** Lets go of the runs that have done nothing but wait for a reply for this long. Their answers wait in the store. */
  parkIdle(idleMs: number): void {
    for (const active of this.#active.values()) {
      const { run, inbox } = active
      if (inbox.waitingSince === undefined || performance.now() - inbox.waitingSince < idleMs || run.signal.aborted)
        continue
      const transcript = run.transcript()
      if (!onlyWaits(transcript)) continue
      const calls = openCalls(transcript).map(({ callId }) => callId)
      if (calls.some((callId) => inbox.replyTo(callId))) continue
      const deadlines = calls.map((callId) => Date.parse(transcript.tools.get(callId)?.expiresAt ?? ''))
      active.parking = { inboxSize: inbox.size, wakeAt: Math.min(...deadlines) }
      run.halt()
    }
  }

  /** Leaves every answer to another writer, and likewise any that is still on its way here. */
  haltAll(): void {
    this.#halted = true
    for (const { run } of this.#active.values()) run.halt()
  }

  async #whileArriving<Result>(answerId: string, work: () => Promise<Result>): Promise<Result> {
    this.#arriving.add(answerId)
    try {
      return await work()
    } finally {
      this.#arriving.delete(answerId)
    }
  }

  #create(start: Start, { log }: LogHandle, epoch: number): Active {
    const { ids, spec, settings } = start
    const writer = new LogWriter(log, epoch, this.#commits, ({ outcome }) =>
      run.halt(outcome === 'rejected' ? INTERNAL_ERROR : undefined),
    )
    writer.keepsDeltas = start.spec.keepsDeltas === true
    const inbox: Inbox = new Inbox(this.#store.database, ids.answerId, () => cancel(run, inbox))
    const store = new DatabaseAnswerStore(this.#store, start, writer, inbox)
    const run: Run = new Run({ ids, spec, settings, writer, store, shared: this.#shared })
    const active = { run, writer, inbox }
    if (this.#halted) run.halt()
    this.#active.set(ids.answerId, active)
    this.#count()
    return active
  }

  async #drive(active: Active, handle: LogHandle, orphan?: Orphan): Promise<void> {
    const { run, writer, inbox } = active
    const { answerId } = run.ids
    const { logger } = this.#shared
    const giveBack = this.#store.logs.takeOver(handle.log)
    try {
      if (orphan) {
        await retryWhileStoreDown(() => inbox.refresh())
        pickUp(run, orphan)
      }
      const ending = await runLoop(run).catch((error) => this.#endingAfter(run, error))
      if (ending) return await endAnswer(this.#store, run, writer, ending)
      await writer.committed()
      const { parking } = active
      if (parking)
        await retryWhileStoreDown(() => park(this.#store.database.sql, writer, parking.inboxSize, parking.wakeAt))
    } catch (error) {
      if (error instanceof AppendRefused) logger.warn({ answerId }, 'another writer has this answer')
      else logger.error({ answerId, err: error }, 'an answer could not be ended')
    } finally {
      this.#active.delete(answerId)
      this.#count()
      giveBack()
      handle.release()
    }
  }

  #endingAfter(run: Run, thrown: unknown): Ending | undefined {
    const error = run.signal.aborted ? run.signal.reason : thrown
    if (error instanceof Halt) return error.ending
    if (error instanceof ChatError) {
      return { type: 'error', data: { code: error.code, message: error.message, retryable: true } }
    }
    this.#shared.logger.error({ answerId: run.ids.answerId, err: error }, 'an answer failed')
    return INTERNAL_ERROR
  }

  #count(): void {
    this.#commits.writers = this.#active.size
    this.#shared.metrics.running.set(this.#active.size)
  }
}

function parallelCalls({ limits }: Settings): number {
  return Math.max(FEWEST_PARALLEL_CALLS, limits.runningAnswers)
}

/** The client's results that have arrived are kept, since their calls did run. */
function cancel(run: Run, inbox: Inbox): void {
  if (run.signal.aborted) return
  for (const { callId, name, status } of run.spec.clientTools?.length ? run.transcript().tools.values() : []) {
    const result = status === 'awaiting_client' && inbox.resultOf(callId)
    if (result) run.updateTool({ callId, name, ...clientOutcome(result) })
  }
  run.halt(CANCELLED)
}
