import type { AnswerIds, Citation, ToolUpdate } from '@millrace/protocol'
import { citationsIn } from '../answer/citations.ts'
import type { AnswerStore } from '../answer/run.ts'
import type { AnswerSpec } from '../answer/spec.ts'
import { auditOutcomes, auditStart } from '../audit/tool-calls.ts'
import type { LogWriter } from '../log/log-writer.ts'
import type { Settings } from '../settings.ts'
import { requireFence } from '../store/cluster.ts'
import { retryWhileStoreDown } from '../store/database.ts'
import { readFile } from '../store/files.ts'
import type { CallReply } from '../store/inbox.ts'
import { type AttachedTurn, listAttached, readBranch, type StoredTurn } from '../store/questions.ts'
import { statement } from '../store/statement.ts'
import { type Amount, ownerOf, setReserved } from '../store/usage.ts'
import type { Store } from '../store.ts'
import { Budgets, NOTHING_RESERVED, type PlannedCall } from '../usage/budgets.ts'
import type { Inbox } from './inbox.ts'

/** What a writer starts with. The optional members are known only where the question has just been stored. */
export interface Start {
  ids: AnswerIds
  spec: AnswerSpec
  settings: Settings
  question?: Omit<StoredTurn, 'questionId' | 'entries'> | undefined
  reserved?: Amount
}

/** The store as one answer's loop sees it. What admission has just read or reserved takes no second round trip. */
export class DatabaseAnswerStore implements AnswerStore {
  readonly earlierCitations = new Map<number, Citation>()
  readonly #store: Store
  readonly #start: Start
  readonly #writer: LogWriter
  readonly #inbox: Inbox
  /** Each call of a tool loop reads the same turns. They are held weakly, so that a long stream does not keep them. */
  readonly #branches = new Map<string, WeakRef<StoredTurn[]>>()

  constructor(store: Store, start: Start, writer: LogWriter, inbox: Inbox) {
    this.#store = store
    this.#start = start
    this.#writer = writer
    this.#inbox = inbox
    for (const citation of start.spec.citations ?? []) this.earlierCitations.set(citation.index, citation)
  }

  get fileIndexes(): AnswerStore['fileIndexes'] {
    return this.#store.files.indexes
  }

  async readBranch(questionId: string, tokens: number): Promise<StoredTurn[]> {
    const { question } = this.#start
    // Only the first prompt is in a hurry, and a long question should not stay in memory.
    this.#start.question = undefined
    if (question?.turnsBefore === 0) return [{ ...question, questionId, entries: null }]
    const key = `${questionId} ${tokens}`
    const known = this.#branches.get(key)?.deref()
    if (known) return known
    const branch = await readBranch(this.#store.database.sql, questionId, tokens)
    this.#branches.set(key, new WeakRef(branch))
    // Newest first, since in a session of an earlier release each answer counts from 1.
    for (const citation of branch.flatMap(({ entries }) => citationsIn(entries ?? ''))) {
      if (!this.earlierCitations.has(citation.index)) this.earlierCitations.set(citation.index, citation)
    }
    return branch
  }

  listAttached(questionId: string): Promise<AttachedTurn[]> {
    return listAttached(this.#store.database.sql, questionId)
  }

  readFile(questionId: string, index: number, size: number): AsyncIterable<Buffer> {
    return readFile(this.#store.database.sql, questionId, index, size)
  }

  async reserve(call: PlannedCall, signal: AbortSignal): Promise<number | undefined> {
    const { spec, settings, reserved = NOTHING_RESERVED } = this.#start
    const { caller } = spec
    const { answerId } = this.#writer
    const budgets = new Budgets(settings.budgets, caller)
    const { amount, maxOutputTokens } = budgets.wanted(call)
    if (amount.tokens <= reserved.tokens && amount.cost <= reserved.cost) return maxOutputTokens

    const queries = this.#store.database.forCaller(ownerOf(caller))
    const attempt = async () => {
      const allowed = budgets.allowed(call, await queries.read(budgets.selectBalances(statement`${answerId}`)))
      const write = { changes: [setReserved(this.#writer, allowed.amount)] }
      return (await budgets.commit(queries, answerId, allowed.amount, write)) ? allowed : undefined
    }
    const reservation = await retryWhileStoreDown(() => this.#store.conflicts.run(caller.tenant, attempt), signal)
    this.#start.reserved = reservation.amount
    return reservation.maxOutputTokens
  }

  awaitReply(callId: string, expiresAt: number, signal: AbortSignal): Promise<CallReply> {
    return this.#inbox.awaitReply(callId, expiresAt, signal)
  }

  async recordStart(call: ToolUpdate, signal: AbortSignal): Promise<void> {
    const { database } = this.#store
    const writer = this.#writer
    const write = {
      guards: [requireFence(writer)],
      changes: [auditStart(this.#start.spec.caller, writer.answerId, call)],
    }
    if (!(await retryWhileStoreDown(() => database.write(write), signal))) writer.refuse('fenced')
  }

  async sync(signal: AbortSignal): Promise<void> {
    const { file } = this.#store.database
    if (file) await retryWhileStoreDown(file.sync, signal)
  }

  recordOutcome(call: ToolUpdate): void {
    const write = { changes: [auditOutcomes(this.#writer.answerId, [call])] }
    // If this is lost, the answer's ending stores the row.
    this.#writer
      .committed()
      .then(() => this.#store.database.write(write))
      .catch(() => {})
  }
}
