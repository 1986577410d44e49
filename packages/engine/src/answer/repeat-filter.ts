/** A shorter overlap may be chance. */
const SHORTEST_REPEAT = 24
/** How far back a repeated tail is looked for. */
const LONGEST_TAIL = 8192

/**
 * Drops what a model repeats when it is asked to go on: a restart from the beginning, or the tail of what it wrote.
 * It holds text back only for as long as that could still be a repeat.
 */
export class RepeatFilter {
  readonly #written: string
  /** The places in what was written that the held text matches so far. */
  #starts: number[]
  #held = ''
  /** How much of the held text is known to be a repeat. */
  #repeated = 0

  constructor(written: string) {
    this.#written = written
    const first = Math.max(1, written.length - LONGEST_TAIL)
    const tails = Array.from({ length: written.length - SHORTEST_REPEAT - first + 1 }, (_, index) => first + index)
    this.#starts = written === '' ? [] : [0, ...tails]
  }

  push(delta: string): string {
    if (this.#starts.length === 0) return delta
    const offset = this.#held.length
    this.#held += delta
    this.#starts = this.#starts.filter((start) => {
      const matched = offset + commonLength(this.#written, start + offset, delta)
      const reachedEnd = start + matched === this.#written.length
      if (reachedEnd || (start === 0 && matched >= SHORTEST_REPEAT)) this.#repeated = Math.max(this.#repeated, matched)
      return !reachedEnd && matched === this.#held.length
    })
    return this.#starts.length === 0 ? this.end() : ''
  }

  /** What is held back and is no repeat. */
  end(): string {
    const rest = this.#held.slice(this.#repeated)
    this.#held = ''
    return rest
  }
}

/** Whole characters only: two emoji can share their first half. */
function commonLength(text: string, start: number, delta: string): number {
  let length = 0
  while (length < delta.length && text.codePointAt(start + length) === delta.codePointAt(length)) length++
  return length
}
