import type { ModelSink, NamedModel, TokenCounts } from '../model/model.ts'
import type { Source } from '../source.ts'
import { tokensOfBytes } from './tokens.ts'
import type { Note } from './transcript.ts'

/** How much of a tool call's arguments a crash can leave uncounted. */
const BYTES_BETWEEN_NOTES = 2048

/**
 * Measures one model call's output on its way to the log, in case the provider never counts it. The log alone would
 * miss unfinished tool calls, hidden reasoning, and text that was dropped as a repeat.
 */
export class OutputMeter implements ModelSink {
  readonly #output: ModelSink
  readonly #model: NamedModel
  readonly #note: (note: Note) => void
  readonly #maxTokens: number
  readonly #startedAt = performance.now()
  #answerBytes = 0
  #reasoningBytes = 0
  #unnotedBytes = 0
  /** Estimated when the answer proper begins. */
  #hiddenTokens: number | undefined
  #counts: TokenCounts | undefined
  #bytesWhenCounted = 0

  constructor(output: ModelSink, model: NamedModel, maxTokens: number | undefined, note: (note: Note) => void) {
    this.#output = output
    this.#model = model
    this.#note = note
    this.#maxTokens = maxTokens ?? Infinity
  }

  text(delta: string): void {
    this.#countAnswer(Buffer.byteLength(delta))
    this.#output.text(delta)
  }

  reasoning(delta: string): void {
    this.#reasoningBytes += Buffer.byteLength(delta)
    this.#output.reasoning(delta)
  }

  calling(delta: string): void {
    const bytes = Buffer.byteLength(delta)
    this.#countAnswer(bytes)
    this.#unnotedBytes += bytes
    if (this.#unnotedBytes >= BYTES_BETWEEN_NOTES) this.#noteEstimate()
    this.#output.calling(delta)
  }

  source(source: Source): void {
    this.#output.source(source)
  }

  usage(counts: TokenCounts): void {
    this.#counts = counts
    this.#bytesWhenCounted = this.#answerBytes + this.#reasoningBytes
    this.#output.usage(counts)
  }

  /** Notes what the call used. Some providers count as they go, so a count is final only if no output followed it. */
  end(isComplete: boolean): void {
    const counts = this.#counts
    const bytes = this.#answerBytes + this.#reasoningBytes
    if (counts) this.#note({ kind: 'counted', counts })
    if (counts && isComplete) {
      const reported = Math.max(counts.reasoningTokens ?? 0, counts.extraOutputTokens ?? 0)
      this.#model.hiddenReasoning?.learn(reported, tokensOfBytes(this.#reasoningBytes))
    } else if (bytes === 0 || bytes > this.#bytesWhenCounted) {
      this.#noteEstimate()
    }
  }

  #countAnswer(bytes: number): void {
    this.#answerBytes += bytes
    if (this.#hiddenTokens !== undefined) return
    this.#hiddenTokens = this.#estimateHidden(true)
    if (this.#hiddenTokens > 0) this.#noteEstimate()
  }

  #estimateHidden(answered: boolean): number {
    const seconds = (performance.now() - this.#startedAt) / 1000
    const shownTokens = tokensOfBytes(this.#reasoningBytes)
    return this.#model.hiddenReasoning?.estimate({ shownTokens, seconds, answered }) ?? 0
  }

  #noteEstimate(): void {
    this.#unnotedBytes = 0
    const tokens = tokensOfBytes(this.#answerBytes + this.#reasoningBytes)
    const room = Math.max(0, this.#maxTokens - tokens)
    const hiddenTokens = Math.min(this.#hiddenTokens ?? this.#estimateHidden(false), room)
    if (tokens + hiddenTokens > 0) this.#note({ kind: 'received', tokens, hiddenTokens })
  }
}
