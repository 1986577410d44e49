import { refusal } from './problems.ts'

/** Far above a conversation of thousands of turns. Parsing takes time by the value, not by the byte. */
const MOST_VALUES = 300_000
/** About as many as the longest result of a tool can hold. Each becomes an object that keeps its digits. */
const MOST_LONG_NUMBERS = 50_000
const MOST_DEPTH = 200
/** A double holds any number of this many digits. */
const EXACT_DIGITS = 15
const EXPONENT = [...Buffer.from('eE')]

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}')

export function requireFewLongNumbers(count: number): void {
  if (count <= MOST_LONG_NUMBERS) return
  const detail = `The body may hold at most ${MOST_LONG_NUMBERS} numbers that a double would round. Send them as strings.`
  throw refusal('body_too_large', detail)
}

/** Watches JSON arrive, and refuses a body whose parsing would stall every other stream or overflow the stack. */
export class JsonShapeGuard {
  /** Only such a body can hold a number that `JSON.parse` would round. */
  mayHoldLongNumber = false
  #digits = 0
  #values = 0
  #depth = 0
  #inString = false
  #escaped = false

  check(chunk: Uint8Array): void {
    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index]
      if (this.#escaped) this.#escaped = false
      else if (byte === QUOTE) this.#inString = !this.#inString
      else if (this.#inString) this.#escaped = byte === BACKSLASH
      else if (byte === COMMA) this.#next()
      else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) this.#depth--
      else if (byte === OPEN_LIST || byte === OPEN_OBJECT) this.#open()
      else this.#watchNumber(byte as number)
    }
    if (this.#values > MOST_VALUES) throw refusal('body_too_large', `The body may hold at most ${MOST_VALUES} values.`)
  }

  #next(): void {
    this.#values++
    this.#digits = 0
  }

  #watchNumber(byte: number): void {
    const isExponent = this.#digits > 0 && EXPONENT.includes(byte)
    if (byte >= 0x30 && byte <= 0x39) this.#digits++
    if (isExponent || this.#digits > EXACT_DIGITS) this.mayHoldLongNumber = true
  }

  #open(): void {
    this.#values++
    if (++this.#depth > MOST_DEPTH)
      throw refusal('invalid_request', `The body may be nested at most ${MOST_DEPTH} deep.`)
  }
}
