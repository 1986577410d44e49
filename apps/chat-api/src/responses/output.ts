import type { Citation } from '@millrace/protocol'
import { itemId } from './ids.ts'

type ItemStatus = 'in_progress' | 'completed' | 'incomplete'
type Part = { type: string; text: string; annotations?: object[]; logprobs?: [] }

export type OutputItem = { id: string; status: ItemStatus } & (
  | { type: 'message'; role: 'assistant'; content: Part[] }
  | { type: 'reasoning'; summary: Part[] }
  | { type: 'function_call'; call_id: string; name: string; arguments: string }
)

/** Takes a stream event. It must be done with `fields` when it returns, since items go on changing. */
export type Emit = (type: string, fields: object) => void

/** Reasoning goes out as a summary: the specification and OpenAI's SDKs name the events of raw reasoning differently. */
const kinds = {
  message: { partEvent: 'content_part', textEvent: 'output_text', index: { content_index: 0 }, more: { logprobs: [] } },
  reasoning: {
    partEvent: 'reasoning_summary_part',
    textEvent: 'reasoning_summary_text',
    index: { summary_index: 0 },
    more: {},
  },
}

type Kind = keyof typeof kinds

interface OpenItem {
  item: OutputItem
  part: Part
  /** The fields by which an event names this part. */
  place: object
}

/** The items of a response. Each change to them is told to `emit`, as the events that make the same change in a client. */
export class Output {
  readonly items: OutputItem[] = []
  readonly #answerId: string
  readonly #emit: Emit
  readonly #links = new Map<string, Citation>()
  readonly #open: Record<Kind, OpenItem | undefined> = { message: undefined, reasoning: undefined }

  constructor(answerId: string, emit: Emit) {
    this.#answerId = answerId
    this.#emit = emit
  }

  /** Later reasoning leaves the message open, since some clients take only the last message for the answer. */
  write(type: Kind, delta: string): void {
    if (type === 'message') this.#close('reasoning', 'completed')
    this.#open[type] ??= this.#start(type)
    const { part, place } = this.#open[type]
    part.text += delta
    this.#emit(`response.${kinds[type].textEvent}.delta`, { ...place, delta, ...kinds[type].more })
  }

  cite(citation: Citation): void {
    if (citation.url) this.#links.set(`[${citation.index}]`, citation)
  }

  call(call: { call_id: string; name: string; arguments: string }): void {
    const id = itemId('function_call', this.#answerId, this.items.length)
    const item: OutputItem = { id, type: 'function_call', status: 'in_progress', ...call, arguments: '' }
    const place = this.#add(item)
    item.arguments = call.arguments
    this.#emit('response.function_call_arguments.delta', { ...place, delta: call.arguments })
    this.#emit('response.function_call_arguments.done', { ...place, name: call.name, arguments: call.arguments })
    this.#finish(item, 'completed')
  }

  /** Ends the text and the reasoning that are being written. */
  close(status: ItemStatus): void {
    this.#close('reasoning', status)
    this.#close('message', status)
  }

  #close(type: Kind, status: ItemStatus): void {
    const open = this.#open[type]
    if (!open) return
    const { item, part, place } = open
    const { partEvent, textEvent, more } = kinds[type]
    this.#open[type] = undefined
    this.#annotate(part, place)
    this.#emit(`response.${textEvent}.done`, { ...place, text: part.text, ...more })
    this.#emit(`response.${partEvent}.done`, { ...place, part })
    this.#finish(item, status)
  }

  #start(type: Kind): OpenItem {
    const head = { id: itemId(type, this.#answerId, this.items.length), status: 'in_progress' as const }
    const parts: Part[] = []
    const [item, part]: [OutputItem, Part] =
      type === 'message'
        ? [
            { ...head, type, role: 'assistant', content: parts },
            { type: 'output_text', text: '', annotations: [], logprobs: [] },
          ]
        : [
            { ...head, type, summary: parts },
            { type: 'summary_text', text: '' },
          ]
    const place = { ...this.#add(item), ...kinds[type].index }
    parts.push(part)
    this.#emit(`response.${kinds[type].partEvent}.added`, { ...place, part })
    return { item, part, place }
  }

  #add(item: OutputItem): object {
    const index = this.items.push(item) - 1
    this.#emit('response.output_item.added', { output_index: index, item })
    return { item_id: item.id, output_index: index }
  }

  #finish(item: OutputItem, status: ItemStatus): void {
    item.status = status
    this.#emit('response.output_item.done', { output_index: this.items.lastIndexOf(item), item })
  }

  /** Marks each `[1]` in a message whose source has an address. */
  #annotate({ text, annotations }: Part, place: object): void {
    if (!annotations || this.#links.size === 0) return
    for (const { 0: mark, index } of text.matchAll(/\[\d+\]/g)) {
      const { url, title } = this.#links.get(mark) ?? {}
      if (!url) continue
      const annotation = { type: 'url_citation', url, title, start_index: index, end_index: index + mark.length }
      this.#emit('response.output_text.annotation.added', {
        ...place,
        annotation_index: annotations.length,
        annotation,
      })
      annotations.push(annotation)
    }
  }
}
