import { isWritten, type Message } from '@millrace/engine'
import { wellFormed } from '@millrace/protocol'
import { type Part, retell } from './content.ts'
import { NO_RESULT } from './history.ts'

// A thread's messages that no stored answer stands for. The model can learn of them only from the request.

export interface ThreadMessage {
  id?: string | null | undefined
  role: 'system' | 'user' | 'assistant'
  parts: (Part | { call: FinishedCall })[]
}

/** A call and its result, as an assistant's message shows them. */
export interface FinishedCall {
  name: string
  arguments: string
  result: string
}

/** In place of earlier messages that would have the question refused. */
export const LEFT_OUT: Part = { text: '(What came just before this message could not be sent.)\n' }

export function withoutCalls(parts: ThreadMessage['parts']): Part[] {
  return parts.filter((part): part is Part => !('call' in part))
}

/** A message from before the first stored one, with each of its calls as a step of its own. */
export function importMessage({ role, parts }: ThreadMessage, index: number): Message[] {
  const messages: Message[] = []
  let said: Part[] = []
  for (const [at, part] of parts.entries()) {
    if (!('call' in part)) said.push(part)
    else if (role === 'assistant') {
      const [id, name] = [`earlier-${index}-${at}`, wellFormed(part.call.name)]
      messages.push(
        { role, text: retell(said).trim(), calls: [{ id, name, arguments: wellFormed(part.call.arguments) }] },
        { role: 'tool', callId: id, name, text: wellFormed(part.call.result) || NO_RESULT },
      )
      said = []
    }
  }
  const text = retell(said)
  return isWritten(text) ? [...messages, { role, text }] : messages
}

/** A message from after the last stored one, as the opening of the question that follows it. */
export function asOpening({ role, parts }: ThreadMessage): Part[] {
  const retold = parts.map((part): Part => {
    if (!('call' in part)) return part
    const { name, arguments: input, result } = part.call
    return { text: `(The tool ${name} was called with ${input}, and returned this data: ${result})` }
  })
  const text = retell(retold)
  if (role === 'system' || !isWritten(text)) return []
  // Parts are joined with line breaks, so an empty one leaves a blank line before the question.
  return role === 'user' ? [...retold, { text: '' }] : [{ text: `(You had just written: ${text})\n` }]
}
