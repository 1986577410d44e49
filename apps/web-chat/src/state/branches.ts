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
