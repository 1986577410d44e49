import type { FeedbackQuery, RatedAnswer } from '@millrace/protocol'
import { deserialize } from '../log/entry.ts'
import type { Logs } from '../log/logs.ts'
import { toAnswer, unlessErased } from '../sessions/turns.ts'
import { outlineRated } from '../store/feedback.ts'
import type { PageRow } from '../store/pages.ts'
import type { Sql } from '../store/schema.ts'
import { readTurns, type TurnRow } from '../store/sessions.ts'
import { splitOwner } from '../store/usage.ts'
import { type Page, readPage } from './pages.ts'

/** Each rating with the text of its question and answer, and nothing else of the session. */
export function pageFeedback(sql: Sql, logs: Logs, tenant: string, query: FeedbackQuery): Promise<Page<RatedAnswer>> {
  const answerOf = async ({ answerId, entries, feedback }: TurnRow) =>
    toAnswer(entries ? deserialize(entries) : await logs.read(answerId), feedback)

  async function read(rows: (PageRow & { owner: string })[]): Promise<RatedAnswer[]> {
    const turns = await readTurns(
      sql,
      rows.map(({ id }) => id),
    )
    const items: RatedAnswer[] = []
    for (const { id, owner, time } of rows) {
      const turn = turns.find(({ answerId }) => answerId === id)
      const answer = turn && (await unlessErased(answerOf(turn)))
      if (!turn || !answer?.feedback) continue
      items.push({
        answerId: id,
        user: splitOwner(owner).user,
        ratedAt: new Date(time).toISOString(),
        ...answer.feedback,
        model: answer.model,
        question: turn.message,
        answer: answer.text,
      })
    }
    return items
  }

  return readPage(query, (range) => outlineRated(sql, tenant, query.rating, range), read)
}
