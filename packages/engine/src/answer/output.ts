import { TextCleaner } from '@millrace/protocol'
import type { ModelSink, TokenCounts } from '../model/model.ts'
import type { Source } from '../source.ts'
import { RepeatFilter } from './repeat-filter.ts'
import type { Run } from './run.ts'
import type { Step } from './transcript.ts'

/** Takes one model call's output into the log: cleaned, and without what an earlier attempt already wrote. */
export class Output implements ModelSink {
  counts: TokenCounts | undefined
  /** The model has written something, even if it was all a repeat. */
  started = false
  readonly #run: Run
  readonly #onStart: () => void
  readonly #text = new TextCleaner()
  readonly #reasoning = new TextCleaner()
  readonly #newText: RepeatFilter
  readonly #newReasoning: RepeatFilter

  constructor(run: Run, continued: Step | undefined, onStart: () => void) {
    this.#run = run
    this.#onStart = onStart
    this.#newText = new RepeatFilter(continued?.text ?? '')
    this.#newReasoning = new RepeatFilter(continued?.reasoning ?? '')
  }

  text(delta: string): void {
    this.#watch(delta)
    this.#writeText(this.#newText.push(this.#text.push(delta)))
  }

  reasoning(delta: string): void {
    this.#watch(delta)
    this.#writeReasoning(this.#newReasoning.push(this.#reasoning.push(delta)))
  }

  source(source: Source): void {
    this.#run.cite(source)
  }

  usage(counts: TokenCounts): void {
    this.counts = counts
  }

  /** For a complete reply. After a break, what is held back is left for the next attempt to write. */
  finish(): void {
    this.#writeReasoning(this.#newReasoning.push(this.#reasoning.end()) + this.#newReasoning.end())
    this.#writeText(this.#newText.push(this.#text.end()) + this.#newText.end())
  }

  #watch(delta: string): void {
    const run = this.#run
    if (run.writer.end > run.services.limits.answerCharacters) run.halt({ type: 'done', data: { reason: 'length' } })
    if (this.started || delta === '') return
    this.started = true
    this.#onStart()
  }

  #writeText(text: string): void {
    if (text !== '') this.#run.writer.append({ type: 'text', data: text })
  }

  #writeReasoning(text: string): void {
    if (text !== '') this.#run.writer.append({ type: 'reasoning', data: { text } })
  }
}
