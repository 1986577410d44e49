import type { ModelReply, ModelSink } from '../model.ts'
import type { Target } from '../wire/adapter.ts'
import { CallCollector } from '../wire/call-collector.ts'
import { reportedFailure } from '../wire/failures.ts'
import { type Fields, fieldsOf, listOf, textOf } from '../wire/json.ts'
import { missingCall, ReplyReader, startedAgain } from '../wire/reply-reader.ts'
import { outputText, type ResponsesState } from './request.ts'

/** Reads a Responses stream. Text comes from deltas, and everything else, with any text that they lack, from finished items. */
export class ResponsesReader extends ReplyReader {
  readonly #target: Target
  #items: Fields[] = []
  /** The JSON of each finished item, and the text of them all. */
  readonly #finished = new Set<string>()
  #itemText = ''
  #finish: ModelReply['finish'] = 'stop'
  /** How much of the items' text has been passed on, and its last piece. */
  #textLength = 0
  #lastText = ''
  #hadReasoning = false
  /** A new message or a new part of a summary is a new paragraph. These go before their first deltas. */
  #textGap = ''
  #reasoningGap = ''
  #beganCall = false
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
        this.#writeText(delta)
        return true
      case 'response.reasoning_summary_text.delta':
      case 'response.reasoning_text.delta':
      case 'response.reasoning.delta':
        if (!delta) return false
        this.sink.reasoning(this.#reasoningGap + delta)
        this.#hadReasoning = true
        this.#reasoningGap = ''
        return true
      case 'response.reasoning_summary_part.added':
        if (this.#hadReasoning) this.#reasoningGap = '\n\n'
        return false
      case 'response.created':
        if (this.#textLength > 0 || this.#beganCall) throw startedAgain()
        return false
      case 'response.output_item.added':
        this.#beginItem(fieldsOf(frame.item))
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
    const calls = collector.calls()
    if (this.#beganCall && calls.length === 0) throw missingCall()
    // Nothing is stored at the provider, so it could not look up reasoning that came without its content.
    const replayable = items.every(
      (item) => item.type !== 'reasoning' || item.encrypted_content || listOf(item.content)[0],
    )
    const needsState = replayable && items.some((item) => item.type === 'reasoning' || item.phase)
    const providerState = needsState ? this.#target.states.wrap({ items } satisfies ResponsesState) : undefined
    return { finish: 'stop', calls, providerState }
  }

  #writeText(text: string): void {
    this.sink.text(this.#textGap + text)
    this.#textGap = ''
    this.#textLength += text.length
    this.#lastText = text
  }

  /** Only a message with a phase is known to stand alone. A gateway may start a new one in the middle of a sentence. */
  #beginItem({ type, phase }: Fields): void {
    if (phase && this.#textLength > 0) this.#textGap = '\n\n'
    if (type !== 'function_call') return
    this.#beganCall = true
    this.sink.calling('')
  }

  /** An item of reasoning does not count as a token: more silent thought may follow it. */
  #readItem(item: Fields): boolean {
    const json = JSON.stringify(item)
    // A gateway may finish an item twice, and a call must not run twice for that.
    if ((item.id || item.call_id) && this.#finished.has(json)) return false
    this.#finished.add(json)
    this.keep(json.length - this.#argumentSize)
    if (item.type === 'function_call' && this.#argumentSize === 0) this.sink.calling(textOf(item.arguments))
    this.#argumentSize = 0
    this.#items.push(item)
    if (item.type !== 'message') return item.type === 'function_call'
    this.#itemText += outputText(item)
    this.#catchUp()
    this.#readParts(item)
    return true
  }

  /** Passes on what the items hold beyond their deltas, provided that the two agree on where the deltas ended. */
  #catchUp(): void {
    const text = this.#itemText
    const isLonger = text.length > this.#textLength
    if (isLonger && text.endsWith(this.#lastText, this.#textLength)) this.#writeText(text.slice(this.#textLength))
  }

  #readParts(item: Fields): void {
    for (const part of listOf(item.content).map(fieldsOf)) {
      if (part.type === 'refusal') this.#finish = 'filtered'
      for (const annotation of listOf(part.annotations)) this.cite(fieldsOf(annotation))
    }
  }

  /** For a stream that did not finish each item. They are not merged, since a gateway may change their ids. */
  #replaceItems(output: Fields[]): void {
    this.keep(JSON.stringify(output).length - JSON.stringify(this.#items).length - this.#argumentSize)
    this.#items = output
    this.#itemText = output.map(outputText).join('')
    this.#catchUp()
    for (const item of output) this.#readParts(item)
  }

  #readEnding(type: string, response: Fields): void {
    this.count(fieldsOf(response.usage))
    if (type === 'response.failed' || response.status === 'failed') throw reportedFailure({ error: response.error })
    const output = listOf(response.output).map(fieldsOf)
    if (output.length > this.#items.length) this.#replaceItems(output)
    if (type === 'response.incomplete' || response.status === 'incomplete') {
      this.#finish = fieldsOf(response.incomplete_details).reason === 'content_filter' ? 'filtered' : 'length'
    }
    this.state = 'closed'
  }
}
