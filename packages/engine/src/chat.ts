import { setTimeout as sleep } from 'node:timers/promises'
import type { ApprovalRequest, Change, Ticket, ToolResultRequest, UsageReport } from '@millrace/protocol'
import { type Caller, TransientSet } from '@millrace/service'
import { Blocks } from './admin/blocks.ts'
import { isAdministrator } from './admin/settings.ts'
import { readStatus } from './admin/status.ts'
import { type AdminHost, TenantAdmin } from './admin/tenant-admin.ts'
import { Admission } from './admission/admission.ts'
import type { Ask, Asked } from './admission/ask.ts'
import { OverloadWatch } from './admission/overload.ts'
import type { AnswerSpec } from './answer/spec.ts'
import { type AssistantOffer, assistantsFor } from './assistants/choice.ts'
import { runAuditLog } from './audit/upkeep.ts'
import { type Active, ActiveAnswers } from './cluster/active-answers.ts'
import { LEASE_MS, Lease } from './cluster/lease.ts'
import { ReaderPresence } from './cluster/presence.ts'
import { Recovery } from './cluster/recovery.ts'
import { decideCall, giveResult } from './cluster/replies.ts'
import { ChatError, notFound, toChatError } from './errors.ts'
import { revokeSignIns, SignIns } from './identity/sign-ins.ts'
import { PersonalKeys } from './keys/personal-keys.ts'
import type { Documents } from './knowledge/documents.ts'
import type { Cursor } from './log/cursor.ts'
import { ResumableReplies } from './resuming/resumable-replies.ts'
import { KeyedSemaphore } from './semaphore.ts'
import { AnswerReader } from './sessions/answer-reader.ts'
import { answerJson, type JsonPieces } from './sessions/export.ts'
import { runMaintenance } from './sessions/maintenance.ts'
import { Sessions } from './sessions/sessions.ts'
import type { Settings } from './settings.ts'
import { findAnswer, type StoredAnswer } from './store/answers.ts'
import type { Database, Queries } from './store/database.ts'
import { issueTicket, redeemTicket } from './store/tickets.ts'
import { ownerOf } from './store/usage.ts'
import { createStore, type Store } from './store.ts'
import type { Telemetry } from './telemetry.ts'
import { Budgets } from './usage/budgets.ts'
import { waitWhile } from './yield.ts'

/** An answer that was found to be the caller's own. */
export type OwnAnswer = StoredAnswer & Asked

const START_WAIT_MS = 15_000
const LAST_COMMITS_MS = 3000
/** How much stored history one caller's readers may hold in memory together. More readers wait their turn. */
const HISTORY_BYTES = 64 * 1024 * 1024
/** The limit on streams bounds what readers of smaller answers hold. */
const LARGE_ANSWER_BYTES = 256 * 1024

/**
 * The one way into the engine. Each method takes the caller, and checks that what it names is theirs.
 *
 *     const chat = await Chat.open(database, settings, telemetry, documents)
 *     const asked = await chat.ask(caller, { message: 'Hello', requestId, requestHash })
 *     const reader = await chat.follow(caller, asked)
 */
export class Chat {
  readonly sessions: Sessions
  readonly signIns: SignIns
  readonly documents: Documents
  readonly resumable: ResumableReplies
  readonly blocks: Blocks
  readonly keys: PersonalKeys
  readonly #adminHost: AdminHost
  readonly #store: Store
  readonly #telemetry: Telemetry
  readonly #answers: ActiveAnswers
  readonly #admission: Admission
  readonly #lease: Lease
  readonly #recovery: Recovery
  readonly #presence: ReaderPresence
  readonly #overload: OverloadWatch
  readonly #memory = new KeyedSemaphore(HISTORY_BYTES)
  readonly #admitting = new TransientSet<Promise<Asked>>()
  readonly #closed = new AbortController()
  #settings: Settings
  #state: 'starting' | 'ready' | 'draining' = 'starting'

  static async open(database: Database, settings: Settings, telemetry: Telemetry, documents: Documents): Promise<Chat> {
    const chat = new Chat(createStore(database), settings, telemetry, documents)
    await chat.#start()
    return chat
  }

