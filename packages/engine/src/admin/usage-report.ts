import type { Spend, UsageDimension, UsageQuery, UsageRow } from '@millrace/protocol'
import { roundCost } from '../answer/usage.ts'
import { invalidRequest } from '../errors.ts'
import { listAccounts, sumUsage, type UsageSum } from '../store/reports.ts'
import type { Sql } from '../store/schema.ts'
import { splitOwner, today } from '../store/usage.ts'
import { yieldIfBusy } from '../yield.ts'
import { DAY_MS } from './settings.ts'

/** So many days of one user's usage, over all users of a slice, take SQLite a few milliseconds. */
const USER_DAYS_AT_ONCE = 4000
const MOST_USERS_AT_ONCE = 200

/** A tenant's usage. It is read a few users at a time, so that a report of any size stalls no stream. */
export class UsageReport {
  readonly from: string
  readonly to: string
  readonly by: UsageDimension[]
  readonly #sql: Sql
  readonly #tenant: string
  readonly #total = noSpend()

  constructor(sql: Sql, tenant: string, { to = today(), from = `${to.slice(0, 8)}01`, by = [] }: UsageQuery) {
    if (from > to) throw invalidRequest('from', `must not be after ${to}`)
    this.from = from
    this.to = to
    this.by = by
    this.#sql = sql
    this.#tenant = tenant
  }

  /** Whole once `rows` has been read. */
  get total(): Spend {
    return rounded(this.#total)
  }

  /** In batches, none of which is empty. */
  async *rows(): AsyncGenerator<UsageRow[]> {
    const rows = new Map<string, UsageRow>()
    for await (const sums of this.#slices()) {
      for (const sum of sums) this.#add(rows, sum)
      // No later slice has more for these users.
      if (this.by.includes('user')) yield* takeSorted(rows)
    }
    yield* takeSorted(rows)
  }

  async *#slices(): AsyncGenerator<UsageSum[]> {
    const days = 1 + (Date.parse(this.to) - Date.parse(this.from)) / DAY_MS
    const size = Math.min(MOST_USERS_AT_ONCE, Math.ceil(USER_DAYS_AT_ONCE / Math.min(days, 366)))
    let accounts = await listAccounts(this.#sql, this.#tenant, '', size)
    while (accounts.length > 0) {
      yield await sumUsage(this.#sql, accounts, this)
      await yieldIfBusy()
      accounts = await listAccounts(this.#sql, this.#tenant, accounts.at(-1) as string, size)
    }
  }

  #add(rows: Map<string, UsageRow>, sum: UsageSum): void {
    addTo(this.#total, sum)
    const groups: string[] = JSON.parse(sum.group ?? '[]')
    const user = sum.user && splitOwner(sum.user).user
    for (const group of groups.length > 0 ? groups : ['']) {
      const names = { ...sum, user, group }
      const key = this.by.map((dimension) => names[dimension]).join('\0')
      const row = rows.get(key) ?? {
        ...Object.fromEntries(this.by.map((dimension) => [dimension, names[dimension]])),
        ...noSpend(),
      }
      rows.set(key, addTo(row, sum))
    }
  }
}

function* takeSorted(rows: Map<string, UsageRow>): Generator<UsageRow[]> {
  const keys = [...rows.keys()].sort()
  while (keys.length > 0) yield keys.splice(0, 1000).map((key) => rounded(rows.get(key) as UsageRow))
  rows.clear()
}

function noSpend(): Spend {
  return { inputTokens: 0, outputTokens: 0, cost: 0 }
}

function addTo<Total extends Spend>(total: Total, { inputTokens, outputTokens, cost }: Spend): Total {
  total.inputTokens += inputTokens
  total.outputTokens += outputTokens
  total.cost += cost
  return total
}

function rounded<Total extends Spend>(total: Total): Total {
  return { ...total, cost: roundCost(total.cost) }
}
