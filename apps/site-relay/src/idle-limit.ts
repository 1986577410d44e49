import type { IncomingHttpHeaders } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { type Agent, Client, type Dispatcher } from 'undici'

/** Shorter than any server's idle timeout. */
export const SHORTEST_IDLE_MS = 500
/** With the margin, just short of nginx's default. */
const longestMs = 70_000
/** Room for a request to arrive before the server closes its connection. */
const marginMs = 2000
const staggerMs = 2000

interface Prober {
  createDispatcher(options: Agent.Options): Dispatcher
  /** Sends a request that changes nothing. */
  ping(dispatcher: Dispatcher): Promise<Dispatcher.ResponseData>
}

/**
 * How long a connection may stay idle, for an upstream that does not announce that with `Keep-Alive`. A POST that meets
 * a closing connection is delayed or fails, so the limit is measured on spare connections, which are left idle until
 * the upstream closes them. That goes on only while the upstream is in use.
 */
export class IdleLimit {
  ms = longestMs
  readonly #prober: Prober
  readonly #stopped = new AbortController()
  #isMeasuring = false
  #isInUse = false

  constructor(prober: Prober) {
    this.#prober = prober
  }

  /** Notes the headers of a reply from the upstream. */
  replied(headers: IncomingHttpHeaders): void {
    if ('keep-alive' in headers || headers.connection === 'close') return
    this.#isInUse = true
    // It rejects only when it is stopped, which is for good.
    if (!this.#isMeasuring) this.#measure().catch(() => {})
  }

  stop(): void {
    this.ms = SHORTEST_IDLE_MS
    this.#stopped.abort()
  }

  /** A timeout closes two connections at the same age. A restart or a broken link closes them at the same moment. */
  async #measure(): Promise<void> {
    this.#isMeasuring = true
    while (this.#isInUse) {
      this.#stopped.signal.throwIfAborted()
      this.#isInUse = false
      const before = this.ms
      const [first, second] = await Promise.all([
        this.#timeIdleConnection().then((ms) => {
          this.ms = Math.min(this.ms, limitFor(ms))
          return ms
        }),
        this.#wait(staggerMs).then(() => this.#timeIdleConnection()),
      ])
      this.#stopped.signal.throwIfAborted()
      const agree = first !== undefined && second !== undefined && Math.abs(first - second) < staggerMs / 2
      this.ms = agree ? limitFor(Math.min(first, second)) : before
      await this.#wait(staggerMs)
    }
    this.#isMeasuring = false
  }

  /** How long a new connection lasts when idle. Undefined if the upstream cannot be reached. */
  async #timeIdleConnection(): Promise<number | undefined> {
    const closed = Promise.withResolvers<'closed'>()
    const dispatcher = this.#prober.createDispatcher({
      keepAliveTimeout: 2 * longestMs,
      factory: (origin, options) => new Client(origin, options).on('disconnect', () => closed.resolve('closed')),
    })
    const ping = async (): Promise<boolean> => {
      const { headers, body } = await this.#prober.ping(dispatcher)
      await body.dump()
      // An announced time would close this connection from our side, and say nothing of the others.
      if ('keep-alive' in headers) this.stop()
      return true
    }
    const done = new AbortController()
    try {
      if (!(await ping().catch(() => false))) return undefined
      const idleSince = performance.now()
      const end = await Promise.race([closed.promise, this.#wait(longestMs + marginMs, done.signal)])
      const idleMs = performance.now() - idleSince
      // A firewall forgets a connection without telling either end.
      return end === 'closed' || (await ping().catch(() => false)) ? idleMs : 0
    } finally {
      done.abort()
      await dispatcher.destroy()
    }
  }

  #wait(ms: number, ...signals: AbortSignal[]): Promise<void> {
    return sleep(ms, undefined, { signal: AbortSignal.any([this.#stopped.signal, ...signals]) })
  }
}

/** In whole seconds, so that the same timeout gives the same limit each time. */
function limitFor(idleMs = Infinity): number {
  return Math.min(longestMs, Math.max(SHORTEST_IDLE_MS, Math.round((idleMs - marginMs) / 1000) * 1000))
}
