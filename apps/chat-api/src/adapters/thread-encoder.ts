import type { AnswerReader } from '@millrace/engine'
import { isOpen, isWaiting, parseCursor } from '@millrace/engine'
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
import { formatAnswerPartId } from './ids.ts'
import type { Progress } from './thread.ts'

export type BlockKind = 'text' | 'reasoning'

/** A run of text or reasoning, which these protocols open and close. */
export interface Block {
  start: string
  delta(text: string): string
  end: string
}

export interface ShownCall extends ToolUpdate {
  /** The id under which the client is, or was, asked to run it. */
  clientCallId?: string | undefined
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
  /** Only a call that is `awaiting_client` is for the client to run. */
  call(call: ShownCall, id: string): string
  result(call: ShownCall, id: string): string
  citation(citation: Citation): string
  pause(approvals: Approval[]): string
  ending(ending: Ending, totals: Totals): string
}

/**
 * Encodes for protocols whose response ends when the answer waits for the client. The next response reads the log from its start too, which
 * restores this state, and sends only what the client does not have.
 */
export class ThreadEncoder implements Encoder {
  readonly headers: Record<string, string>
  readonly heartbeat = HEARTBEAT
  readonly opening = ''
  readonly #format: FrameFormat
  readonly #replied: Set<string>
  readonly #sentCalls: Map<string, string>
  readonly #openCalls = new Map<string, ToolUpdate>()
  readonly #totals: Totals = { model: '', usage: undefined }
  #clientHas: number
  #lastId = ''
  #block: (Block & { kind: BlockKind }) | undefined
  #step: 'none' | 'open' | 'over' = 'none'

  constructor(format: FrameFormat, { position = 0, replied, sentCalls }: Progress) {
    this.headers = format.headers
    this.#format = format
    this.#clientHas = position
    this.#replied = new Set(replied)
    this.#sentCalls = new Map(sentCalls)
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
    if (calls.some((call) => !isWaiting(call) || this.#replied.has(call.callId))) return undefined
    // The client has nothing to send for a sign-in, so its response stays open.
    if (calls.some(({ status }) => status === 'awaiting_sign_in')) return undefined
    // Only the log knows of calls that have had no event yet.
    if (!reader.awaitsReply) return undefined
    // A client runs its calls as they arrive, so they are sent only now, when they are known to wait still.
    const toRun = calls
      .filter(({ status, callId }) => status === 'awaiting_client' && !this.#sentCalls.has(callId))
      .map((call) => this.#format.call({ ...call, clientCallId: this.#id(call.callId) }, this.#id('call')))
    const approvals = calls
      .filter(({ status }) => status === 'awaiting_approval')
      .map((call) => ({ ...call, approvalId: this.#id(call.callId) }))
    return toRun.join('') + this.#format.pause(approvals)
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
      default: {
        // Opens a new step: a client sends its results again if its last step holds only answered calls.
        const step = this.#sentCalls.size > 0 ? this.#enterStep() : ''
        return this.#closeBlock() + step + this.#format.ending(event, this.#totals)
      }
    }
  }

  #write(kind: BlockKind, text: string): string {
    if (this.#block?.kind === kind) return this.#block.delta(text)
    const before = this.#closeBlock() + this.#enterStep()
    this.#block = { ...this.#format.block(kind, this.#id(kind)), kind }
    return before + this.#block.start + this.#block.delta(text)
  }

  #updateCall(call: ToolUpdate): string {
    const before = this.#openCalls.get(call.callId)
    const step = before ? '' : this.#enterStep()
    const awaitsClient = (before ?? call).status === 'awaiting_client'
    const start = before || awaitsClient ? step : step + this.#format.call(call, this.#id('call'))
    if (isOpen(call)) {
      this.#openCalls.set(call.callId, call)
      // These protocols have no frame for a sign-in, and every client shows a link in the text.
      return call.url ? start + this.#write('text', `[Sign in to go on](<${call.url}>)`) + this.#closeBlock() : start
    }
    this.#openCalls.delete(call.callId)
    if (this.#openCalls.size === 0) this.#step = 'over'
    return awaitsClient
      ? this.#closeClientCall({ ...before, ...call })
      : start + this.#format.result(call, this.#id('result'))
  }

  /** A client that was never sent the call is shown it as one that is over, so that it does not run it. */
  #closeClientCall(call: ToolUpdate): string {
    const shown = { ...call, clientCallId: this.#sentCalls.get(call.callId) }
    const result = this.#format.result(shown, this.#id('result'))
    if (!shown.clientCallId) return this.#format.call(shown, this.#id('call')) + result
    return this.#replied.has(call.callId) && !call.cause ? '' : result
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
    return formatAnswerPartId(this.#lastId, suffix)
  }
}
