import { answerApproval } from '@millrace/engine/src/answer/approval.ts'
import type { Asked } from '@millrace/engine/src/answer/desk.ts'
import { notFound } from '@millrace/engine/src/refusals.ts'
import { Problem } from '@millrace/service'
import type { Api, ApiContext } from '../api.ts'
import { requireAnswer } from '../resume.ts'
import { parseMark } from './ids.ts'
import type { Thread } from './thread.ts'

export interface Decision {
  approvalId: string
  approve: boolean
}

/** An answer, and how much of it the client has. */
export interface Reading extends Asked {
  position?: number
  /** Calls that the log may still show as waiting, though they have been decided. */
  decided?: Set<string>
}

/** Records decisions on the calls of one answer, and says where the response that asked for them ended. */
export async function takeDecisions(api: Api, c: ApiContext, thread: Thread, decisions: Decision[]): Promise<Reading> {
  const answerId = thread.find({ id: decisions[0]?.approvalId, role: 'assistant' })?.answerId
  const marks = decisions.map(({ approvalId, approve }) => {
    const mark = parseMark(approvalId)
    if (!mark || mark.answerId !== answerId) throw notFound('approval in this conversation')
    return { ...mark, approve }
  })
  const answer = await requireAnswer(api, c, answerId ?? '')
  const decided = new Set<string>()
  let position = 0
  for (const mark of marks) {
    if (decided.has(mark.suffix)) continue
    await answerApproval(api, mark.answerId, { callId: mark.suffix, approve: mark.approve }).catch(ignoreConflict)
    decided.add(mark.suffix)
    position = Math.max(position, mark.position)
  }
  return { ...answer, position, decided }
}

/** A call that has expired, or was decided elsewhere, is no fault of the client's: the stream shows what became of it. */
function ignoreConflict(error: unknown): void {
  if (!(error instanceof Problem) || error.status !== 409) throw error
}
