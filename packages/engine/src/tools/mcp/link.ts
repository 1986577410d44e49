import type { ToolLimits } from '../settings.ts'
import { Connection, type Handshake } from './connection.ts'
import type { Definition, LeftOut } from './definition.ts'
import { isRejection } from './failure.ts'
import type { ServerSettings } from './settings.ts'

const RELIST_MS = 60_000
const SOON_MS = 250
const LONGEST_RETRY_MS = 5000

export interface LinkObserver {
  listed(tools: (Definition | LeftOut)[], protocolVersion: string | undefined): void
  failed(error: unknown): void
}

/** Keeps one working connection to a server and a fresh list of its tools, through outages and restarts. */
export class Link {
  readonly #settings: ServerSettings
  readonly #limits: ToolLimits
  readonly #observer: LinkObserver
  /** The current connection, one that is being opened, and old ones whose calls are not over. */
  readonly #open = new Set<Connection>()
  #current: Connection | undefined
  #refreshing: Promise<Connection> | undefined
  #timer: NodeJS.Timeout | undefined
  #due = Number.POSITIVE_INFINITY
  #failures = 0
  #closed = false

  constructor(settings: ServerSettings, limits: ToolLimits, observer: LinkObserver) {
    this.#settings = settings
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
    connection.drained().then(async () => {
      if (this.#open.delete(connection)) await connection.close()
    })
  }

  refreshSoon(): void {
    this.#schedule(SOON_MS)
  }

  async close(): Promise<void> {
    this.#closed = true
    this.#current = undefined
    clearTimeout(this.#timer)
    await Promise.all([...this.#open].map((connection) => connection.close()))
  }

  #refresh(): Promise<Connection> {
    this.#refreshing ??= this.#list()
      .catch((error) => {
        if (!this.#closed) this.#observer.failed(error)
        this.#schedule(Math.min(LONGEST_RETRY_MS, SOON_MS * 2 ** this.#failures++))
        throw error
      })
      .finally(() => {
        this.#refreshing = undefined
      })
    return this.#refreshing
  }

  async #list(): Promise<Connection> {
    const existing = this.#current
    const connection = existing ?? (await this.#connect())
    try {
      this.#observer.listed(await connection.listTools(this.#deadline()), connection.protocolVersion)
    } catch (error) {
      this.retire(connection)
      if (existing) return this.#list()
      throw error
    }
    // A call may have found the session gone while the listing was on its way.
    if (this.#current !== existing) return this.#list()
    this.#current = connection
    this.#failures = 0
    this.#schedule(RELIST_MS)
    return connection
  }

  /** Servers and gateways that predate discovery answer it with any status, or never, and still take `initialize`. */
  async #connect(): Promise<Connection> {
    try {
      // A slow server gets its whole time from the second attempt on.
      return await this.#shakeHands('discover', this.#deadline(this.#failures === 0 ? 0.5 : 1))
    } catch (first) {
      return this.#shakeHands('initialize', this.#deadline()).catch((second) => {
        throw isRejection(second) ? first : second
      })
    }
  }

  async #shakeHands(handshake: Handshake, signal: AbortSignal): Promise<Connection> {
    if (this.#closed) throw new Error('closed')
    const connection = new Connection(this.#settings, this.#limits, () => this.refreshSoon())
    this.#open.add(connection)
    try {
      await connection.open(handshake, signal)
      return connection
    } catch (error) {
      this.retire(connection)
      throw error
    }
  }

  #deadline(share = 1): AbortSignal {
    return AbortSignal.timeout(Math.ceil(this.#limits.connectTimeoutSeconds * 1000 * share))
  }

  /** The earliest wish wins, so a flood of notifications neither delays a listing nor multiplies it. */
  #schedule(delay: number): void {
    const due = performance.now() + delay
    if (this.#closed || due >= this.#due) return
    clearTimeout(this.#timer)
    this.#due = due
    this.#timer = setTimeout(() => {
      this.#due = Number.POSITIVE_INFINITY
      // A listing that is already under way may predate the change that was announced.
      if (this.#refreshing) this.refreshSoon()
      else this.#refresh().catch(() => {})
    }, delay).unref()
  }
}
