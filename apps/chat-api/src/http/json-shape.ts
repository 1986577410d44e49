import { refusal } from './problems.ts'

/** Far above a conversation of thousands of turns. Parsing takes time by the value, not by the byte. */
const MOST_VALUES = 300_000
const MOST_DEPTH = 200

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}')

/** Watches JSON arrive, and refuses a body whose parsing would stall every other stream or overflow the stack. */
export class JsonShapeGuard {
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
      else if (byte === COMMA) this.#values++
      else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) this.#depth--
      else if (byte === OPEN_LIST || byte === OPEN_OBJECT) this.#open()
    }
    if (this.#values > MOST_VALUES) throw refusal('body_too_large', `The body may hold at most ${MOST_VALUES} values.`)
  }

  #open(): void {
    this.#values++
    if (++this.#depth > MOST_DEPTH)
      throw refusal('invalid_request', `The body may be nested at most ${MOST_DEPTH} deep.`)
  }
}
