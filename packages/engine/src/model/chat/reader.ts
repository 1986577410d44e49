import type { ModelReply, ModelSink } from '../model.ts'
import { ModelError } from '../model-error.ts'
import type { Target } from '../wire/adapter.ts'
import { CallCollector } from '../wire/call-collector.ts'
import { reportedFailure } from '../wire/failures.ts'
import { type Fields, fieldsOf, isFields, listOf, NO_FIELDS, textOf } from '../wire/json.ts'
import { missingCall, ReplyReader } from '../wire/reply-reader.ts'
import { PlainChunks } from './plain-chunk.ts'
import type { ChatState } from './request.ts'
import { ThinkTags } from './think-tags.ts'

const LENGTH = /length|max_?(output_|completion_)?tokens|token_limit|context_window/i
const FILTERED = /content_filter|safety|refusal|recitation|prohibited|blocklist|sensitive|guardrail/i
const BROKEN_OFF = /^(abort(ed)?|cancell?ed|interrupted|time_?out)$/i
/** What some gateways write in each chunk, in place of `null`. */
const NO_REASON = /^(null|none)$/i
const FAILED = /error|malformed|insufficient_system_resource/i

/** Reads a Chat Completions stream from any provider. */
export class ChatReader extends ReplyReader {
  readonly #target: Target
  readonly #thinkTags: ThinkTags | undefined
  readonly #plainChunks = new PlainChunks()
  #collector: CallCollector | undefined
  #details: Record<string, unknown>[] | undefined
  #finish: ModelReply['finish'] = 'stop'
  #hadReasoning: true | undefined
  #hadPlainReasoning: true | undefined
  #inFlaggedThought = false
  #hadText = false
  #announcedCall = false
  /** A gateway that cannot stream sends the whole message, and no deltas. Others send both. */
  #wholeMessage: unknown

  constructor(sink: ModelSink, target: Target) {
    super(sink)
    this.#target = target
    this.#thinkTags = target.thinkTags === 'none' ? undefined : new ThinkTags(sink, target.thinkTags)
  }

  override readPlain(data: string): boolean {
    const text = this.#plainChunks.textOf(data)
    if (text) this.#readText(text, NO_FIELDS)
    return Boolean(text)
  }

