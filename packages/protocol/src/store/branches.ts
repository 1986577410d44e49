import { reduceAnswer } from '../reducer.ts'
import type { Answer, Question, Session } from '../replies.ts'

/** A question with the one of its answers that lies on a branch. */
export interface Turn {
  question: Question
  answer: Answer
  /** The question and its edits, oldest first. */
  versions: Question[]
}

/** The turns from the start of the session to this answer. */
export function branchTo({ questions }: Session, answerId: string | null): Turn[] {
  const byParent = Map.groupBy(questions, ({ parentAnswerId }) => parentAnswerId)
  const byAnswer = new Map<string | null, Turn>()
  for (const question of questions) {
    const versions = byParent.get(question.parentAnswerId) ?? []
    for (const answer of question.answers) byAnswer.set(answer.answerId, { question, answer, versions })
  }
  const turns = []
  for (let turn = byAnswer.get(answerId); turn; turn = byAnswer.get(turn.question.parentAnswerId)) turns.push(turn)
  return turns.reverse()
}

/** These answers and all that follow them, each with the number of turns between. The newest question's come last. */
export function descendants({ questions }: Session, answerIds: string[]): Map<string, number> {
  const depths = new Map(answerIds.map((answerId) => [answerId, 0]))
  for (const { parentAnswerId, answers } of questions) {
    const depth = depths.get(parentAnswerId ?? '')
    if (depth !== undefined) for (const { answerId } of answers) depths.set(answerId, depth + 1)
  }
  return depths
}

/** The end of the newest branch through any of these answers. */
export function newestEnd(session: Session, answerIds: string[]): string | undefined {
  return [...descendants(session, answerIds).keys()].at(-1)
}

/** The newest branch that goes on from any version of a turn: its last answer, and how many turns follow. */
export function laterTurns(session: Session, { versions }: Turn): { answerId: string; count: number } | undefined {
  const answerIds = versions.flatMap(({ answers }) => answers.map(({ answerId }) => answerId))
  const [answerId, count] = [...descendants(session, answerIds)].at(-1) ?? []
  return answerId && count ? { answerId, count } : undefined
}

export function allAnswers(session: Session | undefined): Answer[] {
  return session?.questions.flatMap(({ answers }) => answers) ?? []
}

export function mapAnswers(session: Session, change: (answer: Answer) => Answer): Session {
  const questions = session.questions.map((question) => ({ ...question, answers: question.answers.map(change) }))
  return { ...session, questions }
}

/** Whether a call ran that needed approval, or whose outcome is unknown. */
export function mayHaveWritten({ tools }: Answer): boolean {
  return tools.some(({ status, expiresAt, cause }) => cause === 'unknown_outcome' || (expiresAt && status !== 'denied'))
}

/** A running answer as a stop leaves it. */
export function asStopped(answer: Answer): Answer {
  const tools = answer.tools.map((call): Answer['tools'][number] => {
    if (waitsForUser(call.status)) return { ...call, status: 'denied', cause: 'answer_ended' }
    const mayHaveRun = call.status === 'running' || call.status === 'awaiting_client'
    return mayHaveRun ? { ...call, status: 'failed', cause: 'unknown_outcome' } : call
  })
  return reduceAnswer({ ...answer, tools }, { type: 'done', data: { reason: 'cancelled' } })
}

export type UserWait = 'awaiting_approval' | 'awaiting_sign_in'

/**
 * What the user must do before an answer goes on, if anything.
 *
 * @example
 * if (waitForUser(chat.live.value) === 'awaiting_approval') notify('A tool needs your approval')
 */
export function waitForUser(answer: Answer | undefined): UserWait | undefined {
  return answer?.tools.map(({ status }) => status).find(waitsForUser)
}

function waitsForUser(status: string): status is UserWait {
  return status === 'awaiting_approval' || status === 'awaiting_sign_in'
}
