import { type Asked, ChatError, notFound, type OwnAnswer } from '@millrace/engine'
import { refusal } from '../http/problems.ts'
import type { Call } from '../http/route.ts'
import type { Echo } from './echo.ts'
import { answerIdOfResponse } from './ids.ts'
import { ResponseBuilder } from './response.ts'

export interface StoredResponse<Answer = OwnAnswer> {
  answer: Answer
  echo: Echo
}

/** Undefined unless the answer is the caller's, and was asked through this protocol. */
export async function findResponse({ chat, caller }: Call, answerId = ''): Promise<StoredResponse | undefined> {
  const answer = await chat.findAnswer(caller, answerId).catch((error) => {
    if (!(error instanceof ChatError && error.code === 'not_found')) throw error
  })
  return answer?.echo ? { answer, echo: JSON.parse(answer.echo) } : undefined
}

/** The response that the path names. */
export async function requireResponse(call: Call): Promise<StoredResponse> {
  const stored = await findResponse(call, answerIdOfResponse(call.param('id')))
  if (!stored) throw notFound('response')
  return stored
}

/** The response as it stands. */
export async function readResponse(
  { chat, caller }: Call,
  { answer, echo }: StoredResponse<Asked>,
): Promise<ResponseBuilder> {
  const response = new ResponseBuilder(answer.answerId, echo)
  // This read must not count as a reader, or closing it would stop an answer that stops on disconnect.
  const reader = await chat.follow(caller, { ...answer, stopOnDisconnect: false })
  try {
    reader.read((event) => {
      response.add(event)
      return ''
    }, Infinity)
  } finally {
    reader.close(false)
  }
  return response
}

/** What a request pulls in from the store is held to the limit that it would meet in the body. */
export function requireRoom({ chat }: Call, size: number, param: string): void {
  const { bodyBytes } = chat.settings.limits
  if (size <= bodyBytes) return
  const detail = `${param}: the stored conversation may be at most ${bodyBytes} bytes. Start a new one`
  throw refusal('body_too_large', detail, { param })
}
