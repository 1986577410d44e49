import { TextCleaner } from '@millrace/protocol'
import type { ModelReply, ModelSink, TokenCounts } from '../model/model.ts'
import type { Source } from '../source.ts'
import { invalidOutput } from '../structured/ending.ts'
import type { Continuation } from './continuation.ts'
import type { Run } from './run.ts'
import type { WaitNotice } from './wait-notice.ts'

/** Takes one model call's output into the log: cleaned, and without what an earlier attempt already wrote. */
export class Output implements ModelSink {
  counts: TokenCounts | undefined
  /** The model has written something, even if it was all a repeat. */
  started = false
  readonly #run: Run
  readonly #notice: WaitNotice
  readonly #onStart: () => void
  readonly #text = new TextCleaner()
  readonly #reasoning = new TextCleaner()
  readonly #continuation: Continuation | undefined
  /** How much has come from the model, kept or not. */
  #received = 0
  #isCalling = false

  constructor(run: Run, continuation: Continuation | undefined, notice: WaitNotice, onStart: () => void) {
    this.#run = run
    this.#notice = notice
    this.#onStart = onStart
    this.#continuation = continuation
  }

  text(delta: string): void {
    this.#watch(delta)
    this.#writeText(this.#text.push(delta))
  }

  reasoning(delta: string): void {
    this.#watch(delta)
    this.#writeReasoning(this.#reasoning.push(delta))
  }

  calling(): void {
    this.#notice.heard()
    const isJoined = this.#continuation?.text.isJoined ?? true
    if (this.#isCalling || !this.started || !isJoined) return
    this.#isCalling = true
    this.#run.note({ kind: 'calling' })
  }

  source(source: Source): void {
    this.#run.citations.cite(source)
  }

  usage(counts: TokenCounts): void {
    this.counts = counts
  }

  /** For a complete reply. After a break, what is held back is left for the next attempt to write. */
  finish(reply: ModelReply): void {
    this.#writeReasoning(this.#reasoning.end())
    this.#writeText(this.#text.end())
    const held = this.#continuation?.text.end(reply)
    if (held) this.#run.writer.append({ type: 'text', data: held })
  }

  #watch(delta: string): void {
    const run = this.#run
    const size = Math.max(run.writer.end, this.#received)
    if (size > run.settings.limits.answerCharacters) {
      run.halt(
        run.spec.modelOptions?.responseFormat ? invalidOutput('length') : { type: 'done', data: { reason: 'length' } },
      )
    }
    this.#received += delta.length
    if (delta === '') return
    this.#notice.heard()
    if (this.started) return
    this.started = true
    this.#onStart()
  }

  #writeText(delta: string): void {
    const text = this.#continuation?.text.push(delta) ?? delta
    if (text !== '') this.#run.writer.append({ type: 'text', data: text })
  }

  #writeReasoning(delta: string): void {
    const text = this.#continuation?.reasoning.push(delta) ?? delta
    if (text !== '') this.#run.writer.append({ type: 'reasoning', data: { text } })
  }
}
