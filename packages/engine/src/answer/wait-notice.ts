import type { Waiting } from '@millrace/protocol'
import type { Run } from './run.ts'

/** Silence is counted in ticks, so a token needs no clock, and a pause of our own process is not blamed on the provider. */
const TICKS = 4

/** Tells an answer's readers why the model is keeping them waiting, and when it no longer is. */
export class WaitNotice {
  /** What readers were last told. A `metadata` event that lacks it takes the notice down. */
  waiting: Waiting | undefined
  readonly #run: Run
  #model = ''
  #quietTicks = 0
  #timer: NodeJS.Timeout | undefined

  constructor(run: Run) {
    this.#run = run
  }

  /** Starts to watch a call for silence, until `unwatch`. */
  watch(model: string): void {
    this.#model = model
    this.#quietTicks = 0
    this.#timer = setInterval(() => this.#tick(), (this.#run.settings.limits.slowModelSeconds * 1000) / TICKS)
  }

  unwatch(): void {
    clearInterval(this.#timer)
  }

  /** The model has written something. This runs for each token. */
  heard(): void {
    // The tick under way was not quiet throughout, so it does not count.
    this.#quietTicks = -1
    if (this.waiting) this.#tell(undefined)
  }

  /** A call to `model` has failed, and `next` is asked. The caller writes the event. */
  failed(model: string, next: string): Waiting {
    this.waiting = next === model ? 'retry' : 'fallback'
    return this.waiting
  }

  #tick(): void {
    if (++this.#quietTicks === TICKS && !this.#run.signal.aborted) this.#tell('slow')
  }

  #tell(waiting: Waiting | undefined): void {
    this.waiting = waiting
    this.#run.writer.append({ type: 'metadata', data: { model: this.#model, ...(waiting && { waiting }) } })
  }
}
