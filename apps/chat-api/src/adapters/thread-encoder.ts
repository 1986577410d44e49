import type { AnswerReader } from '@millrace/engine'
import { isOpen, parseCursor } from '@millrace/engine'
import {
  type AnswerEvent,
  type AnswerIds,
  type Citation,
  type Ending,
  HEARTBEAT,
  type Omission,
  type ToolUpdate,
  type Usage,
} from '@millrace/protocol'
import type { Encoder } from '../http/follow.ts'
import { formatMark } from './ids.ts'
import type { Reading } from './thread.ts'

export type BlockKind = 'text' | 'reasoning'

/** A run of text or reasoning, which these protocols open and close. */
export interface Block {
  start: string
  delta(text: string): string
  end: string
}

export interface Approval extends ToolUpdate {
  approvalId: string
}

export interface Totals {
  continued?: true
  omitted?: Omission[]
  model: string
  usage: Usage | undefined
}

/** A protocol's frames. Each `id` is unique, and is the same whenever the answer is read again. */
export interface FrameFormat {
  headers: Record<string, string>
  start(ids: AnswerIds): string
  /** The model starts to write: at first, and after the results of its calls. */
  step(isFirst: boolean): string
  block(kind: BlockKind, id: string): Block
  call(call: ToolUpdate, id: string): string
  result(call: ToolUpdate, id: string): string
  citation(citation: Citation): string
  pause(approvals: Approval[]): string
  ending(ending: Ending, totals: Totals): string
}

/**
 * Encodes for protocols whose response ends at an approval. The next response reads the log from its start too, which
 * restores this state, and sends only what the client does not have.
 */
export class ThreadEncoder implements Encoder {
  readonly headers: Record<string, string>
  readonly heartbeat = HEARTBEAT
  readonly opening = ''
  readonly #format: FrameFormat
  readonly #decided: Set<string> | undefined
  readonly #openCalls = new Map<string, ToolUpdate>()
  readonly #totals: Totals = { model: '', usage: undefined }
  #clientHas: number
  #lastId = ''
  #block: (Block & { kind: BlockKind }) | undefined
  #step: 'none' | 'open' | 'over' = 'none'

  constructor(format: FrameFormat, { position = 0, decided }: Reading) {
    this.headers = format.headers
    this.#format = format
    this.#clientHas = position
    this.#decided = decided
  }

  encode(event: AnswerEvent, id: string): string {
    const text = this.#frame(event)
    this.#lastId = id
    if (this.#clientHas === 0 || event.type === 'session' || event.type === 'done' || event.type === 'error')
      return text
    if ((parseCursor(id)?.end ?? 0) <= this.#clientHas) return ''
    this.#clientHas = 0
    return text
  }

  pause(reader: AnswerReader): string | undefined {
    if (this.#openCalls.size === 0) return undefined
    const calls = [...this.#openCalls.values()]
    if (calls.some(({ status, callId }) => status !== 'awaiting_approval' || this.#decided?.has(callId)))
      return undefined
    // Only the log knows of calls that have had no event yet.
    if (!reader.awaitsReply) return undefined
    return this.#format.pause(calls.map((call) => ({ ...call, approvalId: this.#id(call.callId) })))
  }

  #frame(event: AnswerEvent): string {
    switch (event.type) {
      case 'text':
        return this.#write('text', event.data)
      case 'reasoning':
        return this.#write('reasoning', event.data.text)
      case 'session':
        return this.#format.start(event.data)
      case 'tool':
        return this.#closeBlock() + this.#updateCall(event.data)
      case 'citation':
        return this.#format.citation(event.data)
      case 'metadata':
        this.#totals.model = event.data.model
        if (event.data.continued) this.#totals.continued = true
        if (event.data.omitted) this.#totals.omitted = event.data.omitted
        return ''
      case 'usage':
        this.#totals.usage = event.data
        return ''
      default:
        return this.#closeBlock() + this.#format.ending(event, this.#totals)
    }
  }

  #write(kind: BlockKind, text: string): string {
    if (this.#block?.kind === kind) return this.#block.delta(text)
    const before = this.#closeBlock() + this.#enterStep()
    this.#block = { ...this.#format.block(kind, this.#id(kind)), kind }
    return before + this.#block.start + this.#block.delta(text)
  }

  #updateCall(call: ToolUpdate): string {
    const isNew = !this.#openCalls.has(call.callId)
    const start = isNew ? this.#enterStep() + this.#format.call(call, this.#id('call')) : ''
    if (isOpen(call)) {
      this.#openCalls.set(call.callId, call)
      return start
    }
    this.#openCalls.delete(call.callId)
    if (this.#openCalls.size === 0) this.#step = 'over'
    return start + this.#format.result(call, this.#id('result'))
  }

  #enterStep(): string {
    const text = this.#step === 'open' ? '' : this.#format.step(this.#step === 'none')
    this.#step = 'open'
    return text
  }

  #closeBlock(): string {
    const end = this.#block?.end ?? ''
    this.#block = undefined
    return end
  }

  #id(suffix: string): string {
    return formatMark(this.#lastId, suffix)
  }
}
