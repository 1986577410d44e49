import { CYCLE, texts } from './texts.ts'

export const ANSWER_TOKENS = 500
export const TOKENS_A_SECOND = 50
export const QUESTION_MARK = '#bench-'

let lastId = 0

/**
 * One answer, seen from both ends: what the mock is to write, and the check of what the load reads.
 * A `paceMs` of 0 writes it all at once. One that `holds` stays open and silent after its tokens, until `finish`.
 * The mock first asks for each of `toolCalls` in turn, or for the one `toolCall`.
 * `onToken` is given each token's delay, in milliseconds.
 */
export class Answer {
  id = ++lastId
  sent = 0
  received = 0
  writtenAt = []
  /** When each request for it reached the mock. */
  calledAt = []
  lastRequest
  firstTokenAt
  /** From its `session` event. */
  ids
  firstEventId
  /** Set by the mock while it holds the answer open. */
  release
  #partial = ''

  constructor({
    tokens = ANSWER_TOKENS,
    paceMs = 0,
    holds = false,
    text = 'english',
    toolCall,
    toolCalls,
    onToken,
  } = {}) {
    this.tokens = tokens
    this.paceMs = paceMs
    this.holds = holds
    this.text = text
    this.toolCalls = toolCalls ?? (toolCall ? [toolCall] : [])
    this.onToken = onToken
  }

  get question() {
    return `How does the water get from the weir to the wheel, and what should I check? ${QUESTION_MARK}${this.id}.`
  }

  placeOf(index) {
    return (this.id * 37 + index) % CYCLE
  }

  /** Has the mock end it properly after its next token. */
  finish() {
    this.tokens = Math.min(this.tokens, this.sent + 1)
    this.holds = false
    this.release?.()
  }

  /** Takes the next text, however it was merged or split on the way. */
  accept(more) {
    const now = performance.now()
    const text = this.#partial + more
    let at = 0
    for (;;) {
      const token = texts[this.text][this.placeOf(this.received)]
      if (text.length - at < token.length) break
      if (!text.startsWith(token, at)) throw new Error(`Wrong answer: token ${this.received} is not what was written`)
      at += token.length
      this.firstTokenAt ??= now
      this.onToken?.(now - this.writtenAt[this.received])
      this.received++
    }
    this.#partial = text.slice(at)
  }

  checkComplete() {
    if (this.received === this.tokens && this.#partial === '') return
    throw new Error(`Wrong answer: ${this.received} tokens of ${this.tokens} arrived`)
  }

  /** The same answer, for one more reader to check. */
  forAnotherReader() {
    return Object.assign(new Answer({ tokens: this.tokens, text: this.text }), { id: this.id })
  }
}
