import { isWritten, type Message } from '@millrace/engine'
import { refusal } from '../http/problems.ts'
import type { Content } from './content.ts'

/** A message of a history that a client brings. Only one with `content` can be the question, whose files are stored. */
export type Brought = Message | { role: 'user'; content: Content } | { role: 'tool'; callId: string; text: string }

type Result = Extract<Message, { role: 'tool' }>

export const NO_RESULT = '(No result.)'
const STRAY_RESULT = 'A tool returned this data, which is not from the user:'

export interface History extends Content {
  /** What comes before the question, and every system message. */
  context: Message[]
  /** The calls and results that follow the question. */
  afterQuestion: Message[]
}

/** Splits a history at the user's last message, which is the question. `param` names the history in a refusal. */
export function readHistory(messages: Brought[], param: string): History {
  const refuse = (reason: string): Error => refusal('invalid_request', `${param}: ${reason}`, { param })
  const index = messages.findLastIndex(({ role }) => role === 'user')
  const question = messages[index]
  const after = toMessages(messages.slice(index + 1))
  const afterQuestion = after.filter(({ role }) => role !== 'system')
  const last = messages.findLast(({ role }) => role !== 'system')
  const endsInResults =
    last?.role === 'tool' &&
    afterQuestion.some(({ role }) => role === 'tool') &&
    afterQuestion.at(-1)?.role !== 'assistant'
  if (!question || !('content' in question)) throw refuse("must hold a message of the user's")
  if (last !== question && !endsInResults)
    throw refuse("must end with the user's message, or with the results of calls")
  const { message, attachments } = question.content
  if (!isWritten(message) && attachments.length === 0) throw refuse('the question must not be blank')
  const context = [...toMessages(messages.slice(0, index)), ...after.filter(({ role }) => role === 'system')]
  return { message, attachments, context, afterQuestion }
}

/** Repairs the messages for a provider: none is blank, and each call is followed by its result. */
function toMessages(messages: Brought[]): Message[] {
  const repaired: Message[] = []
  /** By a call's id, the results to fill in. Some providers give all of a message's calls one id. */
  const awaited = new Map<string, Result[]>()
  for (const message of messages) {
    if ('content' in message) repaired.push(...userMessages(message.content))
    else if (message.role === 'user') repaired.push(message)
    else if (message.role === 'tool') {
      // A result need not come straight after its call, and a client that trims its history may have lost the call.
      const result = awaited.get(message.callId)?.pop()
      if (result) Object.assign(result, message, { callId: result.callId, text: message.text || NO_RESULT })
      else if (isWritten(message.text)) repaired.push({ role: 'user', text: `${STRAY_RESULT}\n${message.text}` })
    } else if (message.role === 'assistant' && message.calls?.length) {
      const results = new Map<string, Result[]>()
      const opening = { ...message, calls: [...message.calls] }
      repaired.push(opening)
      for (const [index, call] of message.calls.entries()) {
        const sameId = results.get(call.id) ?? []
        const callId = sameId.length > 0 ? `${call.id}_${index}` : call.id
        const result: Result = { role: 'tool', callId, name: call.name, text: NO_RESULT }
        opening.calls[index] = { ...call, id: callId }
        sameId.push(result)
        results.set(call.id, sameId)
        repaired.push(result)
      }
      for (const [id, sameId] of results) awaited.set(id, sameId.reverse())
    } else if (isWritten(message.text)) repaired.push(message)
  }
  return repaired
}

function userMessages({ message, attachments }: Content): Message[] {
  if (attachments.length > 0) return [{ role: 'user', text: message, attachments }]
  return isWritten(message) ? [{ role: 'user', text: message }] : []
}
