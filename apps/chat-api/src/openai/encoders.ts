import { type Answer, emptyAnswer, HEARTBEAT, reduceAnswer, TextJoiner } from '@millrace/protocol'
import { DONE, deltaFrames, frames } from '../adapters/frames.ts'
import type { Encoder } from '../http/follow.ts'
import { defineEncoder, type Recipe } from '../http/recipes.ts'
import { EVENT_STREAM_HEADERS, JSON_FRAMING } from '../http/streams.ts'
import { failureBody, failWithStatus } from './errors.ts'

interface ClientCall {
  id: string
  type: 'function'
  function: { name: string; arguments: string }
}

interface ReplyOptions {
  created: number
  includesUsage: boolean
}

const chunks = defineEncoder('chat-completion-chunks', createChunkEncoder)
const completion = defineEncoder('chat-completion', createCompletionEncoder)

export function completionRecipe(isStream: boolean, includesUsage: boolean): Recipe {
  return (isStream ? chunks : completion)({ created: Math.floor(Date.now() / 1000), includesUsage })
}

/** The server's own calls are not shown, since a client would try to run them. */
function createChunkEncoder({ created, includesUsage }: ReplyOptions): Encoder {
  const joiner = new TextJoiner()
  let answer = emptyAnswer()
  const head = (): object => headOf(answer, 'chat.completion.chunk', created)
  const chunk = (delta: object, finish: string | null = null): object => ({
    ...head(),
    choices: [{ index: 0, delta, finish_reason: finish }],
  })
  let text: (delta: string) => string
  let reasoning: (delta: string) => string

  return {
    headers: EVENT_STREAM_HEADERS,
    heartbeat: HEARTBEAT,
    opening: '',
    encode(event) {
      if (event.type === 'text') return text(joiner.push(event.data))
      if (event.type === 'reasoning') return reasoning(event.data.text)
      if (event.type === 'tool') joiner.noteCall()
      const hasStarted = answer.model !== ''
      answer = reduceAnswer(answer, event)
      if (event.type === 'metadata') {
        text = deltaFrames(chunk({ content: '' }))
        reasoning = deltaFrames(chunk({ reasoning_content: '' }))
        return hasStarted ? '' : frames(chunk({ role: 'assistant', content: '' }))
      }
      if (event.type === 'error') return frames(failureBody(event.data))
      if (event.type !== 'done') return ''
      const calls = clientCalls(answer)?.map((call, index) => chunk({ tool_calls: [{ index, ...call }] })) ?? []
      const usage = includesUsage ? frames({ ...head(), choices: [], usage: usageOf(answer) }) : ''
      return frames(...calls, { ...chunk({}, finishReason(answer)), millrace: extrasOf(answer) }) + usage + DONE
    },
  }
}

/**
 * The finished answer as one object. Only a status tells these clients of a failure, so it is held back until the
 * first heartbeat has to keep the connection open. A failure after that aborts the response.
 */
function createCompletionEncoder({ created }: ReplyOptions): Encoder {
  const joiner = new TextJoiner()
  let answer = emptyAnswer()
  return {
    ...JSON_FRAMING,
    opening: '',
    encode(event, _, stream) {
      if (event.type === 'tool') joiner.noteCall()
      answer = reduceAnswer(answer, event.type === 'text' ? { ...event, data: joiner.push(event.data) } : event)
      if (event.type === 'done') return JSON.stringify(completionOf(answer, created))
      return event.type === 'error' ? failWithStatus(stream, event.data) : ''
    },
  }
}

function completionOf(answer: Answer, created: number): object {
  const { text, reasoning } = answer
  const calls = clientCalls(answer)
  const message = {
    role: 'assistant',
    content: calls ? text || null : text,
    tool_calls: calls,
    refusal: null,
    reasoning_content: reasoning || undefined,
  }
  return {
    ...headOf(answer, 'chat.completion', created),
    choices: [{ index: 0, message, logprobs: null, finish_reason: finishReason(answer) }],
    usage: usageOf(answer),
    millrace: extrasOf(answer),
  }
}

/** They are sent with the ending, so a client never runs a call of an answer that then fails or is stopped. */
export function clientCalls({ reason, tools }: Answer): ClientCall[] | undefined {
  if (reason !== 'tool_calls') return undefined
  return tools
    .filter(({ status }) => status === 'awaiting_client')
    .map(({ callId: id, name, arguments: input }) => ({
      id,
      type: 'function',
      function: { name, arguments: JSON.stringify(input) },
    }))
}

function headOf({ answerId, model }: Answer, object: string, created: number): object {
  return { id: `chatcmpl-${answerId}`, object, created, model }
}

export function extrasOf({ sessionId, questionId, answerId, reason, citations, omitted, continued }: Answer): object {
  return { sessionId, questionId, answerId, reason, citations, omitted, continued }
}

function finishReason({ reason }: Answer): string {
  if (reason === 'filtered') return 'content_filter'
  return reason === 'length' || reason === 'tool_calls' ? reason : 'stop'
}

function usageOf({ usage }: Answer): object | null {
  return (
    usage && {
      prompt_tokens: usage.inputTokens,
      completion_tokens: usage.outputTokens,
      total_tokens: usage.inputTokens + usage.outputTokens,
      prompt_tokens_details: { cached_tokens: usage.cachedTokens },
      completion_tokens_details: { reasoning_tokens: usage.reasoningTokens },
    }
  )
}
