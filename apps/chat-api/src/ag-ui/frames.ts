import { z } from 'zod'
import { deltaFrames, frames } from '../adapters/frames.ts'
import { parseAnswerPartId } from '../adapters/ids.ts'
import type { Progress, Reading } from '../adapters/thread.ts'
import type { FrameFormat, Totals } from '../adapters/thread-encoder.ts'
import { EVENT_STREAM_HEADERS } from '../http/streams.ts'
import { decisionSchema, type RunInput } from './request.ts'

const responseSchema = z.toJSONSchema(decisionSchema)

/** What a run's events take from its request. */
export interface RunOptions {
  threadId: string
  runId: string
  progress?: Progress | undefined
  /** The messages that the client is to keep, where it must drop some. */
  snapshot?: RunInput['messages'] | undefined
}

/** `reading` is absent for an answer that is yet to be stored. */
export function runOptions({ threadId, runId, messages }: RunInput, reading?: Reading): RunOptions {
  return { threadId, runId, progress: reading?.progress, snapshot: reading && retract(messages, reading) }
}

/** The events of one run. */
export function createAgUiFormat({ threadId, runId, snapshot }: RunOptions, answerId: string): FrameFormat {
  /** The client finds a call by its id in the whole thread, and providers repeat ids from one answer to the next. */
  const toolCallIdOf = (callId: string): string => `${answerId}.${callId}`
  /** The assistant message that this step's calls belong to. */
  let parentMessageId: string | undefined

  return {
    headers: EVENT_STREAM_HEADERS,

    start: (ids) =>
      frames({ type: 'RUN_STARTED', threadId, runId }, { type: 'CUSTOM', name: 'session', value: ids }) +
      (snapshot ? frames({ type: 'MESSAGES_SNAPSHOT', messages: snapshot }) : ''),

    step() {
      parentMessageId = undefined
      return ''
    },

    block(kind, messageId) {
      if (kind === 'reasoning') {
        const message = { type: 'REASONING_MESSAGE_START', messageId, role: 'reasoning' }
        return {
          start: frames({ type: 'REASONING_START', messageId }, message),
          delta: deltaFrames({ type: 'REASONING_MESSAGE_CONTENT', messageId, delta: '' }),
          end: frames({ type: 'REASONING_MESSAGE_END', messageId }, { type: 'REASONING_END', messageId }),
        }
      }
      parentMessageId = messageId
      return {
        start: frames({ type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' }),
        delta: deltaFrames({ type: 'TEXT_MESSAGE_CONTENT', messageId, delta: '' }),
        end: frames({ type: 'TEXT_MESSAGE_END', messageId }),
      }
    },

    call({ callId, clientCallId, name, arguments: input = {} }, id) {
      const toolCallId = clientCallId ?? toolCallIdOf(callId)
      parentMessageId ??= id
      return frames(
        { type: 'TOOL_CALL_START', toolCallId, toolCallName: name, parentMessageId },
        { type: 'TOOL_CALL_ARGS', toolCallId, delta: JSON.stringify(input) },
        { type: 'TOOL_CALL_END', toolCallId },
      )
    },

    result: ({ callId, clientCallId, status, result: content = '' }, messageId) =>
      frames({
        type: 'TOOL_CALL_RESULT',
        messageId,
        toolCallId: clientCallId ?? toolCallIdOf(callId),
        content,
        metadata: { status },
      }),

    citation: (value) => frames({ type: 'CUSTOM', name: 'citation', value }),

    pause(approvals) {
      const interrupts = approvals.map(({ approvalId, callId, name, expiresAt }) => ({
        id: approvalId,
        reason: 'tool_call',
        message: `Run ${name}?`,
        toolCallId: toolCallIdOf(callId),
        responseSchema,
        expiresAt,
      }))
      // A run that leaves only frontend calls has succeeded, as AG-UI sees it.
      const outcome = interrupts.length > 0 ? { type: 'interrupt', interrupts } : { type: 'success' }
      return frames({ type: 'RUN_FINISHED', threadId, runId, outcome })
    },

    ending({ type, data }, totals) {
      const usage = tokenUsage(totals)
      if (type === 'error') return frames({ type: 'RUN_ERROR', message: data.message, code: data.code, usage })
      const outcome = { type: data.reason === 'cancelled' ? 'cancelled' : 'success' }
      return frames({
        type: 'RUN_FINISHED',
        threadId,
        runId,
        outcome,
        usage,
        metadata: { ...data, omitted: totals.omitted, continued: totals.continued },
      })
    },
  }
}

/** A client that repeats a cut run holds some of what it is about to be sent, and would append it a second time. */
function retract(messages: RunInput['messages'], { answerId, progress }: Reading): RunOptions['snapshot'] {
  const position = progress?.position ?? 0
  const kept = messages.filter(({ id }) => {
    // The message that holds a run's frontend calls may be made where that run ends.
    const partId = parseAnswerPartId(id ?? '')
    return (
      partId?.answerId !== answerId ||
      partId.position < position ||
      (partId.position === position && partId.suffix === 'call')
    )
  })
  return kept.length === messages.length ? undefined : kept
}

function tokenUsage({ model, usage }: Totals): object[] {
  if (!usage) return []
  const { inputTokens, outputTokens, reasoningTokens, cachedTokens: cachedInputTokens } = usage
  const totalTokens = inputTokens + outputTokens
  return [{ model, inputTokens, outputTokens, totalTokens, reasoningTokens, cachedInputTokens }]
}
