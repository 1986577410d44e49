import { monitorEventLoopDelay } from 'node:perf_hooks'

const SAMPLE_MS = 20
const WINDOW_MS = 1000
const WINDOWS_IN_A_ROW = 2

/** Says when the event loop has been slow for a while. One long pause is no overload. */
export class OverloadWatch {
  readonly #delays = monitorEventLoopDelay({ resolution: SAMPLE_MS })
  readonly #timer: NodeJS.Timeout
  #slowWindows = 0

  constructor(mostDelayMs: () => number) {
    const delays = this.#delays
    delays.enable()
    let windowStart = performance.now()
    this.#timer = setInterval(() => {
      const windowMs = performance.now() - windowStart
      windowStart += windowMs
      // A loop that turns only once in a window leaves no sample.
      const medianDelayMs = delays.count === 0 ? windowMs : delays.percentile(50) / 1e6 - SAMPLE_MS
      this.#slowWindows = medianDelayMs > mostDelayMs() ? this.#slowWindows + 1 : 0
      delays.reset()
    }, WINDOW_MS).unref()
  }

  get overloaded(): boolean {
    return this.#slowWindows >= WINDOWS_IN_A_ROW
  }

  close(): void {
    clearInterval(this.#timer)
    this.#delays.disable()
  }
}
