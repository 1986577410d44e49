import { computed, signal } from '@preact/signals-core'
import type { Client } from '../client/client.ts'
import { RefusalError } from '../client/errors.ts'
import type { StreamOptions } from '../client/resume.ts'
import type { Change } from '../events.ts'
import type { Problems } from './problems.ts'

/** `slow` is a request that has had no reply for a while. `offline` is `reconnecting` on a device with no network. */
export type ConnectionStatus = 'open' | 'slow' | 'reconnecting' | 'offline'

const SENTENCES: Record<ConnectionStatus, string | undefined> = {
  open: undefined,
  slow: 'The connection is slow or lost. Still trying…',
  reconnecting: 'Connection lost. Reconnecting…',
  offline: 'Connection lost: you are offline. What you send will go when you are back.',
}

/**
 * What is wrong with the connection, if anything, in the user's words.
 *
 * @example
 * banner.textContent = describeConnection(store.connection.status.value) ?? ''
 */
export function describeConnection(status: ConnectionStatus): string | undefined {
  return SENTENCES[status]
}

type Timer = ReturnType<typeof setTimeout> | undefined

/** Holds the stream of changes, and knows how the link to the server is doing. */
export class Connection {
  /** What the device says of its network. A server on the same machine is reached without one. */
  readonly online = signal(true)
  readonly #lost = signal(false)
  readonly #slowRequests = signal(0)
  readonly status = computed((): ConnectionStatus => {
    if (this.#lost.value) return this.online.value ? 'reconnecting' : 'offline'
    return this.#slowRequests.value > 0 ? 'slow' : 'open'
  })
  readonly patienceMs: number
  readonly #client: Client
  readonly #problems: Problems
  readonly #onChange: (change: Change) => void
  readonly #down = new Set<AbortSignal>()
  #isWanted = false
  #waitingRequests = 0
  #changes = new AbortController()
  #grace: Timer
  #recovery: Timer

  constructor(client: Client, problems: Problems, patienceMs: number, onChange: (change: Change) => void) {
    this.#client = client
    this.#problems = problems
    this.patienceMs = patienceMs
    this.#onChange = onChange
  }

  /** Whether streams should be held. */
  get isWanted(): boolean {
    return this.#isWanted
  }

  /** Opens the stream afresh, or closes it. */
  want(isWanted: boolean): void {
    this.#isWanted = isWanted
    void this.#restart()
  }

  /** After a failure that no user is waiting on: starts over soon, which reads everything afresh. */
  recover(error?: unknown): void {
    if (this.#problems.endsSignIn(error) || !this.#isWanted) return
    if (error instanceof RefusalError && !error.retryable && error.status !== 404) this.#problems.report(error)
    this.#recovery ??= setTimeout(() => this.#restart(), this.patienceMs)
  }

  /** Options for a stream that lasts until `until` is aborted, and counts towards the status. */
  watch(until: AbortSignal): StreamOptions {
    until.addEventListener('abort', () => this.#note(until, true))
    return { signal: until, onConnection: ({ status }) => this.#note(until, status === 'open') }
  }

  /**
   * Sees through a request that a person waits for. Over HTTP/1.1 a browser has six connections for all of its windows,
   * which streams can use up, so one that waits is given the change stream's. `isLong` says that waiting is no fault.
   */
  async prioritize<Result>(request: Promise<Result>, isLong = false): Promise<Result> {
    let [madeRoom, isSlow] = [false, false]
    const timers = [
      setTimeout(() => {
        madeRoom = true
        this.#waitingRequests++
        // A stream that is down holds no connection, and is what shows the link as lost.
        if (this.#down.size === 0) this.#changes.abort()
      }, this.patienceMs / 3),
      setTimeout(() => {
        isSlow = !isLong
        if (isSlow) this.#slowRequests.value++
      }, this.patienceMs),
    ]
    try {
      return await request
    } finally {
      for (const timer of timers) clearTimeout(timer)
      if (isSlow) this.#slowRequests.value--
      if (madeRoom && --this.#waitingRequests === 0 && this.#changes.signal.aborted) void this.#restart()
    }
  }

  async #restart(): Promise<void> {
    clearTimeout(this.#recovery)
    this.#recovery = undefined
    this.#changes.abort()
    if (!this.#isWanted) return
    this.#changes = new AbortController()
    const { signal } = this.#changes
    try {
      for await (const change of this.#client.changes(this.watch(signal))) this.#onChange(change)
    } catch (error) {
      if (signal.aborted) return
      // The server has refused the stream, so the link is not lost.
      this.#changes.abort()
      this.recover(error)
    }
  }

  #note(stream: AbortSignal, isUp: boolean): void {
    if (isUp) this.#down.delete(stream)
    else this.#down.add(stream)
    if (this.#down.size > 0) {
      // Streams are cut in the ordinary course of things, as when a token runs out, and are soon back.
      this.#grace ??= setTimeout(() => {
        this.#lost.value = true
      }, this.patienceMs / 2)
    } else {
      clearTimeout(this.#grace)
      this.#grace = undefined
      this.#lost.value = false
    }
  }
}
