/** The wait between attempts, which ends early when something has changed. */
export class Alarm {
  readonly #ms: number
  readonly #sleepers = new Set<() => void>()

  constructor(ms: number) {
    this.#ms = ms
  }

  sleep(): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer)
        this.#sleepers.delete(wake)
        resolve()
      }
      const timer = setTimeout(wake, this.#ms)
      this.#sleepers.add(wake)
    })
  }

  wake(): void {
    for (const wake of [...this.#sleepers]) wake()
  }
}
