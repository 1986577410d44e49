import type { AnswerEvent, Change } from '../events.ts'
import { parseExactJson } from '../exact-json.ts'
import { parseJson } from './errors.ts'
import type { Message } from './messages.ts'

// Records rather than lists, so that the compiler notices an event that is missing here.
const ANSWER_EVENTS: Record<Exclude<AnswerEvent['type'], 'text'>, true> = {
  session: true,
  metadata: true,
  reasoning: true,
  tool: true,
  citation: true,
  usage: true,
  done: true,
  error: true,
}
const CHANGES: Record<Change['type'], true> = { ready: true, answer: true, session: true }

export function decodeAnswerEvent(message: Message): AnswerEvent | undefined {
  return message.type === 'message' ? { type: 'text', data: message.data } : decode(message, ANSWER_EVENTS)
}

export function decodeChange(message: Message): Change | undefined {
  return decode(message, CHANGES)
}

/** Undefined for an event that a newer server added. */
function decode<Event>({ type, data }: Message, known: object): Event | undefined {
  if (!Object.hasOwn(known, type)) return undefined
  return { type, data: parseJson(data, type === 'tool' ? parseExactJson : JSON.parse) } as Event
}
