import { MillraceError, RefusalError } from './errors.ts'

const LONGEST_DELAY_MS = 8000
const LONGEST_RETRY_AFTER_MS = 60_000

/** Decides whether a failure is worth another attempt, and waits for it. */
export class Backoff {
  /** A stream's `retry:` field replaces this. */
  firstDelayMs = 500
  /** Failures since the last progress. */
  failures = 0
  retries: number

  constructor(retries: number) {
    this.retries = retries
  }

  /** Resolves when it is time to try again, and otherwise throws the failure or the signal's reason. */
  async wait(failure: unknown, signal?: AbortSignal, onRetry?: (failure: MillraceError) => void): Promise<void> {
    signal?.throwIfAborted()
    if (!(failure instanceof MillraceError && failure.retryable) || this.failures >= this.retries) throw failure
    const asked = (failure instanceof RefusalError && failure.retryAfterMs) || 0
    if (asked > LONGEST_RETRY_AFTER_MS) throw failure
    onRetry?.(failure)
    const delay = Math.min(Math.max(1, this.firstDelayMs) * 2 ** this.failures++, LONGEST_DELAY_MS)
    // The random half spreads out the clients that one restart cut off together.
    await sleep(Math.max(asked, delay / 2) + (Math.random() * delay) / 2, signal)
  }
}

function sleep(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted()
    const abort = (): void => {
      clearTimeout(timer)
      reject(signal?.reason)
    }
    const timer = setTimeout(() => {
      signal?.removeEventListener('abort', abort)
      resolve()
    }, milliseconds)
    signal?.addEventListener('abort', abort, { once: true })
  })
}
