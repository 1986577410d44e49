import type { RawContentBlockDelta, RawMessageStreamEvent, StopReason } from '@anthropic-ai/sdk/resources/messages'
import type { ModelReply, ModelSink } from '../model.ts'
import type { Target } from '../wire/adapter.ts'
import { CallCollector } from '../wire/call-collector.ts'
import { reportedFailure } from '../wire/failures.ts'
import { type Fields, fieldsOf, textOf } from '../wire/json.ts'
import { countOf, missingCall, ReplyReader, startedAgain } from '../wire/reply-reader.ts'
import type { MessagesState } from './request.ts'

const FINISHES: Partial<Record<StopReason, ModelReply['finish']>> = {
  max_tokens: 'length',
  model_context_window_exceeded: 'length',
  pause_turn: 'length',
  refusal: 'filtered',
}

/** Reads a stream of Anthropic's Messages API. */
export class MessagesReader extends ReplyReader {
  readonly #target: Target
  readonly #blocks: MessagesState['blocks'] = []
  /** Undefined in a block of a kind that is passed over, such as a tool that the provider runs itself. */
  #block: MessagesState['blocks'][number] | undefined
  #collector: CallCollector | undefined
  /** A gateway may start another block before a call's arguments are whole. */
  readonly #callIndexes = new Set<unknown>()
  #usage: Fields = {}
  #finish: ModelReply['finish'] = 'stop'
  #hadText = false

  constructor(sink: ModelSink, target: Target) {
    super(sink)
    this.#target = target
  }

  read(frame: Fields): boolean {
    switch (frame.type as RawMessageStreamEvent['type']) {
      case 'content_block_delta':
        return this.#readDelta(fieldsOf(frame.delta), frame.index)
      case 'content_block_start':
        return this.#startBlock(fieldsOf(frame.content_block), frame.index)
      case 'message_start':
        if (this.#hadText || this.#collector) throw startedAgain()
        this.#readUsage(fieldsOf(fieldsOf(frame.message).usage))
        return false
      case 'message_delta':
        this.#readUsage(fieldsOf(frame.usage))
        return this.#readStop(textOf(fieldsOf(frame.delta).stop_reason) as StopReason)
      case 'message_stop':
        this.state = 'closed'
        return false
      default:
        return false
    }
  }

  /** Gateways add this line, but only the message's own ending says that it is whole. */
  readDone(): void {}

  reply(): ModelReply {
    if (this.#finish !== 'stop') return { finish: this.#finish, calls: [] }
    // Thinking with no signature would be refused.
    const blocks = this.#blocks.filter((block) => block.type !== 'thinking' || block.signature)
    const hasThought = blocks.some(({ type }) => type.endsWith('thinking'))
    const providerState = hasThought ? this.#target.states.wrap({ blocks } satisfies MessagesState) : undefined
    return { finish: 'stop', calls: this.#collector?.calls() ?? [], providerState }
  }

  #startBlock(start: Fields, index: unknown): boolean {
    const { type } = start
    if (type === 'text' || type === 'tool_use') this.#block = type === 'text' ? { type, length: 0 } : { type }
    else if (type === 'thinking') this.#block = { type, thinking: '', signature: textOf(start.signature) }
    else if (type === 'redacted_thinking') this.#block = { type, data: textOf(start.data) }
    else this.#block = undefined
    if (!this.#block) return false
    this.keep(JSON.stringify(this.#block).length)
    this.#blocks.push(this.#block)
    if (type !== 'tool_use') return this.#readDelta({ ...start, type: `${type}_delta` }, index)
    this.#callIndexes.add(index)
    // The input is `{}` here when deltas follow. Some gateways put all of it here.
    const input = Object.keys(fieldsOf(start.input)).length > 0 ? start.input : ''
    return this.#readCall({ id: start.id, index, function: { name: start.name, arguments: input } })
  }

  #readDelta(delta: Fields, index: unknown): boolean {
    const block = this.#block
    const type = delta.type as RawContentBlockDelta['type']
    if (type === 'text_delta') {
      const text = textOf(delta.text)
      if (block?.type === 'text') block.length += text.length
      this.#hadText ||= text !== ''
      if (text) this.sink.text(text)
      return text !== ''
    }
    if (type === 'citations_delta') {
      const citation = fieldsOf(delta.citation)
      this.cite({ ...citation, snippet: citation.cited_text })
    }
    const isInput = block?.type === 'tool_use' || (type === 'input_json_delta' && this.#callIndexes.has(index))
    if (isInput) return this.#readCall({ index, function: { arguments: delta.partial_json } })
    if (block?.type !== 'thinking') return false
    const thought = textOf(delta.thinking)
    const signature = type === 'signature_delta' ? textOf(delta.signature) : ''
    this.keep(thought.length + signature.length)
    block.thinking += thought
    block.signature += signature
    if (thought) this.sink.reasoning(thought)
    return thought !== ''
  }

  #readCall(delta: Fields): boolean {
    this.#collector ??= new CallCollector(this.sink)
    const size = this.#collector.add(delta)
    this.keep(size)
    return size > 0
  }

  /** A later report leaves out what has not changed. `input_tokens` is only what the cache had no part in. */
  #readUsage(report: Fields): void {
    const usage = { ...this.#usage, ...Object.fromEntries(Object.entries(report).filter(([, value]) => value)) }
    this.#usage = usage
    const cachedTokens = countOf(usage.cache_read_input_tokens)
    const cacheWriteTokens = countOf(usage.cache_creation_input_tokens)
    const inputTokens = (countOf(usage.input_tokens) ?? 0) + (cachedTokens ?? 0) + (cacheWriteTokens ?? 0)
    const outputTokens = countOf(usage.output_tokens) ?? 0
    const reasoningTokens = countOf(fieldsOf(usage.output_tokens_details).thinking_tokens)
    if (inputTokens + outputTokens > 0)
      this.sink.usage({ inputTokens, outputTokens, reasoningTokens, cachedTokens, cacheWriteTokens })
  }

  #readStop(reason: StopReason): boolean {
    if (!reason) return false
    if (reason === 'schema_enforcement_failed') throw reportedFailure({ code: reason })
    if (reason === 'tool_use' && !this.#collector && !this.#hadText) throw missingCall()
    this.#finish = FINISHES[reason] ?? 'stop'
    this.state = 'finished'
    return true
  }
}
