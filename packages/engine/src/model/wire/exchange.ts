import type { IncomingHttpHeaders } from 'node:http'
import { StringDecoder } from 'node:string_decoder'
import { createParser, type EventSourceMessage, type EventSourceParser, type ParseError } from 'eventsource-parser'
import type { Dispatcher } from 'undici'
import type { ModelReply } from '../model.ts'
import { ModelError, type ModelErrorCode } from '../model-error.ts'
import { isError, refusal, reportedFailure } from './failures.ts'
import { fieldsOf, isFields, listOf, parseJson } from './json.ts'
import { limits, pastLimit, type ReplyReader } from './reply-reader.ts'

export interface Timeouts {
  firstTokenMs: number
  stallMs: number
}

/** How long to wait for what is left once the outcome is known: late usage, an error's body, the response's end. */
const GRACE_MS = 3000
/** A provider can send megabytes at once. After this many bytes, other streams get their turn. */
const BYTES_IN_A_TURN = 256 * 1024
const KEEP_ALIVE = /^\s*(ping|keep-?alive|heartbeat|null)?\s*$/i
const HANG_UP = new Error('The reply is no longer wanted')

/**
 * One request's response, from undici's bytes to a settled reply. This is the path of every token, so it is
 * synchronous throughout, and it is all that a quiet stream holds.
 */
export class Exchange implements Dispatcher.DispatchHandler {
  /** May answer a refusal with another request. It holds the request, so it is let go once that is accepted. */
  recover: ((error: ModelError) => Promise<ModelReply> | undefined) | undefined
  readonly #outcome = Promise.withResolvers<ModelReply>()
  readonly #decoder = new StringDecoder()
  readonly #parser: EventSourceParser
  readonly #deadline: Deadline
  readonly #reader: ReplyReader
  readonly #signal: AbortSignal
  readonly #stallMs: number
  #controller: Dispatcher.DispatchController | undefined
  #settled = false
  #status = 0
  #bytesSincePause = 0
  #refusalHeaders: IncomingHttpHeaders | undefined
  #accepted = false
  /** The start of the body, kept until a frame shows it to be a stream. */
  #opening: string | undefined = ''

