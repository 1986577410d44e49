import type { Spend, UsageDimension, UsageQuery, UsageRow } from '@millrace/protocol'
import { roundCost } from '../answer/usage.ts'
import { invalidRequest } from '../errors.ts'
import { listAccounts, sumUsage, type UsageSum } from '../store/reports.ts'
import type { Sql } from '../store/schema.ts'
import { today } from '../store/usage.ts'
import { yieldIfBusy } from '../yield.ts'
import { DAY_MS } from './settings.ts'

/** So many days of one user's usage, over all users of a slice, take SQLite a few milliseconds. */
const USER_DAYS_AT_ONCE = 4000
const MOST_USERS_AT_ONCE = 200
const NO_GROUP = ['']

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

  /** Complete only after `rows` has been read to its end. */
  get total(): Spend {
    return round({ ...this.#total })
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
    let slice = await this.#readSlice('')
    while (slice) {
      // PostgreSQL reads the next one while this one is added up and sent.
      const next = this.#readSlice(slice.lastAccount)
      next.catch(() => {})
      yield slice.sums
      slice = await next
    }
  }

  async #readSlice(after: string): Promise<{ sums: UsageSum[]; lastAccount: string } | undefined> {
    const days = 1 + (Date.parse(this.to) - Date.parse(this.from)) / DAY_MS
    const size = Math.min(MOST_USERS_AT_ONCE, Math.ceil(USER_DAYS_AT_ONCE / Math.min(days, 366)))
    await yieldIfBusy()
    const accounts = await listAccounts(this.#sql, this.#tenant, after, size)
    const lastAccount = accounts.at(-1)
    return lastAccount === undefined ? undefined : { sums: await sumUsage(this.#sql, accounts, this), lastAccount }
  }

  /** Runs for each day of each user, so it avoids allocations. */
  #add(rows: Map<string, UsageRow>, sum: UsageSum): void {
    addTo(this.#total, sum)
    for (const group of sum.group && sum.group !== '[]' ? (JSON.parse(sum.group) as string[]) : NO_GROUP) {
      sum.group = group
      let key = ''
      for (const dimension of this.by) key += `${sum[dimension]}\0`
      const known = rows.get(key)
      if (known) addTo(known, sum)
      else rows.set(key, this.#toRow(sum))
    }
  }

  #toRow(sum: UsageSum): UsageRow {
    const row = {} as UsageRow
    for (const dimension of this.by) row[dimension] = sum[dimension] as string
    row.inputTokens = sum.inputTokens
    row.outputTokens = sum.outputTokens
    row.cost = sum.cost
    return row
  }
}

function* takeSorted(rows: Map<string, UsageRow>): Generator<UsageRow[]> {
  const keys = [...rows.keys()].sort()
  while (keys.length > 0) yield keys.splice(0, 1000).map((key) => round(rows.get(key) as UsageRow))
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

function round<Total extends Spend>(total: Total): Total {
  total.cost = roundCost(total.cost)
  return total
}
