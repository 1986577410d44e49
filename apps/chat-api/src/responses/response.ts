import {
  type Answer,
  type AnswerEvent,
  type DoneReason,
  type Ending,
  emptyAnswer,
  reduceAnswer,
  TextJoiner,
} from '@millrace/protocol'
import { clientCalls, extrasOf } from '../openai/encoders.ts'
import { failureBody } from '../openai/errors.ts'
import type { Echo } from './echo.ts'
import { responseId } from './ids.ts'
import { type Emit, Output, type OutputItem } from './output.ts'

const incompleteReasons: Partial<Record<DoneReason, string>> = {
  length: 'max_output_tokens',
  filtered: 'content_filter',
  tool_limit: 'max_tool_calls',
  cancelled: 'cancelled',
}

/**
 * Builds a response from an answer's events, and tells `emit` of each step. The server's own calls stay out of it, since
 * a client that was shown one would try to run it.
 */
export class ResponseBuilder {
  readonly #echo: Echo
  readonly #emit: Emit
  readonly #output: Output
  readonly #joiner = new TextJoiner()
  /** All but its text and reasoning, which are in `#output`. */
  #answer = emptyAnswer()

  constructor(answerId: string, echo: Echo, emit: Emit = () => {}) {
    this.#echo = echo
    this.#emit = emit
    this.#output = new Output(answerId, emit)
  }

  get items(): OutputItem[] {
    return this.#output.items
  }

  /** The response as it stands. */
  toJSON(): object {
    const { answerId, model, reason = 'stop', error, usage } = this.#answer
    return {
      id: responseId(answerId),
      object: 'response',
      status: statusOf(this.#answer),
      model,
      output: this.items,
      error: error ? { code: error.code, message: error.message } : null,
      incomplete_details: incompleteReasons[reason] ? { reason: incompleteReasons[reason] } : null,
      usage: usage && {
        input_tokens: usage.inputTokens,
        output_tokens: usage.outputTokens,
        total_tokens: usage.inputTokens + usage.outputTokens,
        input_tokens_details: { cached_tokens: usage.cachedTokens ?? 0 },
        output_tokens_details: { reasoning_tokens: usage.reasoningTokens ?? 0 },
      },
      completed_at: null,
      ...this.#echo,
      millrace: extrasOf(this.#answer),
    }
  }

  add(event: AnswerEvent): void {
    if (event.type === 'text') this.#output.write('message', this.#joiner.push(event.data))
    else if (event.type === 'reasoning') this.#output.write('reasoning', event.data.text)
    else this.#change(event)
  }

  #change(event: AnswerEvent): void {
    const hasStarted = this.#answer.model !== ''
    this.#answer = reduceAnswer(this.#answer, event)
    if (event.type === 'metadata' && !hasStarted) {
      this.#emit('response.created', { response: this })
      this.#emit('response.in_progress', { response: this })
    } else if (event.type === 'citation') {
      this.#output.cite(event.data)
    } else if (event.type === 'tool') {
      // JSON must arrive as it was checked.
      if (this.#echo.text.format.type === 'text') this.#joiner.noteCall()
    } else if (event.type === 'done' || event.type === 'error') {
      this.#end(event)
    }
  }

  #end(ending: Ending): void {
    const isComplete = statusOf(this.#answer) === 'completed'
    this.#output.close(isComplete ? 'completed' : 'incomplete')
    if (ending.type === 'error') {
      const { error } = failureBody(ending.data)
      // The specification nests the error, and OpenAI's types have its fields at the top.
      this.#emit('error', { error, code: ending.data.code, message: ending.data.message, param: null })
      this.#emit('response.failed', { response: this })
      return
    }
    for (const { id, function: call } of clientCalls(this.#answer) ?? []) this.#output.call({ call_id: id, ...call })
    // The specification has no event for a cancelled response.
    this.#emit(isComplete ? 'response.completed' : 'response.incomplete', { response: this })
  }
}

function statusOf({ status, reason = 'stop' }: Answer): string {
  if (status !== 'done') return status === 'error' ? 'failed' : 'in_progress'
  if (reason === 'cancelled') return reason
  return incompleteReasons[reason] ? 'incomplete' : 'completed'
}
