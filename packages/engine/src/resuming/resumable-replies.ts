import { setTimeout as sleep } from 'node:timers/promises'
import type { Caller } from '@millrace/service'
import type { Asked } from '../admission/ask.ts'
import type { ReaderPresence } from '../cluster/presence.ts'
import { notFound } from '../errors.ts'
import type { Settings } from '../settings.ts'
import { type Database, retryWhileStoreDown } from '../store/database.ts'
import {
  appendMark,
  BARRED,
  barSecret,
  findReply,
  insertReply,
  type NewReply,
  startAttempt,
  stopReading,
} from '../store/resumable-replies.ts'
import type { Sql } from '../store/schema.ts'
import { ownerOf } from '../store/usage.ts'

export interface ResumableReply {
  answerId: string
  /** As the first request was authenticated. */
  caller: Caller
  recipe: string
  /** All the text that was stored with `addMark`, in order. */
  marks: string
}

/** One connection that carries a reply. The first is attempt 0. */
export interface Attempt {
  secret: string
  attempt: number
}

/** A relay can come back before the request that it lost has been stored. */
const ARRIVAL_PAUSES_MS = [50, 150, 300, 500, 1000]
/** Longer than a request is likely to lie in a frozen instance. */
const BARRED_MS = 10 * 60 * 1000

/**
 * The replies that a relay may come back for, on any instance. A secret opens its one reply and nothing else.
 *
 * A broken link looks just like a client that hung up. So such a reply counts as a reader of its answer until the relay
 * says that its client has left, or stays away for `limits.resumeSeconds`.
 *
 *     await chat.ask(caller, { ...ask, reply: { secret, recipe } })
 *     const reply = await chat.resumable.find(secret)
 */
export class ResumableReplies {
  readonly #database: Database
  readonly #presence: ReaderPresence
  readonly #settings: () => Settings
  readonly #closed: AbortSignal

  constructor(database: Database, presence: ReaderPresence, settings: () => Settings, closed: AbortSignal) {
    this.#database = database
    this.#presence = presence
    this.#settings = settings
    this.#closed = closed
  }

  /** For an answer that `findAnswer` gave. The reply to a new question is stored with the question. */
  async add(caller: Caller, { answerId, stopOnDisconnect }: Asked, reply: NewReply): Promise<void> {
    const changes = [insertReply(reply, caller, answerId, stopOnDisconnect)]
    if (!(await this.#database.forCaller(ownerOf(caller)).write({ changes }))) throw notFound('reply')
  }

  async find(secret: string): Promise<ResumableReply | undefined> {
    const row = await findReply(this.#sql, secret)
    if (!row?.answer_id || (row.expires_at ?? Infinity) < Date.now()) return undefined
    return { answerId: row.answer_id, caller: JSON.parse(row.caller), recipe: row.recipe, marks: row.marks }
  }

  /** Finds a reply whose request may still be on its way in. If there is none, there never will be. */
  async findOrBar(secret: string): Promise<ResumableReply | undefined> {
    const reply = await this.#awaitArrival(secret)
    if (reply) return reply
    await barSecret(this.#sql, secret, Date.now() + BARRED_MS)
    return this.find(secret)
  }

  /** Resolves with true if no request with this secret has been stored so far. */
  async hasNotArrived(secret: string, ageMs: number): Promise<boolean> {
    return this.#wouldRemember(ageMs) && !(await findReply(this.#sql, secret))
  }

  /** Resolves with true if no request with this secret has been stored, and now none can be. */
  async barIfNotTaken(secret: string, ageMs: number): Promise<boolean> {
    if (!this.#wouldRemember(ageMs)) return false
    await barSecret(this.#sql, secret, Date.now() + BARRED_MS)
    return (await findReply(this.#sql, secret))?.attempt === BARRED
  }

  /** Shuts out earlier attempts, and replaces their marks. */
  async takeOver({ secret, attempt }: Attempt, marks: string): Promise<void> {
    if (!(await startAttempt(this.#sql, secret, attempt, marks))) throw notFound('reply')
  }

  /** Stores text for a later attempt. It waits for a store that is down, until `signal` aborts. */
  addMark(caller: Caller, { secret, attempt }: Attempt, mark: string, signal: AbortSignal): Promise<void> {
    const { sql } = this.#database.forCaller(ownerOf(caller))
    return retryWhileStoreDown(() => appendMark(sql, secret, attempt, mark), signal)
  }

  /** The relay's client has left. */
  async leave(secret: string): Promise<void> {
    if (await this.#awaitArrival(secret)) await this.#leave(secret)
  }

  /** The connection broke. Unless another attempt follows in time, its client counts as having left. */
  awaitRelay({ secret, attempt }: Attempt): void {
    const signal = this.#closed
    sleep(this.#settings().limits.resumeSeconds * 1000, undefined, { ref: false })
      .then(() => (signal.aborted ? undefined : retryWhileStoreDown(() => this.#leave(secret, attempt), signal)))
      .catch(() => {})
  }

  /** The server has ended the reply for good, which stops no answer. */
  release(secret: string): void {
    retryWhileStoreDown(() => stopReading(this.#sql, secret), this.#closed).catch(() => {})
  }

  /** Anybody can send a secret, so all of them share one caller's part of the connections. */
  get #sql(): Sql {
    return this.#database.forCaller('resuming').sql
  }

  /** A request older than `limits.resumeSeconds` may have been answered and forgotten. */
  #wouldRemember(ageMs: number): boolean {
    return ageMs < this.#settings().limits.resumeSeconds * 1000
  }

  async #leave(secret: string, attempt?: number): Promise<void> {
    const answerId = await stopReading(this.#sql, secret, attempt)
    if (answerId) await retryWhileStoreDown(() => this.#presence.stopIfUnread(answerId), this.#closed)
  }

  async #awaitArrival(secret: string): Promise<ResumableReply | undefined> {
    let reply = await this.find(secret)
    for (const pauseMs of ARRIVAL_PAUSES_MS) reply ??= await sleep(pauseMs).then(() => this.find(secret))
    return reply
  }
}