  constructor(reader: ReplyReader, timeouts: Timeouts, signal: AbortSignal) {
    this.#reader = reader
    this.#signal = signal
    this.#stallMs = timeouts.stallMs
    this.#deadline = new Deadline(timeouts.firstTokenMs, () => this.#stop('provider_timeout', 'deadline'))
    this.#parser = createParser({
      maxBufferSize: limits.frameSize,
      onEvent: (event) => this.#onFrame(event),
      onError: (error) => this.#onBadLine(error),
    })
    signal.addEventListener('abort', this)
  }

  get reply(): Promise<ModelReply> {
    return this.#outcome.promise
  }

  /** The abort listener. */
  handleEvent(): void {
    this.fail(this.#signal.reason)
  }

  fail(reason: unknown): void {
    this.#settle()
    const second = reason instanceof ModelError ? this.recover?.(reason) : undefined
    this.recover = undefined
    if (second) this.#outcome.resolve(second)
    else this.#outcome.reject(reason)
    this.#hangUp()
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller
    if (this.#settled) this.#hangUp()
  }

  onResponseStart(_: Dispatcher.DispatchController, status: number, headers: IncomingHttpHeaders): void {
    this.#status = status
    if (status < 300) {
      this.recover = undefined
      this.#accepted = /event-stream/i.test(String(headers['content-type']))
    } else {
      this.#refusalHeaders = headers
      this.#deadline.extend(Math.min(this.#stallMs, GRACE_MS))
    }
  }

  onResponseData(controller: Dispatcher.DispatchController, chunk: Buffer): void {
    this.#feed(this.#decoder.write(chunk))
    this.#bytesSincePause += chunk.length
    if (this.#bytesSincePause < BYTES_IN_A_TURN) return
    this.#bytesSincePause = 0
    controller.pause()
    setImmediate(() => controller.resume())
  }

  onResponseEnd(): void {
    this.#controller = undefined
    // Some providers leave their last frame unterminated. One that was cut instead fails as broken JSON.
    this.#feed('\n\n')
    this.#stop('provider_truncated', 'ended early')
  }

  onResponseError(_: Dispatcher.DispatchController, error: NodeJS.ErrnoException): void {
    this.#controller = undefined
    this.#stop(this.#status === 0 ? 'provider_unavailable' : 'provider_truncated', error.code ?? error.name)
  }

  #feed(text: string): void {
    if (this.#settled) return
    try {
      if (!this.#refusalHeaders) this.#parser.feed(text)
    } catch (error) {
      this.fail(error)
    }
    if (this.#opening === undefined) return
    if (this.#opening.length < limits.errorBodySize) this.#opening += text
    else if (!this.#accepted) this.#stop('provider_bad_response', 'not a stream')
  }

  #onFrame({ event, data }: EventSourceMessage): void {
    if (this.#settled) return
    this.#opening = undefined
    this.#accepted = true
    if (event === undefined && this.#reader.readPlain(data)) this.#heardOutput()
    else this.#readFrame(event, data)
  }

  #readFrame(event: string | undefined, data: string): void {
    const reader = this.#reader
    // Failing to parse this line would cost a stack trace for each reply.
    const isDone = data.startsWith('[DONE]')
    const frame = isDone ? undefined : reader.parse(data)
    if (event === 'error') throw reportedFailure(frame ?? data)
    if (isFields(frame)) {
      if (isError(frame)) throw reportedFailure(frame)
      if (reader.read(frame)) this.#heardOutput()
    } else if (isDone) {
      reader.readDone()
    } else if (/^\s*[{[]/.test(data) && frame === undefined) {
      this.#stop('provider_truncated', 'broken frame')
    } else if ((event ?? 'message') === 'message' && !KEEP_ALIVE.test(data)) {
      throw reportedFailure(frame ?? data)
    }
    if (reader.state === 'closed' && !this.#settled) {
      this.#succeed()
      // A response that is left to end gives its connection back to the pool.
      this.#deadline.extend(GRACE_MS)
    }
  }

  #heardOutput(): void {
    if (this.#settled) return
    this.#deadline.extend(this.#reader.state === 'open' ? this.#stallMs : Math.min(this.#stallMs, GRACE_MS))
  }

  #onBadLine({ type, field, value = '' }: ParseError): void {
    if (type === 'max-buffer-size-exceeded') throw pastLimit('frameSize')
    // Older llama.cpp servers write `error:` in place of `data:`.
    if (field === 'error') throw reportedFailure(parseJson(value) ?? value)
  }

  /** Nothing more will be read. `code` is the failure, unless what has arrived tells a better story. */
  #stop(code: ModelErrorCode, hint: string): void {
    if (!this.#settled && this.#reader.state === 'open') this.fail(this.#explain(code, hint))
    else if (!this.#settled) this.#succeed()
    this.#hangUp()
  }

  #explain(code: ModelErrorCode, hint: string): ModelError {
    const opening = this.#opening?.trim() ?? ''
    const body = parseJson(opening)
    if (this.#refusalHeaders) return refusal(this.#status, this.#refusalHeaders, body ?? opening)
    if (isError(fieldsOf(listOf(body)[0] ?? body))) return reportedFailure(body, false)
    if (/^[<{]/.test(opening) || (code === 'provider_truncated' && !this.#accepted)) {
      return new ModelError('provider_bad_response', { accepted: false, hint: 'not a stream' })
    }
    return new ModelError(code, { accepted: this.#accepted, hint })
  }

  #succeed(): void {
    try {
      this.#outcome.resolve(this.#reader.reply())
    } catch (error) {
      this.#outcome.reject(error)
    }
    this.#settle()
  }

  #settle(): void {
    this.#settled = true
    this.#signal.removeEventListener('abort', this)
  }

  #hangUp(): void {
    this.#deadline.cancel()
    this.#controller?.abort(HANG_UP)
  }
}

/** A deadline that can be put off for each token at the cost of reading the clock: its timer moves only when it fires. */
export class Deadline {
  readonly #onPassed: () => void
  #due: number
  #timerDue = 0
  #timer: NodeJS.Timeout | undefined

  constructor(delayMs: number, onPassed: () => void) {
    this.#onPassed = onPassed
    this.#due = performance.now() + delayMs
    this.#arm(delayMs)
  }

  /** Sets the deadline to `delayMs` from now. */
  extend(delayMs: number): void {
    this.#due = performance.now() + delayMs
    if (this.#due < this.#timerDue) this.#arm(delayMs)
  }

  cancel(): void {
    clearTimeout(this.#timer)
    this.#timerDue = 0
  }

  #arm(delayMs: number): void {
    clearTimeout(this.#timer)
    this.#timerDue = this.#due
    this.#timer = setTimeout(Deadline.#check, Math.ceil(delayMs), this)
  }

  static #check(deadline: Deadline): void {
    const left = deadline.#due - performance.now()
    if (left > 0) deadline.#arm(left)
    else deadline.#onPassed()
  }
}
