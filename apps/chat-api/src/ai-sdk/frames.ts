import { type DoneReason, quoteLongNumbers } from '@millrace/protocol'
import { DONE, deltaFrames, frames } from '../adapters/frames.ts'
import type { FrameFormat } from '../adapters/thread-encoder.ts'
import { EVENT_STREAM_HEADERS } from '../http/streams.ts'
import { outcomeOf, sourcePart, toolFields } from './parts.ts'

const finishReasons: Record<DoneReason, string> = {
  stop: 'stop',
  length: 'length',
  filtered: 'content-filter',
  tool_limit: 'other',
  tool_calls: 'tool-calls',
  cancelled: 'other',
}

/** The UI message stream. An answer is one assistant message, with the answer's id. */
export const aiSdkFormat: FrameFormat = {
  headers: { ...EVENT_STREAM_HEADERS, 'X-Vercel-AI-UI-Message-Stream': 'v1' },

  start: (ids) => frames({ type: 'start', messageId: ids.answerId, messageMetadata: ids }),

  step: (isFirst) => (isFirst ? '' : frames({ type: 'finish-step' })) + frames({ type: 'start-step' }),

  block: (kind, id) => ({
    start: frames({ type: `${kind}-start`, id }),
    delta: deltaFrames({ type: `${kind}-delta`, id, delta: '' }),
    end: frames({ type: `${kind}-end`, id }),
  }),

  // The client would round a long number, and show the user another call than the one that runs.
  call(call) {
    const { name: toolName, arguments: input = {} } = call
    return quoteLongNumbers(frames({ type: 'tool-input-available', ...toolFields(call), toolName, input }))
  },

  result(call) {
    const { state, ...outcome } = outcomeOf(call)
    if (state === 'output-denied') return frames({ type: 'tool-output-denied', toolCallId: call.callId })
    return frames({ type: `tool-${state}`, ...toolFields(call), ...outcome })
  },

  citation: (citation) => frames(sourcePart(citation)),

  pause(approvals) {
    const requests = approvals.map(({ approvalId, callId }) =>
      frames({ type: 'tool-approval-request', approvalId, toolCallId: callId }),
    )
    return requests.join('') + frames({ type: 'finish-step' }, { type: 'finish', finishReason: 'tool-calls' }) + DONE
  },

  ending({ type, data }, totals) {
    if (type === 'error') {
      const messageMetadata = { ...totals, error: data }
      return frames({ type: 'message-metadata', messageMetadata }, { type: 'error', errorText: data.message }) + DONE
    }
    const finish = { type: 'finish', finishReason: finishReasons[data.reason], messageMetadata: { ...totals, ...data } }
    return frames({ type: 'finish-step' }, finish) + DONE
  },
}
