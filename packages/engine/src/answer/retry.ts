import type { Entry } from '../log/entry.ts'
import { notFound, refusal } from '../refusals.ts'
import { findAnswer } from '../store/answers.ts'
import type { Services } from './services.ts'
import type { Note } from './transcript.ts'

export interface Retried {
  questionId: string
  /** What the new answer's log starts with. */
  inherited: Entry[]
}

/** The work of an ended answer, up to its last tool result. An answer that starts from there repeats no call. */
export async function readRetried({ database, logs }: Services, owner: string, answerId: string): Promise<Retried> {
  const answer = await findAnswer(database.sql, owner, answerId)
  if (!answer) throw notFound('answer')
  if (answer.job !== null) throw refusal('answer_in_progress', 'That answer is still running.', { answerId })
  const { log, release } = await logs.open(answerId)
  try {
    await logs.refresh([log])
    const entries = log.entries()
    const work = entries.slice(0, entries.findLastIndex(({ type }) => type === 'tool') + 1)
    return { questionId: answer.questionId, inherited: work.filter(isInherited) }
  } finally {
    release()
  }
}

/** Usage and pick-ups stay with the first answer, so nothing is billed or counted twice. */
function isInherited({ type, data }: Entry): boolean {
  if (type === 'note') return (data as Note).kind === 'reply'
  return type === 'text' || type === 'reasoning' || type === 'tool' || type === 'citation'
}
