import type { ModelOptions } from '../model/options.ts'
import type { Continuation } from './continuation.ts'
import type { AnswerOptions } from './spec.ts'

/** Those of the client's options that hold for one of an answer's model calls. */
export function callOptions(
  { modelOptions, endsAtClientCall, clientTools }: AnswerOptions,
  isFirstRound: boolean,
  continuation: Continuation | undefined,
): ModelOptions | undefined {
  if (!modelOptions) return undefined
  const { toolChoice, responseFormat, stop, ...rest } = modelOptions
  // Forcing a tool call in every round would never let the answer end, unless a client's call ends it.
  const holds = isFirstRound || (toolChoice === 'required' && endsAtClientCall && Boolean(clientTools?.length))
  // After a break the model must repeat its last words, which a response format or a stop sequence would prevent.
  if (continuation?.instruction) return rest
  const chosen = { ...rest, stop, toolChoice: holds ? toolChoice : undefined }
  return continuation?.byServer ? chosen : { ...chosen, responseFormat }
}

/** The instruction to go on, with the schema that the provider no longer holds the model to. */
export function instructionFor({ modelOptions }: AnswerOptions, continuation?: Continuation): string | undefined {
  const { instruction } = continuation ?? {}
  const format = modelOptions?.responseFormat
  if (!instruction || typeof format !== 'object') return instruction
  // Escaped, so that the instruction still has each of its tags once.
  const schema = JSON.stringify(format.schema).replaceAll('<', '\\u003c')
  return `${instruction}\nThe whole message is JSON that follows this schema: ${schema}`
}
