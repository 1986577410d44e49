import type { Spend, UsageDimension } from '@millrace/protocol'
import { sql as fragment } from 'kysely'
import type { Sql } from './schema.ts'
import { splitOwner } from './usage.ts'

const columns = { user: 'account', group: 'group_names', assistant: 'assistant', model: 'model', day: 'day' } as const

/** `group` holds a JSON list. Several sums may have the same names. */
export type UsageSum = Spend & Partial<Record<UsageDimension, string>>

/** A tenant's next accounts. It steps from each to the next in the index, however many days of usage lie between. */
export async function listAccounts(sql: Sql, tenant: string, after: string, limit: number): Promise<string[]> {
  const { rows } = await fragment<{ account: string }>`
    with recursive found (account) as (
      select min(account) from usage where tenant = ${tenant} and account > ${after}
      union all
      select (select min(account) from usage where tenant = ${tenant} and account > found.account)
      from found where account is not null)
    select account from found where account is not null limit ${limit}`.execute(sql)
  return rows.map((row) => row.account)
}

export async function sumUsage(
  sql: Sql,
  accounts: string[],
  { from, to, by }: { from: string; to: string; by: UsageDimension[] },
): Promise<UsageSum[]> {
  // One user has few rows in a day, so grouping those would cost more than it saves.
  const isGrouped = !(by.includes('user') && by.includes('day'))
  const sum = <Name extends string>(column: string, name: Name) =>
    (isGrouped ? fragment<number>`coalesce(sum(${fragment.ref(column)}), 0)` : fragment.ref<number>(column)).as(name)
  const query = sql
    .selectFrom('usage')
    .select(by.map((dimension) => fragment.ref<string>(columns[dimension]).as(dimension)))
    .select([sum('input_tokens', 'inputTokens'), sum('output_tokens', 'outputTokens'), sum('cost', 'cost')])
    .where('account', 'in', accounts)
    .where('day', '>=', from)
    .where('day', '<=', to)
  const grouping = isGrouped ? by.map((dimension) => columns[dimension]) : []
  const sums: UsageSum[] = await (grouping.length > 0 ? query.groupBy(grouping) : query).execute()
  const users = new Map(accounts.map((account) => [account, splitOwner(account).user]))
  for (const one of sums) if (one.user) one.user = users.get(one.user) as string
  return sums
}

export function countDocuments(sql: Sql, collection: string): Promise<{ documents: number; failed: number }> {
  return sql
    .selectFrom('documents')
    .select(({ fn }) => [
      fn.count<number>('path').distinct().as('documents'),
      fn.countAll<number>().filterWhere('status', '=', 'failed').as('failed'),
    ])
    .where('collection', '=', collection)
    .where('status', 'in', ['waiting', 'read', 'failed'])
    .executeTakeFirstOrThrow()
}
