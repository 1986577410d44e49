import type { ModelReply, ModelSink } from '../model.ts'
import type { Target } from '../wire/adapter.ts'
import { CallCollector } from '../wire/call-collector.ts'
import { reportedFailure } from '../wire/failures.ts'
import { type Fields, fieldsOf, listOf, textOf } from '../wire/json.ts'
import { ReplyReader } from '../wire/reply-reader.ts'
import { outputText, type ResponsesState } from './request.ts'

/** Reads a Responses stream. Text comes from deltas, and everything else from finished output items. */
export class ResponsesReader extends ReplyReader {
  readonly #target: Target
  readonly #items: Fields[] = []
  #finish: ModelReply['finish'] = 'stop'
  #streamedText = false
  #argumentSize = 0

  constructor(sink: ModelSink, target: Target) {
    super(sink)
    this.#target = target
  }

  read(frame: Fields): boolean {
    const delta = textOf(frame.delta)
    switch (frame.type) {
      case 'response.output_text.delta':
      case 'response.refusal.delta':
        if (!delta) return false
        if (frame.type === 'response.refusal.delta') this.#finish = 'filtered'
        this.#streamedText = true
        this.sink.text(delta)
        return true
      case 'response.reasoning_summary_text.delta':
      case 'response.reasoning_text.delta':
      case 'response.reasoning.delta':
        if (delta) this.sink.reasoning(delta)
        return delta !== ''
      case 'response.output_item.added':
        if (fieldsOf(frame.item).type === 'function_call') this.sink.calling('')
        return false
      case 'response.function_call_arguments.delta':
        this.#argumentSize += delta.length
        this.keep(delta.length)
        this.sink.calling(delta)
        return delta !== ''
      case 'response.output_text.annotation.added':
        this.cite(fieldsOf(frame.annotation))
        return false
      case 'response.output_item.done':
        return this.#readItem(fieldsOf(frame.item))
      case 'response.completed':
      case 'response.incomplete':
      case 'response.failed':
        this.#readEnding(frame.type, fieldsOf(frame.response))
        return true
      default:
        return false
    }
  }

  /** Gateways add this line, but only the response's own ending says that it is whole. */
  readDone(): void {}

  reply(): ModelReply {
    if (this.#finish !== 'stop') return { finish: this.#finish, calls: [] }
    const items = this.#items
    const collector = new CallCollector()
    items.forEach((item, index) => {
      if (item.type === 'function_call') collector.add({ id: item.call_id, index, function: item })
    })
    // Nothing is stored at the provider, so it could not look up reasoning that came without its content.
    const replayable = items.every(
      (item) => item.type !== 'reasoning' || item.encrypted_content || listOf(item.content)[0],
    )
    const needsState = replayable && items.some((item) => item.type === 'reasoning' || item.phase)
    const providerState = needsState ? this.#target.states.wrap({ items } satisfies ResponsesState) : undefined
    return { finish: 'stop', calls: collector.calls(), providerState }
  }

  /** An item of reasoning does not count as a token: more silent thought may follow it. */
  #readItem(item: Fields): boolean {
    this.keep(JSON.stringify(item).length - this.#argumentSize)
    if (item.type === 'function_call' && this.#argumentSize === 0) this.sink.calling(textOf(item.arguments))
    this.#argumentSize = 0
    this.#items.push(item)
    if (item.type !== 'message') return item.type === 'function_call'
    const text = this.#streamedText ? '' : outputText(item)
    if (text) this.sink.text(text)
    for (const part of listOf(item.content).map(fieldsOf)) {
      if (part.type === 'refusal') this.#finish = 'filtered'
      for (const annotation of listOf(part.annotations)) this.cite(fieldsOf(annotation))
    }
    return true
  }

  #readEnding(type: string, response: Fields): void {
    this.count(fieldsOf(response.usage))
    if (type === 'response.failed' || response.status === 'failed') throw reportedFailure({ error: response.error })
    if (this.#items.length === 0) for (const item of listOf(response.output)) this.#readItem(fieldsOf(item))
    if (type === 'response.incomplete' || response.status === 'incomplete') {
      this.#finish = fieldsOf(response.incomplete_details).reason === 'content_filter' ? 'filtered' : 'length'
    }
    this.state = 'closed'
  }
}