  private constructor(store: Store, settings: Settings, telemetry: Telemetry, documents: Documents) {
    this.documents = documents
    this.#store = store
    this.#settings = settings
    this.#telemetry = telemetry
    this.#answers = new ActiveAnswers(store, telemetry, () => this.#settings)
    this.#admission = new Admission(store, this.#answers, () => this.whyNotReady() ?? this.#whyOverloaded())
    this.blocks = new Blocks(store.database, this.#answers, (revision) => this.keys.review(revision))
    this.keys = new PersonalKeys(
      store,
      () => this.#settings,
      () => this.blocks.refresh(),
    )
    this.#adminHost = {
      store,
      answers: this.#answers,
      memory: this.#memory,
      settings: () => this.#settings.admin,
      blocksChanged: () => this.blocks.refresh(),
      revokeSignIns: (owner) => revokeSignIns(this.#settings, owner),
      status: async (tenant) => ({
        instanceId: this.instanceId,
        ...(await readStatus(tenant, this.#settings, this.#answers.providerHealth, documents)),
      }),
    }
    this.#lease = new Lease(store.database, telemetry.logger)
    this.#recovery = new Recovery(store, this.#answers, this.#lease, telemetry.logger)
    this.#presence = new ReaderPresence(store.database, this.#answers)
    this.#overload = new OverloadWatch(() => this.#settings.limits.eventLoopDelayMs)
    this.resumable = new ResumableReplies(store.database, this.#presence, () => this.#settings, this.#closed.signal)
    this.signIns = new SignIns(store, () => this.#settings)
    this.sessions = new Sessions(store, this.#answers, this.#memory)
  }

  get instanceId(): string {
    return this.#store.database.instanceId
  }

  get settings(): Settings {
    return this.#settings
  }

  /** Uses these settings for new answers. Resolves once no answer has the old ones, whose parts may then be closed. */
  async swapSettings(settings: Settings): Promise<void> {
    this.#settings = settings
    this.#answers.settingsChanged()
    // A question that is being admitted keeps the settings that it arrived under.
    await Promise.allSettled([...this.#admitting])
    const earlier = this.#answers.all().filter(({ run }) => run.settings !== settings)
    const isRunning = (active: Active): boolean => this.#answers.get(active.run.ids.answerId) === active
    await waitWhile(() => earlier.some(isRunning), Infinity, this.#closed.signal)
  }

  /** Why this instance should be sent no questions, if that is so. */
  whyNotReady(): ChatError | undefined {
    if (this.#state === 'draining') return new ChatError('draining', 'This server is shutting down.')
    if (this.#state === 'ready') return toChatError(this.#lease.storeFailure)
    return new ChatError('starting', 'This server is still indexing documents or reaching tool servers.')
  }

  /** The assistants that the caller may use, each with its models. The defaults come first. */
  assistants(caller: Caller): AssistantOffer[] {
    return assistantsFor(this.#settings, caller)
  }

  /** Stores a question and starts its answer, or finds the answer to an earlier copy of it. */
  async ask(caller: Caller, ask: Ask): Promise<Asked> {
    if (this.#state === 'starting') await waitWhile(() => this.#state === 'starting', START_WAIT_MS)
    // The block may have come while the question was being uploaded.
    this.blocks.refuseIfBlocked(caller)
    const admitting = this.#admission.admit(caller, ask, this.#settings)
    const remove = this.#admitting.add(admitting)
    try {
      return await admitting
    } finally {
      remove()
    }
  }

  async findAnswer(caller: Caller, answerId: string): Promise<OwnAnswer> {
    const answer = await findAnswer(this.#queries(caller), ownerOf(caller), answerId)
    if (!answer) throw notFound('answer')
    const spec: AnswerSpec | null = JSON.parse(answer.spec ?? 'null')
    return { ...answer, stopOnDisconnect: spec?.stopOnDisconnect === true }
  }

  /** Reads an answer that `ask` or `findAnswer` gave, from its start or after a cursor. */
  async follow(caller: Caller, answer: Asked & { bytes?: number }, after?: Cursor): Promise<AnswerReader> {
    const { logs } = this.#store
    const { answerId, bytes = 0 } = answer
    const isLarge = bytes > LARGE_ANSWER_BYTES && !logs.has(answerId)
    const releaseMemory = isLarge ? await this.#memory.take(ownerOf(caller), bytes) : undefined
    const handle = logs.use(answerId)
    const { log } = handle
    const release = (): void => {
      handle.release()
      releaseMemory?.()
    }
    try {
      // Another instance can read a commit, and send it, before its writer has heard that it succeeded.
      if (logs.follows(log) || (after && !log.includes(after))) await logs.refresh([log])
      if (log.end === 0) throw notFound('answer')
      if (after && !log.includes(after)) {
        throw new ChatError(
          'invalid_cursor',
          'Last-Event-ID is not a place in the stored answer. Read it from the start.',
        )
      }
    } catch (error) {
      release()
      throw error
    }
    const isCounted = answer.stopOnDisconnect && log.state === 'open'
    return new AnswerReader(
      log,
      after?.end ?? 0,
      release,
      isCounted ? this.#presence.join(answerId, answer.isNew === true) : undefined,
    )
  }

  /** An answer as it stands. */
  async readAnswer(caller: Caller, answerId: string): Promise<JsonPieces> {
    const answer = await this.findAnswer(caller, answerId)
    return answerJson({ owner: ownerOf(caller), logs: this.#store.logs, memory: this.#memory }, answer)
  }

  /** Resolves once the ending is stored. */
  async stop(caller: Caller, answerId: string): Promise<void> {
    await this.findAnswer(caller, answerId)
    await this.#answers.stop(answerId, ownerOf(caller))
  }

  /** Approves or denies a call. Repeating a decision changes nothing, and reversing one is refused. */
  async decide(caller: Caller, answerId: string, decision: ApprovalRequest): Promise<void> {
    await this.findAnswer(caller, answerId)
    await decideCall(this.#store, this.#answers, { answerId, actor: ownerOf(caller), ...decision })
  }

  /** Gives the result of a call that the client ran. Repeating it changes nothing, and another one is refused. */
  async giveResult(caller: Caller, answerId: string, result: ToolResultRequest): Promise<void> {
    await this.findAnswer(caller, answerId)
    await giveResult(this.#store, this.#answers, { answerId, actor: ownerOf(caller), ...result })
  }

  /** What the caller can do as an administrator of their own tenant. It refuses anybody else. */
  administer(caller: Caller): TenantAdmin {
    if (isAdministrator(caller, this.#settings.admin)) return new TenantAdmin(this.#adminHost, caller)
    throw new ChatError('not_administrator', 'This needs the token of an administrator.')
  }

  async usage(caller: Caller): Promise<UsageReport> {
    const { budgets, limits } = this.#settings
    const report = await new Budgets(budgets, caller).report(this.#queries(caller))
    return {
      ...report,
      limits: { runningAnswers: limits.runningAnswers, questionsPerMinute: limits.questionsPerMinute },
      ...(isAdministrator(caller, this.#settings.admin) && { administrator: true }),
    }
  }

  /** Reports changes to the caller's sessions, and undefined when some may have been missed, until it is cancelled. */
  watchChanges(caller: Caller, listener: (change: Change | undefined) => void): () => void {
    return this.#store.notices.watch(ownerOf(caller), listener)
  }

  async issueTicket(caller: Caller, answerId: string): Promise<Ticket> {
    await this.findAnswer(caller, answerId)
    return issueTicket(this.#queries(caller).sql, caller, answerId)
  }

  /** Uses a ticket up, and gives the caller that it was issued to. */
  redeemTicket(ticket: string, answerId: string): Promise<Caller | undefined> {
    // Anybody can send one, so all of them share one caller's part of the connections.
    return redeemTicket(this.#store.database.forCaller('tickets').sql, ticket, answerId)
  }

  /** Gives running answers time to finish, and hands the rest over. Resolves with whether anyone is left to take them. */
  async drain(graceMs: number): Promise<boolean> {
    const { database, notices } = this.#store
    const { logger } = this.#telemetry
    const { instanceId } = database
    this.#state = 'draining'
    this.#recovery.picksUp = false
    logger.info({ instanceId, answers: this.#answers.size }, 'draining')
    await waitWhile(() => {
      this.#answers.parkIdle(0)
      return this.#answers.size > 0
    }, graceMs)
    const answers = this.#answers.size
    this.#answers.haltAll()
    await waitWhile(() => this.#answers.size > 0, LAST_COMMITS_MS)
    try {
      const hasOtherInstances = await this.#lease.handOver()
      notices.publish({ kind: 'handed_over' })
      logger.info({ instanceId, answers }, 'handed over')
      return hasOtherInstances
    } catch {
      // If the store is down, the lease simply runs out.
      logger.warn({ instanceId, answers }, 'the database failed during the hand-over')
      return false
    }
  }

  /** Call it after `drain`. */
  async close(): Promise<void> {
    this.#closed.abort()
    this.#overload.close()
    await this.#answers.schemas.close()
    await this.#admission.close()
    await this.#recovery.close()
  }

  async #start(): Promise<void> {
    const { signal } = this.#closed
    const { ready } = this.#settings.tools
    const { logger } = this.#telemetry
    try {
      await this.blocks.refresh()
      // So that every instance publishes it before a relay meets the first personal key.
      if (this.#settings.keys) await this.#settings.identity.keys.ensure()
      await this.#lease.take()
    } catch (error) {
      this.#overload.close()
      throw error
    }
    void this.blocks.follow(logger, signal)
    void runAuditLog(this.#store.database.sql, { settings: () => this.#settings.admin, logger, signal })
    void this.#store.files.followErasures(this.#store.database.sql, logger, signal)
    this.#recovery.start()
    void runMaintenance(this.#store, this.#answers, {
      policy: () => this.#settings,
      logger,
      signal,
    })
    void ready.then(() => {
      if (this.#state === 'starting') this.#state = 'ready'
    })
    void Promise.race([ready, sleep(LEASE_MS / 2, undefined, { signal }).catch(() => {})]).then(() => {
      if (this.#state === 'draining') return
      this.#recovery.picksUp = true
      this.#recovery.sweepSoon()
    })
  }

  #whyOverloaded(): ChatError | undefined {
    const isOverloaded = this.#overload.overloaded || this.#answers.size >= this.#settings.limits.instanceAnswers
    return isOverloaded ? new ChatError('overloaded', 'This server is too busy for a new question.') : undefined
  }

  #queries(caller: Caller): Queries {
    return this.#store.database.forCaller(ownerOf(caller))
  }
}
