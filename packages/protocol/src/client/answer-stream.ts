import type { AnswerEvent, ToolUpdate } from '../events.ts'
import { emptyAnswer, reduceAnswer } from '../reducer.ts'
import type { Answer } from '../replies.ts'
import { decodeAnswerEvent } from './decode.ts'
import { AnswerError, unexpectedReply } from './errors.ts'
import { answerPath } from './paths.ts'
import { resume, type StreamOptions } from './resume.ts'
import { type LocalTool, ToolRunner } from './tools.ts'
import type { Call, Transport } from './transport.ts'

type Start = { asking: Call } | { answerId: string; lastEventId?: string }

/**
 * One answer as it is written. Nothing is sent until it is read. Leaving a loop closes the connection and not the
 * answer, and reading again carries on from there.
 */
export class AnswerStream implements AsyncIterable<AnswerEvent> {
  /** What has been read so far. Each event replaces the object. */
  answer = emptyAnswer()
  /** Give this to `follow` to carry on elsewhere. */
  lastEventId = ''
  readonly #transport: Transport
  readonly #options: StreamOptions
  readonly #asking: Call | undefined
  readonly #tools: ToolRunner
  #lacksStart = false
  #reading = false

  constructor(transport: Transport, start: Start, options: StreamOptions & { tools?: LocalTool[] | undefined }) {
    this.#tools = new ToolRunner(transport, options.tools ?? [], options.signal)
    this.#transport = transport
    this.#options = options
    if ('asking' in start) {
      this.#asking = start.asking
    } else {
      this.answer.answerId = start.answerId
      this.lastEventId = start.lastEventId ?? ''
      this.#lacksStart = this.lastEventId !== ''
    }
  }

  /** Every event, once. The loop ends only after `done` or `error`; short of those it throws. */
  async *[Symbol.asyncIterator](): AsyncGenerator<AnswerEvent> {
    if (this.#reading) throw new TypeError('This stream is being read already. Call follow() for a second reader.')
    if (this.#hasEnded()) return
    this.#reading = true
    // A result that cannot be delivered ends the reading, since the answer would only wait for it.
    const undelivered = new AbortController()
    const signal = AbortSignal.any([undelivered.signal, this.#options.signal ?? []].flat())
    const run = (call: ToolUpdate): void =>
      void this.#tools.answer(this.answer.answerId, call).catch((error) => undelivered.abort(error))
    try {
      this.answer.tools.forEach(run)
      for await (const message of resume(this.#transport, () => this.#nextCall(), this.lastEventId, {
        ...this.#options,
        signal,
      })) {
        const event = decodeAnswerEvent(message)
        this.lastEventId = message.lastEventId
        if (!event) continue
        this.answer = reduceAnswer(this.answer, event)
        if (event.type === 'tool') run(event.data)
        yield event
        if (this.#hasEnded()) return
      }
      // A 204 says that the cursor is at the ending. That holds only for a cursor that the caller brought.
      if (this.#lacksStart) await this.#readWhole()
      if (!this.#hasEnded()) throw unexpectedReply('ended an unfinished answer')
    } finally {
      this.#reading = false
    }
  }

  /** The text, piece by piece. Throws `AnswerError` if the answer fails. */
  async *text(): AsyncGenerator<string> {
    for await (const event of this) if (event.type === 'text') yield event.data
    this.#throwIfFailed()
  }

  /** The whole answer, once it has ended. Throws `AnswerError` if it fails. */
  async finished(): Promise<Answer> {
    for await (const _ of this);
    if (this.#lacksStart) await this.#readWhole()
    this.#throwIfFailed()
    return this.answer
  }

  /** Once the answer has an id, the question and its attachments need not be sent again. */
  #nextCall(): Call {
    if (this.#asking && !this.answer.answerId) return this.#asking
    return { method: 'GET', path: `${answerPath(this.answer.answerId)}/events` }
  }

  async #readWhole(): Promise<void> {
    const path = answerPath(this.answer.answerId)
    const whole = await this.#transport.json<Answer>({ method: 'GET', path, signal: this.#options.signal })
    if (whole.status === 'running') return
    this.answer = whole
    this.#lacksStart = false
  }

  #hasEnded(): boolean {
    return this.answer.status !== 'running'
  }

  #throwIfFailed(): void {
    if (this.answer.error) throw new AnswerError(this.answer.error, this.answer)
  }
}
