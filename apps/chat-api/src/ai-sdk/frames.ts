import { type DoneReason, quoteLongNumbers } from '@millrace/protocol'
import { DONE, deltaFrames, frames } from '../adapters/frames.ts'
import type { FrameFormat } from '../adapters/thread-encoder.ts'
import { EVENT_STREAM_HEADERS } from '../http/streams.ts'

const finishReasons: Record<DoneReason, string> = {
  stop: 'stop',
  length: 'length',
  filtered: 'content-filter',
  tool_limit: 'other',
  tool_calls: 'tool-calls',
  cancelled: 'other',
}

/** The client knows no tool's type, and must not try to run one. */
const SERVER_TOOL = { dynamic: true, providerExecuted: true }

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
  call: ({ callId, name, arguments: input = {} }) =>
    quoteLongNumbers(
      frames({ type: 'tool-input-available', toolCallId: callId, toolName: name, input, ...SERVER_TOOL }),
    ),

  result({ callId: toolCallId, status, result = '' }) {
    if (status === 'denied') return frames({ type: 'tool-output-denied', toolCallId })
    return status === 'failed'
      ? frames({ type: 'tool-output-error', toolCallId, errorText: result, ...SERVER_TOOL })
      : frames({ type: 'tool-output-available', toolCallId, output: result, ...SERVER_TOOL })
  },

  citation({ index, title, url, path, snippet }) {
    const source = { sourceId: String(index), title, providerMetadata: { millrace: { snippet } } }
    return url
      ? frames({ type: 'source-url', url, ...source })
      : frames({ type: 'source-document', mediaType: 'text/plain', filename: path, ...source })
  },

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
