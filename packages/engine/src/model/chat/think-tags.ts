import type { ModelSink } from '../model.ts'

const OPEN = '<think>'
const CLOSE = '</think>'
const MAX_LEADING_SPACE = 16

/** Sends a `<think>` block that opens the text to `reasoning`, wherever the deltas split it. Later tags are text. */
export class ThinkTags {
  readonly #sink: ModelSink
  #place: 'start' | 'thought' | 'gap' | 'text' = 'start'
  #held = ''

  constructor(sink: ModelSink) {
    this.#sink = sink
  }

  push(delta: string): void {
    if (this.#place === 'text') {
      this.#sink.text(delta)
      return
    }
    const text = this.#held + delta
    this.#held = ''
    if (this.#place === 'start') this.#atStart(text)
    else if (this.#place === 'thought') this.#inThought(text)
    else this.#toText(text.replace(/^[\r\n]+/, ''))
  }

  /** Gives up what was held back as the possible start of a tag. */
  end(): void {
    if (this.#place === 'start') this.#toText(this.#held)
    else if (this.#held) this.#sink.reasoning(this.#held)
  }

  #atStart(text: string): void {
    const trimmed = text.trimStart()
    if (text.length - trimmed.length > MAX_LEADING_SPACE) {
      this.#toText(text)
    } else if (trimmed.startsWith(OPEN)) {
      this.#place = 'thought'
      this.#inThought(trimmed.slice(OPEN.length))
    } else if (OPEN.startsWith(trimmed)) {
      this.#held = text
    } else {
      this.#toText(text)
    }
  }

  #inThought(text: string): void {
    const close = text.indexOf(CLOSE)
    const bracket = text.lastIndexOf('<')
    if (close === -1 && bracket !== -1 && CLOSE.startsWith(text.slice(bracket))) this.#held = text.slice(bracket)
    const thought = text.slice(0, close === -1 ? text.length - this.#held.length : close)
    if (thought) this.#sink.reasoning(thought)
    if (close === -1) return
    this.#place = 'gap'
    this.push(text.slice(close + CLOSE.length))
  }

  #toText(text: string): void {
    if (!text) return
    this.#place = 'text'
    this.#sink.text(text)
  }
}
