import type { Spend } from '@millrace/protocol'
import { sql as fragment } from 'kysely'
import type { Accounts } from './accounts.ts'
import { precompiled } from './precompiled.ts'
import type { Fence } from './running.ts'
import type { Schema, Sql } from './schema.ts'

export interface Amount {
  tokens: number
  cost: number
}

const accountColumns = { caller: 'owner', tenant: 'tenant_account', site: 'site_account' } as const

const addToAccount = precompiled((sql, row: Schema['usage']) =>
  sql
    .insertInto('usage')
    .values(row)
    .onConflict((conflict) =>
      conflict.columns(['account', 'day']).doUpdateSet({
        input_tokens: fragment`usage.input_tokens + excluded.input_tokens`,
        output_tokens: fragment`usage.output_tokens + excluded.output_tokens`,
        cost: fragment`usage.cost + excluded.cost`,
      }),
    ),
)

export async function addUsage(sql: Sql, accounts: Accounts, day: string, spend: Spend): Promise<void> {
  const amounts = { input_tokens: spend.inputTokens, output_tokens: spend.outputTokens, cost: spend.cost }
  // The tenant's row is last, so that the lock which most others want is held for the least time.
  for (const account of [accounts.caller, accounts.site, accounts.tenant]) {
    if (account !== undefined) await addToAccount(sql, { account, day, ...amounts })
  }
}

export function readUsage(sql: Sql, account: string, fromDay: string): Promise<(Spend & { day: string })[]> {
  return sql
    .selectFrom('usage')
    .select(['day', 'input_tokens as inputTokens', 'output_tokens as outputTokens', 'cost'])
    .where('account', '=', account)
    .where('day', '>=', fromDay)
    .orderBy('day')
    .execute()
}

/**
 * What an account has spent since a day, and what its running answers hold, apart from one. It is one statement, so an
 * answer that ends meanwhile is counted exactly once.
 */
export async function readBalance(
  sql: Sql,
  { scope, account, fromDay, except }: { scope: keyof Accounts; account: string; fromDay: string; except: string },
): Promise<{ spent: Amount; held: Amount }> {
  const { rows } = await fragment<Amount & { kind: string }>`
    select 'spent' as kind, coalesce(sum(input_tokens + output_tokens), 0) as tokens, coalesce(sum(cost), 0) as cost
    from usage where account = ${account} and day >= ${fromDay}
    union all
    select 'held', coalesce(sum(reserved_tokens), 0), coalesce(sum(reserved_cost), 0)
    from running where ${fragment.ref(accountColumns[scope])} = ${account} and answer_id != ${except}
    order by kind`.execute(sql)
  const [held, spent] = rows as Amount[] as [Amount, Amount]
  return { spent, held }
}

export async function setReserved(sql: Sql, { answerId, epoch }: Fence, { tokens, cost }: Amount): Promise<void> {
  await sql
    .updateTable('running')
    .set({ reserved_tokens: tokens, reserved_cost: cost })
    .where('answer_id', '=', answerId)
    .where('epoch', '=', epoch)
    .execute()
}

const addToRate = precompiled((sql, { owner, now, end }: { owner: string; now: number; end: number }) =>
  sql
    .insertInto('rates')
    .values({ owner, window_end: end, questions: 1 })
    .onConflict((conflict) =>
      conflict.column('owner').doUpdateSet({
        questions: fragment`case when rates.window_end > ${now} then rates.questions + 1 else 1 end`,
        window_end: fragment`case when rates.window_end > ${now} then rates.window_end else excluded.window_end end`,
      }),
    )
    .returningAll(),
)

/** Counts a question in the caller's current minute, which starts with their first question in it. */
export async function countQuestion(sql: Sql, owner: string, now: number): Promise<Schema['rates']> {
  return (await addToRate(sql, { owner, now, end: now + 60_000 })).rows[0] as Schema['rates']
}

export async function forgetPastRates(sql: Sql): Promise<void> {
  await sql.deleteFrom('rates').where('window_end', '<', Date.now()).execute()
}
