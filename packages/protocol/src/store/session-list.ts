import { batch, signal } from '@preact/signals-core'
import type { Client } from '../client/client.ts'
import type { SessionSummary } from '../replies.ts'
import type { Connection } from './connection.ts'
import { describeError } from './problems.ts'
import { searchWords } from './search.ts'

const PAGE = 50
const SETTLE_MS = 150

/** The user's sessions: all of them or those that a search finds, a page at a time. */
export class SessionList {
  readonly query = signal('')
  /** Undefined until the first page for this query has come. */
  readonly sessions = signal<SessionSummary[] | undefined>(undefined)
  readonly hasMore = signal(false)
  /** Why `sessions` is missing, if reading it has failed. It is tried again. */
  readonly problem = signal<string | undefined>(undefined)
  readonly #client: Client
  readonly #connection: Connection
  readonly #onRead: (sessions: SessionSummary[]) => void
  #wanted = PAGE
  #reading = new AbortController()
  #timer: ReturnType<typeof setTimeout> | undefined

  constructor(client: Client, connection: Connection, onRead: (sessions: SessionSummary[]) => void) {
    this.#client = client
    this.#connection = connection
    this.#onRead = onRead
  }

  search(query: string): void {
    this.#reading.abort()
    batch(() => {
      this.query.value = query
      this.sessions.value = undefined
      this.hasMore.value = false
      this.problem.value = undefined
    })
    this.#wanted = PAGE
    this.refresh()
  }

  showMore(): void {
    this.#wanted *= 2
    this.refresh()
  }

  /** A burst of keys or changes leads to one read. */
  refresh(): void {
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => this.#read(), this.sessions.value || this.query.value ? SETTLE_MS : 0)
  }

  close(): void {
    clearTimeout(this.#timer)
    this.#reading.abort()
  }

  async #read(): Promise<void> {
    this.#reading.abort()
    this.#reading = new AbortController()
    const { signal } = this.#reading
    const query = { q: searchWords(this.query.value).join(' ') || undefined, limit: Math.min(this.#wanted + 1, 200) }
    const found: SessionSummary[] = []
    try {
      for await (const session of this.#client.sessions(query, { signal })) {
        if (found.push(session) > this.#wanted) break
      }
      signal.throwIfAborted()
      batch(() => {
        this.sessions.value = found.slice(0, this.#wanted)
        this.hasMore.value = found.length > this.#wanted
        this.problem.value = undefined
      })
      this.#onRead(found)
    } catch (error) {
      if (signal.aborted) return
      if (!this.sessions.value) this.problem.value = describeError(error)
      this.#connection.recover(error)
    }
  }
}
