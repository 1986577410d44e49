import { cut, parseExactJson } from '@millrace/protocol'
import type { Source } from '../../source.ts'
import type { ModelReply, ModelSink } from '../model.ts'
import { ModelError } from '../model-error.ts'
import { type Fields, fieldsOf, parseJson, textOf } from './json.ts'

/** Most servers send a call's arguments as text, whose digits no parser touches. */
const ARGUMENTS_AS_OBJECT = /"arguments":\s*\{/

/** Turns the frames of one stream into sink calls and a reply. It does no I/O, and throws a `ModelError` to fail. */
export abstract class ReplyReader {
  /** `finished`: the reply is whole, though usage may follow. `closed`: nothing can follow. */
  state: 'open' | 'finished' | 'closed' = 'open'
  protected readonly sink: ModelSink
  #cited: Set<string> | undefined
  #keptSize = 0

  constructor(sink: ModelSink) {
    this.sink = sink
  }

  /** Takes a frame that holds only text, where that can be seen without parsing it. Says whether it did. */
  readPlain(_data: string): boolean {
    return false
  }

  /** Undefined for data that is not JSON. */
  parse(data: string): unknown {
    return parseJson(data, ARGUMENTS_AS_OBJECT.test(data) ? parseExactJson : JSON.parse)
  }

  /** Says whether the frame held output of the model's. Nothing else puts a deadline off. */
  abstract read(frame: Fields): boolean

  /** Takes the `[DONE]` line. */
  abstract readDone(): void

  abstract reply(): ModelReply

  /** Counts what is held until the reply ends. */
  protected keep(size: number): void {
    this.#keptSize += size
    if (this.#keptSize > limits.keptSize) throw pastLimit('keptSize')
  }

  /** Passes each web address on once. */
  protected cite(source: Fields, numbering?: Pick<Source, 'isNumberedByProvider'>): void {
    const url = textOf(source.url)
    this.#cited ??= new Set()
    if (this.#cited.has(url) || this.#cited.size >= limits.sources || !/^https?:\/\/.{1,4000}$/i.test(url)) return
    this.#cited.add(url)
    const snippet = cut(textOf(source.snippet ?? source.content), 500)
    this.sink.source({ title: cut(textOf(source.title) || url, 300), url, ...(snippet && { snippet }), ...numbering })
  }

  /** Takes usage under either API's names. */
  protected count(usage: Fields): void {
    const inputTokens = countOf(usage.prompt_tokens ?? usage.input_tokens) ?? 0
    const outputTokens = countOf(usage.completion_tokens ?? usage.output_tokens) ?? 0
    if (inputTokens + outputTokens === 0) return
    const inputDetails = fieldsOf(usage.prompt_tokens_details ?? usage.input_tokens_details)
    const outputDetails = fieldsOf(usage.completion_tokens_details ?? usage.output_tokens_details)
    const reasoningTokens = countOf(outputDetails.reasoning_tokens)
    const unlisted = countOf(Number(usage.total_tokens) - inputTokens - outputTokens)
    this.sink.usage({
      inputTokens,
      outputTokens,
      reasoningTokens,
      cachedTokens: countOf(inputDetails.cached_tokens ?? usage.prompt_cache_hit_tokens),
      cacheWriteTokens: countOf(inputDetails.cache_write_tokens ?? usage.cache_creation_input_tokens),
      extraOutputTokens: unlisted ?? ((reasoningTokens ?? 0) > outputTokens ? reasoningTokens : undefined),
    })
  }
}

/** Undefined for zero, and for anything that is no count. */
export function countOf(value: unknown): number | undefined {
  return typeof value === 'number' && Number.isInteger(value) && value > 0 && value < 2 ** 31 ? value : undefined
}

const MIB = 1024 * 1024

/** What one reply may make this process hold. Sizes are in characters. */
export const limits = {
  frameSize: 8 * MIB,
  errorBodySize: 64 * 1024,
  toolCalls: 128,
  /** Tool calls and provider state together. */
  keptSize: 4 * MIB,
  sources: 200,
}

/** The provider says that the model made a call, and has sent none. */
export function missingCall(): ModelError {
  return new ModelError('provider_error', { accepted: true, hint: 'a call is missing' })
}

/** A gateway that falls back to another model may start its answer afresh in the same stream. */
export function startedAgain(): ModelError {
  return new ModelError('provider_truncated', { accepted: true, hint: 'started again' })
}

export function pastLimit(limit: keyof typeof limits): ModelError {
  return new ModelError('provider_bad_response', { accepted: true, hint: `past the limit ${limit}` })
}
