import { setTimeout as sleep } from 'node:timers/promises'
import type { Logger } from '@millrace/service'
import { backoffMs } from './backoff.ts'

const PAUSE_MS = 1000
const LONGEST_RETRY_MS = 10_000

/**
 * Runs `pass` now and after each pause, until the signal aborts. A failure does not change the pace, and the timer keeps
 * no process alive.
 *
 *     void repeat(() => refresh(), { pauseMs: () => 500, onError: (err) => logger.warn({ err }, 'no refresh'), signal })
 */
export async function repeat(
  pass: () => Promise<unknown>,
  { pauseMs, onError, signal }: { pauseMs: () => number; onError: (error: unknown) => void; signal: AbortSignal },
): Promise<void> {
  while (!signal.aborted) {
    await pass().catch(onError)
    await sleep(pauseMs(), undefined, { signal, ref: false }).catch(() => {})
  }
}

/**
 * Like `repeat`, for work that somebody may wait for: it can be woken early, and backs off after a failure. A pass may
 * resolve with the pause to make before the next. A run of failures is logged once.
 */
export class Routine {
  /** Resolves once the signal has aborted, and the last pass is over. */
  readonly ended: Promise<void>
  #next = Promise.withResolvers<void>()
  #wake = new AbortController()

  constructor(name: string, pass: () => Promise<unknown>, logger: Logger, signal: AbortSignal) {
    this.ended = this.#repeat(name, pass, logger, signal)
  }

  /** Ends the pause, and resolves when a pass that starts after this call is over, whether or not it failed. */
  run(): Promise<void> {
    this.#wake.abort()
    return this.#next.promise
  }

  async #repeat(name: string, pass: () => Promise<unknown>, logger: Logger, signal: AbortSignal): Promise<void> {
    signal.addEventListener('abort', () => this.#wake.abort())
    // Lets the owner's constructor finish before the first pass.
    await Promise.resolve()
    for (let failures = 0; !signal.aborted; ) {
      const current = this.#next
      this.#next = Promise.withResolvers()
      this.#wake = new AbortController()
      let pause: unknown
      try {
        pause = await pass()
        failures = 0
      } catch (error) {
        if (failures === 0 && !signal.aborted) logger.warn({ err: error }, `${name} failed, and will be tried again`)
        pause = backoffMs(failures++, PAUSE_MS, LONGEST_RETRY_MS)
      }
      current.resolve()
      const pauseMs = typeof pause === 'number' ? pause : PAUSE_MS
      await sleep(pauseMs, undefined, { signal: this.#wake.signal }).catch(() => {})
    }
    this.#next.resolve()
  }
}
