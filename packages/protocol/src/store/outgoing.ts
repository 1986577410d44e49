import { randomKey } from '../client/client.ts'
import type { AskRequest } from '../requests.ts'
import type { Edit } from './drafts.ts'

/** A question that is on the page before the server has it. */
export interface Outgoing extends Edit {
  /** Its idempotency key. */
  id: string
  chatId: string
  /** The rest of its request. */
  request: AskRequest
  /** The answer that it follows on the page. Undefined until that is known. */
  parentAnswerId?: string | null | undefined
  /** An answer that must end before it can be asked. */
  waitsFor?: string | undefined
  stopWanted?: boolean
  queuedAt: number
  /** `waiting` is for its turn, and `retrying` for the server to be reached. */
  status: 'waiting' | 'sending' | 'retrying'
  /** From 0 to 1, while its files are uploaded. */
  progress?: number | undefined
}

/** The id of a chat in which nothing has been sent. */
export const BLANK = ''

/** A chat has such an id from when its first question is sent until the server has that. */
export function newLocalId(): string {
  return `new-${randomKey()}`
}

export function sessionIdOf(chatId: string): string | undefined {
  return chatId === BLANK || chatId.startsWith('new-') ? undefined : chatId
}
