import { signal } from '@preact/signals-core'
import type { Client } from '../client/client.ts'
import type { SessionSummary } from '../replies.ts'
import { type UserWait, waitForUser } from './branches.ts'
import { hasStatus } from './problems.ts'

export type SessionActivity = 'running' | UserWait

/** An answer that began before the page did is looked for in so many of the newest sessions, up to this age. */
const NEWEST_SESSIONS = 10
const OLDEST_MS = 2 * 60 * 60 * 1000

/** What goes on in the sessions whose answers are not followed. They are polled, since a stream for each would use up connections. */
export class Activity {
  readonly sessions = signal<ReadonlyMap<string, SessionActivity>>(new Map())
  readonly #client: Client
  readonly #isFollowed: (sessionId: string) => boolean
  /** The session of each answer that may be running. */
  readonly #watched = new Map<string, string>()
  readonly #ended = new Set<string>()
  #isPolling = false

  constructor(client: Client, isFollowed: (sessionId: string) => boolean) {
    this.#client = client
    this.#isFollowed = isFollowed
  }

  noteListed(sessions: SessionSummary[]): void {
    for (const { sessionId, currentAnswerId, updatedAt } of sessions.slice(0, NEWEST_SESSIONS)) {
      const isRecent = Date.now() - Date.parse(updatedAt) < OLDEST_MS
      if (isRecent && !this.#ended.has(currentAnswerId)) this.#watched.set(currentAnswerId, sessionId)
    }
  }

  note(sessionId: string, answerId: string, activity: SessionActivity | undefined): void {
    if (this.#ended.has(answerId)) return
    const sessions = new Map(this.sessions.value)
    if (activity) {
      this.#watched.set(answerId, sessionId)
      sessions.set(sessionId, activity)
    } else {
      this.#watched.delete(answerId)
      this.#ended.add(answerId)
      sessions.delete(sessionId)
    }
    if (activity !== this.sessions.value.get(sessionId)) this.sessions.value = sessions
  }

  endAll(): void {
    for (const [answerId, sessionId] of this.#watched) this.note(sessionId, answerId, undefined)
  }

  async poll(): Promise<void> {
    if (this.#isPolling) return
    this.#isPolling = true
    for (const [answerId, sessionId] of this.#watched) {
      if (this.#isFollowed(sessionId)) continue
      try {
        const answer = await this.#client.getAnswer(answerId)
        const activity = waitForUser(answer) ?? 'running'
        this.note(sessionId, answerId, answer.status === 'running' ? activity : undefined)
      } catch (error) {
        if (!hasStatus(error, 404)) break
        this.note(sessionId, answerId, undefined)
      }
    }
    this.#isPolling = false
  }
}
