/** A deadline that can be put off for each token at the cost of reading the clock: its timer moves only when it fires. */
export class Deadline {
  readonly #onPassed: () => void
  #due: number
  #timerDue = 0
  #timer: NodeJS.Timeout | undefined

  constructor(delayMs: number, onPassed: () => void) {
    this.#onPassed = onPassed
    this.#due = performance.now() + delayMs
    this.#arm(delayMs)
  }

  /** Sets the deadline to `delayMs` from now. */
  extend(delayMs: number): void {
    this.#due = performance.now() + delayMs
    if (this.#due < this.#timerDue) this.#arm(delayMs)
  }

  cancel(): void {
    clearTimeout(this.#timer)
    this.#timerDue = 0
  }

  #arm(delayMs: number): void {
    clearTimeout(this.#timer)
    this.#timerDue = this.#due
    this.#timer = setTimeout(Deadline.#check, Math.ceil(delayMs), this)
  }

  static #check(deadline: Deadline): void {
    const left = deadline.#due - performance.now()
    if (left > 0) deadline.#arm(left)
    else deadline.#onPassed()
  }
}
