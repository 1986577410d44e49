import { type Exchange, isWritten } from '@millrace/engine'
import type { Citation } from '@millrace/protocol'
import type { Brought } from '../adapters/history.ts'
import { refusal } from '../http/problems.ts'
import type { Call } from '../http/route.ts'
import type { Echo } from './echo.ts'
import { answerIdOfResponse } from './ids.ts'
import { findResponse, requireRoom } from './stored.ts'

/** The conversation that `previous_response_id` names. */
export interface Previous {
  sessionId: string
  messages: Brought[]
  /** What each number in those messages means. */
  citations: Citation[]
}

const param = 'previous_response_id'

/** A response stores only what it added, so the conversation is put together from all of its chain that still exists. */
export async function readPrevious(call: Call, id: string): Promise<Previous> {
  const previous = await findResponse(call, answerIdOfResponse(id))
  if (!previous?.echo.store) {
    throw refusal('previous_response_not_found', `${param}: there is no such stored response`, { param })
  }
  const { sessionId, spec } = previous.answer
  if (spec !== null) throw refusal('answer_in_progress', `${param}: it is still running`, { param })
  const newestFirst: Brought[][] = []
  const citations = new Map<number, Citation>()
  let size = 0
  for await (const exchange of call.chat.sessions.exchanges(call.caller, sessionId)) {
    const messages = messagesOf(exchange)
    size += JSON.stringify(messages).length
    requireRoom(call, size, param)
    newestFirst.push(messages)
    for (const citation of exchange.citations) {
      if (!citations.has(citation.index)) citations.set(citation.index, citation)
    }
  }
  return { sessionId, messages: newestFirst.reverse().flat(), citations: [...citations.values()] }
}

function messagesOf({ brought, question, answer, echo }: Exchange): Brought[] {
  const messages: Brought[] = JSON.parse(brought)
  const [first] = messages
  // Instructions hold for one response. The first of a chain has stored them before its other messages.
  if (echo && first?.role === 'system' && first.text === (JSON.parse(echo) as Echo).instructions) messages.shift()
  if (isWritten(question.message) || question.attachments.length > 0) messages.push({ role: 'user', content: question })
  return [...messages, ...answer]
}
