/** A posting is one integer: a passage's number, then this many bits for how often the term occurs in it. */
export const COUNT_BITS = 4
export const MAX_COUNT = (1 << COUNT_BITS) - 1

/** The passages that hold one term, in order. A typed array is half the size of a plain one, and no work to collect. */
export class Postings {
  #items = new Int32Array(2)
  #length = 0

  get items(): Int32Array {
    return this.#items.subarray(0, this.#length)
  }

  /** Counts one more occurrence in a passage, which is the latest so far. */
  count(passage: number): void {
    const last = this.#length > 0 ? (this.#items[this.#length - 1] ?? 0) : -1
    if (last >> COUNT_BITS === passage) {
      if ((last & MAX_COUNT) < MAX_COUNT) this.#items[this.#length - 1] = last + 1
      return
    }
    if (this.#length === this.#items.length) {
      const grown = new Int32Array(Math.ceil(this.#length * 1.5))
      grown.set(this.#items)
      this.#items = grown
    }
    this.#items[this.#length++] = (passage << COUNT_BITS) | 1
  }

  /** Gives each passage its new number, and drops those for which that is negative. */
  renumber(numberOf: (passage: number) => number): void {
    this.#items = this.items
      .map((posting) => (numberOf(posting >> COUNT_BITS) << COUNT_BITS) | (posting & MAX_COUNT))
      .filter((posting) => posting >= 0)
    this.#length = this.#items.length
  }
}
