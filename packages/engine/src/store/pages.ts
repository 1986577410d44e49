import { sql as fragment, type SelectQueryBuilder } from 'kysely'

/** A row's place in a list that is ordered by time, and what reading it takes. */
export interface PageRow {
  id: string
  time: number
  bytes: number
}

/** At most `limit` rows from the time `from`, and before the place `before`. */
export interface PageRange {
  from: number
  before: Pick<PageRow, 'id' | 'time'>
  limit: number
}

/** Narrows a query to one page, newest first. `time` and `id` name its columns. */
export function pageOf<Tables, Table extends keyof Tables, Row>(
  rows: SelectQueryBuilder<Tables, Table, Row>,
  time: string,
  id: string,
  { from, before, limit }: PageRange,
): SelectQueryBuilder<Tables, Table, Row> {
  const [timeColumn, idColumn] = [fragment.ref(time), fragment.ref(id)]
  return rows
    .where(
      fragment<boolean>`${timeColumn} >= ${from} and (${timeColumn}, ${idColumn}) < (${before.time}, ${before.id})`,
    )
    .orderBy(timeColumn, 'desc')
    .orderBy(idColumn, 'desc')
    .limit(limit)
}
