import { randomUUID } from 'node:crypto'
import { cut } from '@millrace/protocol'
import { counted } from '@millrace/service'
import { ChatError, invalidRequest, notFound } from '../errors.ts'
import type { AdmissionFacts, Place, Placing } from '../store/admission.ts'

const START: Place = { parentAnswerId: null, turnsBefore: 0, tokensBefore: 0 }
const TITLE_LENGTH = 80

/** Ids that rise with time keep the store's indexes growing at one end. They are no secret: every route checks the owner. */
export function newId(): string {
  return Date.now().toString(16).padStart(12, '0') + randomUUID().slice(-12)
}

/** Where in its session a question goes. Throws if it names something that is not the caller's, or the session is full. */
export function findPlace(placing: Placing, facts: AdmissionFacts, mostAnswers: number): Place {
  const { session, earlier, parent, context } = facts
  const { sessionId, earlierId, parentAnswerId } = placing
  if (earlierId !== undefined && (!session || session.id !== (sessionId ?? session.id))) throw notFound('question')
  if (sessionId !== undefined && !session) throw notFound('session')
  if (typeof context?.follows === 'string') {
    throw invalidRequest('sessionId', 'this session is part of a chain of responses. Go on with previous_response_id')
  }
  if (session && session.answerCount >= mostAnswers) {
    throw new ChatError('session_full', `A session holds at most ${counted(mostAnswers, 'answer')}. Start a new one.`)
  }
  if (earlier) return earlier
  if (parentAnswerId === null) return START
  if (parentAnswerId !== undefined && !parent) throw notFound('answer in this session')
  return parent ?? START
}

export function titleOf(message: string): string {
  const line = cut(message.trimStart(), TITLE_LENGTH * 10)
    .replace(/\s+/g, ' ')
    .trimEnd()
  return line.length > TITLE_LENGTH ? `${cut(line, TITLE_LENGTH - 1).trimEnd()}…` : line
}
