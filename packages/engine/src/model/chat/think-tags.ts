import { z } from 'zod'
import type { ModelSink } from '../model.ts'

const OPEN = '<think>'
const CLOSE = '</think>'
const MAX_LEADING_SPACE = 16

/** `leading`: reasoning may open the text. `unopened`: it always does, since the prompt's template ends with the tag. */
export const thinkTagsSchema = z.enum(['leading', 'unopened', 'none'])
export type ThinkTagMode = z.output<typeof thinkTagsSchema>

const UNOPENED_MODELS = /deepseek-r1|\bqwq\b|qwen3.*-thinking/i

/** The mode for a model on a server that may send think tags. */
export function thinkTagsOf(model: string): ThinkTagMode {
  return UNOPENED_MODELS.test(model) ? 'unopened' : 'leading'
}

/** Sends a `<think>` block that opens the text to `reasoning`, wherever the deltas split it. Later tags are text. */
export class ThinkTags {
  readonly #sink: ModelSink
  #place: 'start' | 'thought' | 'gap' | 'text' = 'start'
  #held = ''
  #unopened: boolean
  /** All of a thought that no tag opened. If none closes it either, it was the answer. */
  #presumedThought: string | undefined

  constructor(sink: ModelSink, mode: ThinkTagMode) {
    this.#sink = sink
    this.#unopened = mode === 'unopened'
  }

  /** The server sends reasoning in a field of its own, so the text holds none without a tag. */
  expectOpeningTag(): void {
    this.#unopened = false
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
  end(isWhole: boolean): void {
    if (this.#place === 'start') this.#toText(this.#held)
    else if (isWhole && this.#presumedThought !== undefined) this.#toText(this.#presumedThought + this.#held)
    else if (this.#held) this.#sink.reasoning(this.#held)
  }

  #atStart(text: string): void {
    const trimmed = text.trimStart()
    if (text.length - trimmed.length > MAX_LEADING_SPACE) {
      this.#withoutTag(text)
    } else if (trimmed.startsWith(OPEN)) {
      this.#place = 'thought'
      this.#inThought(trimmed.slice(OPEN.length))
    } else if (OPEN.startsWith(trimmed)) {
      this.#held = text
    } else {
      this.#withoutTag(text)
    }
  }

  #withoutTag(text: string): void {
    if (this.#unopened) {
      this.#place = 'thought'
      this.#presumedThought = ''
      this.#inThought(text)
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
    if (this.#presumedThought !== undefined) this.#presumedThought += thought
    if (close === -1) return
    this.#presumedThought = undefined
    this.#place = 'gap'
    this.push(text.slice(close + CLOSE.length))
  }

  #toText(text: string): void {
    if (!text) return
    this.#place = 'text'
    this.#sink.text(text)
  }
}
