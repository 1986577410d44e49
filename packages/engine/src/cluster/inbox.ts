import { setTimeout as sleep } from 'node:timers/promises'
import { type Database, retryWhileStoreDown } from '../store/database.ts'
import {
  type CallReply,
  type CallResult,
  callSubject,
  type InboxMessage,
  postMessage,
  readInbox,
  STOP_SUBJECT,
  type Stop,
} from '../store/inbox.ts'

/** A writer's view of the stored messages to its answer. It reads them afresh whenever it is told that there are more. */
export class Inbox {
  readonly #database: Database
  readonly #answerId: string
  readonly #onStop: () => void
  #messages: Map<string, InboxMessage> | undefined
  /** Aborted when messages have been read, which wakes those who wait for one. */
  #news: AbortController | undefined
  /** When the latest wait for a reply began. */
  waitingSince: number | undefined

  constructor(database: Database, answerId: string, onStop: () => void) {
    this.#database = database
    this.#answerId = answerId
    this.#onStop = onStop
  }

  get size(): number {
    return this.#messages?.size ?? 0
  }

  async refresh(): Promise<void> {
    const messages = await readInbox(this.#database.sql, this.#answerId)
    // Reads that overlap can finish in any order.
    if (messages.size <= this.size) return
    this.#messages = messages
    if (messages.has(STOP_SUBJECT)) this.#onStop()
    this.#news?.abort()
    this.#news = undefined
  }

  replyTo(callId: string): CallReply | undefined {
    return this.#messages?.get(callSubject(callId)) as CallReply | undefined
  }

  /** The result that a client gave for a call, by itself or with a stop. */
  resultOf(callId: string): CallResult | undefined {
    const stop = this.#messages?.get(STOP_SUBJECT) as Stop | undefined
    const reply = this.replyTo(callId) ?? stop?.results?.find(([id]) => id === callId)?.[1]
    return reply?.kind === 'result' ? reply : undefined
  }

  /** When time runs out, that is stored as the reply, unless another got there first. */
  async awaitReply(callId: string, expiresAt: number, signal: AbortSignal): Promise<CallReply> {
    this.waitingSince = performance.now()
    while (!this.replyTo(callId) && Date.now() < expiresAt) {
      this.#news ??= new AbortController()
      await sleep(expiresAt - Date.now(), undefined, { signal: AbortSignal.any([signal, this.#news.signal]) }).catch(
        () => {},
      )
      signal.throwIfAborted()
    }
    const message = { kind: 'expired' } as const
    if (!this.replyTo(callId)) {
      const envelope = { answerId: this.#answerId, subject: callSubject(callId), actor: '', message }
      await retryWhileStoreDown(() => postMessage(this.#database, envelope).then(() => this.refresh()), signal)
    }
    return this.replyTo(callId) ?? message
  }
}
