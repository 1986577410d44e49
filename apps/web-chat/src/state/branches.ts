import type { Answer, Question, Session } from '@millrace/protocol/client'

/** A question with the one of its answers that lies on the current branch. */
export interface Turn {
  question: Question
  answer: Answer
  /** The question and its edits, oldest first. */
  versions: Question[]
}

export function currentBranch({ questions, currentAnswerId }: Session): Turn[] {
  const byParent = Map.groupBy(questions, ({ parentAnswerId }) => parentAnswerId)
  const byAnswer = new Map<string | null, Turn>()
  for (const question of questions) {
    const versions = byParent.get(question.parentAnswerId) ?? []
    for (const answer of question.answers) byAnswer.set(answer.answerId, { question, answer, versions })
  }
  const turns = []
  for (let turn = byAnswer.get(currentAnswerId); turn; turn = byAnswer.get(turn.question.parentAnswerId)) {
    turns.push(turn)
  }
  return turns.reverse()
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

/** The turns that followed another version of the branch's last turn, and the answer that leads back to them. */
export function hiddenTurns(session: Session, { versions }: Turn): { count: number; answerId: string } | undefined {
  const depths = new Map<string | null, number>(
    versions.flatMap(({ answers }) => answers.map(({ answerId }) => [answerId, 0])),
  )
  let newest: { count: number; answerId: string } | undefined
  for (const { parentAnswerId, answers } of session.questions) {
    const depth = depths.get(parentAnswerId)
    if (depth === undefined) continue
    for (const { answerId } of answers) {
      depths.set(answerId, depth + 1)
      newest = { count: depth + 1, answerId }
    }
  }
  return newest
}
