import { type Citation, quoteLongNumbers } from '@millrace/protocol'
import type { ShownCall } from '../adapters/thread-encoder.ts'

// What the stream's chunks and a stored message's parts have in common.

/** The client knows the types of its own tools only, and runs any call that is not marked as executed. */
export function toolFields({ callId, byClient, clientCallId }: ShownCall): object {
  if (clientCallId) return { toolCallId: clientCallId }
  return { toolCallId: callId, providerExecuted: true, ...(!byClient && { dynamic: true }) }
}

export function outcomeOf({ status, result = '', byClient }: ShownCall): { state: string; [member: string]: unknown } {
  if (status === 'denied') return { state: 'output-denied' }
  if (status === 'failed') return { state: 'output-error', errorText: result }
  return { state: 'output-available', output: byClient ? asGiven(result) : result }
}

export function sourcePart({ index, title, url, path, snippet }: Citation): object {
  const source = { sourceId: String(index), title, providerMetadata: { millrace: { snippet } } }
  return url
    ? { type: 'source-url', url, ...source }
    : { type: 'source-document', mediaType: 'text/plain', filename: path, ...source }
}

/** A client's output is stored as text, and its page expects the object or list that it gave. */
export function asGiven(result: string): unknown {
  try {
    return /^[[{]/.test(result) ? JSON.parse(quoteLongNumbers(result)) : result
  } catch {
    return result
  }
}