  read(frame: Fields): boolean {
    const choice = fieldsOf(listOf(frame.choices)[0])
    const groq = fieldsOf(frame.x_groq)
    if (frame.citations || frame.search_results) this.#readSearchResults(frame)
    const hadOutput = this.#readDelta(fieldsOf(choice.delta))
    if (choice.message) this.#wholeMessage = choice.message
    const usage = frame.usage ?? groq.usage ?? choice.usage
    if (usage) this.count(fieldsOf(usage))
    if (choice.error || groq.error) throw reportedFailure({ error: choice.error || groq.error })
    return (choice.finish_reason ? this.#readFinish(textOf(choice.finish_reason)) : false) || hadOutput
  }

  readDone(): void {
    this.state = 'closed'
  }

  reply(): ModelReply {
    if (this.#wholeMessage && !this.#hadText && !this.#collector) this.#readWhole(fieldsOf(this.#wholeMessage))
    this.#thinkTags?.end(this.#finish === 'stop' && !this.#collector)
    const { dialect, states } = this.#target
    const calls = (this.#finish === 'stop' && this.#collector?.calls()) || []
    // With text it may be a whole answer: some gateways make structured output with a tool, and keep its finish reason.
    if (this.#announcedCall && this.#finish === 'stop' && calls.length === 0 && !this.#hadText) throw missingCall()
    const providerState: ChatState = {
      hadReasoning: this.#hadReasoning,
      // Only a tool loop needs it, and the details hold the same text.
      hadPlainReasoning: calls.length > 0 && !this.#details ? this.#hadPlainReasoning : undefined,
      // A block that was cut short has no signature, and would be refused.
      reasoningDetails: this.#finish === 'stop' ? this.#details : undefined,
      callExtras: this.#collector?.extras(),
    }
    // Even an empty state marks an id of unusual form as this model's own, to be sent back unchanged.
    const needsState = Object.values(providerState).some(Boolean) || calls.some(({ id }) => !dialect.callId.test(id))
    return { finish: this.#finish, calls, providerState: needsState ? states.wrap(providerState) : undefined }
  }

  #readWhole(message: Fields): void {
    const { content, refusal, tool_calls } = message
    const hadThought = this.#hadReasoning || this.#hadPlainReasoning || this.#details
    this.#readDelta(hadThought ? { content, refusal, tool_calls } : message)
  }

  #readDelta(delta: Fields): boolean {
    const { content, refusal } = delta
    let hadOutput = this.#readReasoning(delta)
    if (typeof content === 'string') {
      if (content) this.#readText(content, delta)
      hadOutput ||= content !== ''
    } else if (content) {
      hadOutput = this.#readParts(content, delta) || hadOutput
    }
    if (refusal && typeof refusal === 'string') {
      this.#finish = 'filtered'
      this.#hadText = true
      this.sink.text(refusal)
      hadOutput = true
    }
    if (delta.tool_calls) hadOutput = this.#readCalls(delta.tool_calls) || hadOutput
    if (delta.annotations)
      for (const note of listOf(delta.annotations)) this.cite(fieldsOf(fieldsOf(note).url_citation))
    return hadOutput
  }

  /** Gemini flags its thoughts, and also wraps them in a tag that closes in the first delta of the answer. */
  #readText(content: string, delta: Fields): void {
    const isThought = fieldsOf(fieldsOf(delta.extra_content).google).thought === true
    const text = isThought || this.#inFlaggedThought ? content.replace(/^<\/?thought>|<\/thought>$/g, '') : content
    this.#inFlaggedThought = isThought
    if (!text) return
    this.#hadText ||= !isThought
    if (isThought) this.sink.reasoning(text)
    else if (this.#thinkTags) this.#thinkTags.push(text)
    else this.sink.text(text)
  }

  /** Mistral's content can be a list of text and thinking parts. */
  #readParts(parts: unknown, delta: Fields): boolean {
    let hadOutput = false
    for (const part of listOf(parts)) {
      const { text, thinking } = fieldsOf(part)
      const thought = textOf(thinking) + joinTexts(thinking)
      if (thought) this.sink.reasoning(thought)
      if (textOf(text)) this.#readText(textOf(text), delta)
      hadOutput ||= Boolean(thought || text)
    }
    return hadOutput
  }

  /** The same text can come in several fields of one delta. */
  #readReasoning({ reasoning_content: content, reasoning, reasoning_details: details }: Fields): boolean {
    if (typeof content === 'string') this.#hadReasoning = true
    if (textOf(reasoning)) this.#hadPlainReasoning = true
    const thought = textOf(content) || textOf(reasoning) || (details ? joinTexts(details) : '')
    if (thought) {
      this.#thinkTags?.expectOpeningTag()
      this.sink.reasoning(thought)
    }
    if (details) for (const detail of listOf(details)) if (isFields(detail)) this.#keepDetail(detail)
    return thought !== '' || listOf(details).length > 0
  }

  /** A signature covers its whole block, so the block's deltas are joined again. */
  #keepDetail(detail: Fields): void {
    this.#details ??= []
    const last = this.#details.at(-1)
    const field = detail.type === 'reasoning.summary' ? 'summary' : 'text'
    const continues = last && last.type === detail.type && last.index === detail.index && !last.signature
    if (!continues || detail.data) {
      this.keep(JSON.stringify(detail).length)
      this.#details.push({ ...detail })
      return
    }
    this.keep(textOf(detail[field]).length + textOf(detail.signature).length)
    last[field] = textOf(last[field]) + textOf(detail[field])
    if (detail.signature) last.signature = detail.signature
  }

  #readCalls(deltas: unknown): boolean {
    this.#collector ??= new CallCollector(this.sink)
    let size = 0
    for (const delta of listOf(deltas)) size += this.#collector.add(fieldsOf(delta))
    this.keep(size)
    return size > 0
  }

  /** Gateways pass on Perplexity's sources. Its `[n]` marks count through `citations`, and the titles are in `search_results`. */
  #readSearchResults(frame: Fields): void {
    const results = new Map(listOf(frame.search_results).map((result) => [fieldsOf(result).url, fieldsOf(result)]))
    for (const url of [...listOf(frame.citations), ...results.keys()]) {
      this.cite(results.get(url) ?? { url }, { isNumberedByProvider: true })
    }
  }

  /** Says whether this is the first finish reason. */
  #readFinish(reason: string): boolean {
    if (NO_REASON.test(reason)) return false
    if (FAILED.test(reason)) throw reportedFailure({ code: reason })
    if (BROKEN_OFF.test(reason))
      throw new ModelError('provider_truncated', { accepted: true, hint: `finish reason ${reason}` })
    if (reason === 'tool_calls') this.#announcedCall = true
    if (FILTERED.test(reason)) this.#finish = 'filtered'
    else if (LENGTH.test(reason) && this.#finish === 'stop') this.#finish = 'length'
    const isFirst = this.state === 'open'
    this.state = 'finished'
    return isFirst
  }
}

function joinTexts(parts: unknown): string {
  let joined = ''
  for (const part of listOf(parts)) joined += textOf(fieldsOf(part).text) || textOf(fieldsOf(part).summary)
  return joined
}
