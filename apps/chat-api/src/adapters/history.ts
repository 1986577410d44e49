import { isWritten, type Message } from '@millrace/engine'
import { refusal } from '../http/problems.ts'
import type { Content } from './content.ts'

/** A message of a history that a client brings. Only one with `content` can be the question, whose files are stored. */
export type Brought = Message | { role: 'user'; content: Content } | { role: 'tool'; callId: string; text: string }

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
  const endsInResults = last?.role === 'tool' && afterQuestion.at(-1)?.role === 'tool'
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
  return messages.flatMap((message, index): Message[] => {
    if ('content' in message) return userMessages(message.content)
    if (message.role === 'tool') return []
    if (message.role === 'user') return [message]
    if (message.role === 'system' || !message.calls?.length) return isWritten(message.text) ? [message] : []

    const results = new Map<string, Extract<Brought, { role: 'tool' }>>()
    for (let next = messages[++index]; next?.role === 'tool'; next = messages[++index]) results.set(next.callId, next)
    const answered = message.calls.map(({ id, name }): Message => {
      const result = results.get(id)
      return { ...result, role: 'tool', callId: id, name, text: result?.text || '(No result.)' }
    })
    return [message, ...answered]
  })
}

function userMessages({ message, attachments }: Content): Message[] {
  if (attachments.length > 0) return [{ role: 'user', text: message, attachments }]
  return isWritten(message) ? [{ role: 'user', text: message }] : []
}
