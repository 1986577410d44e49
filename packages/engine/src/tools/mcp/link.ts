import { backoffMs } from '../../backoff.ts'
import type { ToolLimits } from '../settings.ts'
import { Connection, type Handshake, type Listing } from './connection.ts'
import type { Endpoint } from './endpoint.ts'
import { isRejection } from './failure.ts'

const RELIST_MS = 60_000
const SOON_MS = 250
const LONGEST_RETRY_MS = 5000
/** Starting a process costs far more than a request. */
const LONGEST_RESTART_MS = 30_000

export interface LinkObserver {
  listed(listing: Listing): void
  failed(error: unknown): void
}

/** Keeps one working connection to an endpoint and a fresh list of its tools, through outages and restarts. */
export class Link {
  readonly #endpoint: Endpoint
  readonly #limits: ToolLimits
  readonly #observer: LinkObserver
  /** The current connection, one that is being opened, and old ones, each with the promise that it has closed. */
  readonly #open = new Map<Connection, Promise<void> | undefined>()
  #current: Connection | undefined
  #refreshing: Promise<Connection> | undefined
  #timer: NodeJS.Timeout | undefined
  #due = Number.POSITIVE_INFINITY
  #failures = 0
  #closed = false

  constructor(endpoint: Endpoint, limits: ToolLimits, observer: LinkObserver) {
    this.#endpoint = endpoint
    this.#limits = limits
    this.#observer = observer
  }

  /** The current connection, or else one attempt at a new one, which all who ask meanwhile share. */
  async connection(): Promise<Connection> {
    return this.#current ?? this.#refresh()
  }

  /** Stops using a connection. Its other calls are left to finish, since they may be running. */
  retire(connection: Connection): void {
    if (this.#current === connection) this.#current = undefined
    if (!this.#open.has(connection) || this.#open.get(connection)) return
    const closed = connection.drained().then(() => connection.close())
    this.#open.set(
      connection,
      closed.finally(() => this.#open.delete(connection)),
    )
  }

  refreshSoon(): void {
    this.#schedule(SOON_MS)
  }

  /** A personal link sets no timer, so this makes up for a listing that is due. Never rejects. */
  async freshen(): Promise<void> {
    const isDue = performance.now() >= this.#due
    if (isDue) this.#due = Number.POSITIVE_INFINITY
    await (isDue ? this.#refresh() : this.#refreshing)?.catch(() => {})
  }

  async close(): Promise<void> {
    this.#closed = true
    this.#current = undefined
    clearTimeout(this.#timer)
    await Promise.all([...this.#open.keys()].map((connection) => connection.close()))
  }

  #refresh(): Promise<Connection> {
    this.#refreshing ??= this.#list()
      .catch((error) => {
        this.#fail(error)
        throw error
      })
      .finally(() => {
        this.#refreshing = undefined
      })
    return this.#refreshing
  }

  #fail(error: unknown): void {
    if (this.#closed) return
    this.#observer.failed(error)
    const longest = this.#endpoint.isLocal ? LONGEST_RESTART_MS : LONGEST_RETRY_MS
    this.#schedule(backoffMs(this.#failures++, SOON_MS, longest))
  }

  async #list(): Promise<Connection> {
    const { isLocal } = this.#endpoint
    const existing = this.#current
    const connection = existing ?? (await (isLocal ? this.#start() : this.#connect()))
    try {
      this.#observer.listed(await connection.list(this.#deadline()))
    } catch (error) {
      // Many local servers do one thing at a time, and must not be restarted for being busy.
      if (!(isLocal && connection.isBusy)) this.retire(connection)
      if (!existing) throw error
    }
    // The connection has failed, or a call found its session gone while the listing was on its way.
    if (this.#current !== existing) return this.#list()
    this.#current = connection
    // A process that dies soon after each start would otherwise be restarted at full speed.
    if (existing || !isLocal) this.#failures = 0
    this.#schedule(RELIST_MS)
    return connection
  }

  /** Servers and gateways that predate discovery answer it with any status, or never, and still take `initialize`. */
  async #connect(): Promise<Connection> {
    try {
      // A slow server gets its whole time from the second attempt on.
      return await this.#shakeHands('discover', this.#failures === 0 ? 0.5 : 1)
    } catch (first) {
      return this.#shakeHands('initialize').catch((second) => {
        throw isRejection(second) ? first : second
      })
    }
  }

  /** Tries `initialize` before discovery, which makes some older programs exit. No reply could also be a slow start. */
  #start(): Promise<Connection> {
    return this.#shakeHands('initialize').catch((error) => {
      if (!isRejection(error)) throw error
      return this.#shakeHands('discover')
    })
  }

  async #shakeHands(handshake: Handshake, shareOfTime = 1): Promise<Connection> {
    if (this.#endpoint.isLocal) await Promise.all(this.#open.values())
    if (this.#closed) throw new Error('closed')
    const connection: Connection = new Connection(this.#endpoint, this.#limits, {
      toolsChanged: () => this.refreshSoon(),
      closed: (reason) => {
        if (this.#current !== connection) return
        this.retire(connection)
        this.#fail(reason)
      },
    })
    this.#open.set(connection, undefined)
    try {
      await connection.open(handshake, this.#deadline(shareOfTime))
      return connection
    } catch (error) {
      this.retire(connection)
      throw error
    }
  }

  #deadline(share = 1): AbortSignal {
    return AbortSignal.timeout(Math.ceil(this.#limits.connectTimeoutSeconds * 1000 * share))
  }

  /** The earliest time wins, so a flood of notifications neither delays a listing nor multiplies it. */
  #schedule(delay: number): void {
    const due = performance.now() + delay
    if (this.#closed || due >= this.#due) return
    clearTimeout(this.#timer)
    this.#due = due
    if (this.#endpoint.isPersonal) return
    this.#timer = setTimeout(() => {
      this.#due = Number.POSITIVE_INFINITY
      // A listing that is already under way may predate the change that was announced.
      if (this.#refreshing) this.refreshSoon()
      else this.#refresh().catch(() => {})
    }, delay).unref()
  }
}
