import { sql as fragment } from 'kysely'
import { logBytes } from './answers.ts'
import { NOBODY } from './erasure.ts'
import { type PageRange, type PageRow, pageOf } from './pages.ts'
import type { Sql } from './schema.ts'

/** A tenant's rated answers, apart from those that their users have erased. */
export function outlineRated(
  sql: Sql,
  tenant: string,
  rating: string | undefined,
  range: PageRange,
): Promise<(PageRow & { owner: string })[]> {
  const rated = sql
    .selectFrom('ratings')
    .innerJoin('answers', 'answers.id', 'ratings.answer_id')
    .innerJoin('questions', 'questions.id', 'answers.question_id')
    .innerJoin('sessions', 'sessions.id', 'answers.session_id')
    .select(['answer_id as id', 'rated_at as time', 'owner'])
    .select(fragment<number>`octet_length(message) + ${logBytes}`.as('bytes'))
    .where('tenant', '=', tenant)
    .where('owner', '!=', NOBODY)
  return pageOf(rating ? rated.where('rating', '=', rating) : rated, 'rated_at', 'answer_id', range).execute()
}
