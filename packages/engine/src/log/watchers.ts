const WOKEN_AT_ONCE = 32
const PAUSE_MS = 4

/**
 * Those who wait on one log. A crowd is woken in turns, so that one answer costs a bounded number of writes a second
 * however many read it. A reader whose turn comes late gets the same text in fewer events.
 */
export class Watchers {
  readonly #all = new Set<() => void>()
  /** Those who have yet to hear, longest waiting first. Set while a crowd is taking turns. */
  #due: Set<() => void> | undefined

  /** Until the returned function is called. */
  add(watcher: () => void): () => void {
    this.#all.add(watcher)
    return () => {
      this.#all.delete(watcher)
      this.#due?.delete(watcher)
    }
  }

  wake(): void {
    if (this.#due) for (const watcher of this.#all) this.#due.add(watcher)
    else if (this.#all.size > WOKEN_AT_ONCE) this.#wakeSome(new Set(this.#all))
    else for (const watcher of this.#all) watcher()
  }

  #wakeSome(due: Set<() => void>): void {
    this.#due = due.size > 0 ? due : undefined
    if (!this.#due) return
    setTimeout(() => this.#wakeSome(due), PAUSE_MS)
    for (const watcher of [...due].slice(0, WOKEN_AT_ONCE)) if (due.delete(watcher)) watcher()
  }
}
