import type { Client, SessionSummary } from '@millrace/protocol/client'
import { batch, signal } from '@preact/signals'

const PAGE = 50
const SETTLE_MS = 150

/** The sidebar's sessions: all of them or those that a search finds, a page at a time. */
export class SessionList {
  readonly query = signal('')
  /** Undefined until the first page has come. */
  readonly sessions = signal<SessionSummary[] | undefined>(undefined)
  readonly hasMore = signal(false)
  readonly #client: Client
  readonly #onFailure: (error: unknown) => void
  #wanted = PAGE
  #reading = new AbortController()
  #timer: number | undefined

  constructor(client: Client, onFailure: (error: unknown) => void) {
    this.#client = client
    this.#onFailure = onFailure
  }

  search(query: string): void {
    this.query.value = query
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
    this.#timer = setTimeout(() => this.#read(), this.sessions.value ? SETTLE_MS : 0)
  }

  async #read(): Promise<void> {
    this.#reading.abort()
    this.#reading = new AbortController()
    const { signal } = this.#reading
    const query = { q: this.query.value.trim() || undefined, limit: Math.min(this.#wanted + 1, 200) }
    const found: SessionSummary[] = []
    try {
      for await (const session of this.#client.sessions(query, { signal })) {
        if (found.push(session) > this.#wanted) break
      }
      signal.throwIfAborted()
      batch(() => {
        this.sessions.value = found.slice(0, this.#wanted)
        this.hasMore.value = found.length > this.#wanted
      })
    } catch (error) {
      if (!signal.aborted) this.#onFailure(error)
    }
  }
}
