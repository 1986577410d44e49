import type { Spend, UsageReport } from '@millrace/protocol'
import type { Caller, Problem } from '@millrace/service'
import type { NamedModel } from '../model/model.ts'
import { limitReached } from '../refusals.ts'
import { accountsOf, ownerOf } from '../store/accounts.ts'
import type { Database } from '../store/database.ts'
import type { Fence } from '../store/running.ts'
import type { Sql } from '../store/schema.ts'
import { readBalance, readUsage, setReserved } from '../store/usage.ts'
import type { BudgetSetting } from './budget-settings.ts'
import { costOf, roundCost } from './usage.ts'

type Standing = UsageReport['budgets'][number]
type Period = BudgetSetting['period']

export interface PlannedCall {
  caller: Caller
  fence: Fence
  model: NamedModel
  inputTokens: number
  maxOutputTokens: number | undefined
  /** By this answer's earlier calls. It stays reserved until the ending settles it. */
  spent?: Spend
}

/** A call with no limit could spend anything. */
const OUTPUT_TOKENS_WHERE_UNLIMITED = 8192
/** OpenAI refuses a lower limit. */
const FEWEST_OUTPUT_TOKENS = 16
const RESERVATION_RETRY_MS = 5000

export class Budgets {
  readonly #database: Database
  readonly #settings: BudgetSetting[]

  constructor(database: Database, settings: BudgetSetting[]) {
    this.#database = database
    this.#settings = settings
  }

  binding({ tenant, site }: Caller): BudgetSetting[] {
    return this.#settings.filter(
      ({ per, tenants, sites }) =>
        (tenants?.includes(tenant) ?? true) &&
        (site === undefined ? per !== 'site' && !sites : (sites?.includes(site) ?? true)),
    )
  }

  /** Reserves the most that a call can spend, and gives its output limit, clamped to what is left. Or refuses. */
  async reserve(transaction: Sql, call: PlannedCall): Promise<number | undefined> {
    const { caller, fence, model, inputTokens, spent } = call
    const budgets = this.binding(caller)
    if (budgets.length === 0) return call.maxOutputTokens
    // A site belongs to one tenant, so the tenant's lock covers it.
    const accounts = accountsOf(caller)
    await this.#database.lock(
      transaction,
      budgets.every(({ per }) => per === 'caller') ? accounts.caller : accounts.tenant,
    )

    const amountWith = (outputTokens: number) => ({
      tokens: (spent ? spent.inputTokens + spent.outputTokens : 0) + inputTokens + outputTokens,
      cost: (spent?.cost ?? 0) + costOf({ inputTokens, outputTokens }, model.prices),
    })
    const rates = { tokens: 1, cost: costOf({ inputTokens: 0, outputTokens: 1 }, model.prices) }
    let limit = call.maxOutputTokens ?? Math.min(OUTPUT_TOKENS_WHERE_UNLIMITED, model.contextTokens - inputTokens)
    const least = amountWith(Math.min(limit, FEWEST_OUTPUT_TOKENS))
    for (const standing of await standings(transaction, caller, budgets, fence.answerId)) {
      const { unit, remaining } = standing
      if (remaining < least[unit]) throw exceeded(standing, least[unit])
      if (rates[unit] > 0) limit = Math.min(limit, Math.floor((remaining - amountWith(0)[unit]) / rates[unit]))
    }
    await setReserved(transaction, fence, amountWith(limit))
    return limit
  }

  async report(caller: Caller): Promise<Omit<UsageReport, 'limits'>> {
    const { sql } = this.#database
    return {
      day: await readSpend(sql, ownerOf(caller), 'day'),
      month: await readSpend(sql, ownerOf(caller), 'month'),
      budgets: await standings(sql, caller, this.binding(caller), ''),
    }
  }
}

/** Days and months are UTC's. */
export function today(): string {
  return new Date().toISOString().slice(0, 10)
}

function endOf(period: Period): Date {
  const now = new Date()
  const [year, month, day] = [now.getUTCFullYear(), now.getUTCMonth(), now.getUTCDate()]
  return new Date(period === 'day' ? Date.UTC(year, month, day + 1) : Date.UTC(year, month + 1))
}

function firstDayOf(period: Period): string {
  return period === 'day' ? today() : `${today().slice(0, 8)}01`
}

async function readSpend(sql: Sql, account: string, period: Period): Promise<Spend> {
  const days = await readUsage(sql, account, firstDayOf(period))
  const total = (field: keyof Spend): number => days.reduce((sum, day) => sum + day[field], 0)
  return { inputTokens: total('inputTokens'), outputTokens: total('outputTokens'), cost: roundCost(total('cost')) }
}

async function standings(sql: Sql, caller: Caller, budgets: BudgetSetting[], except: string): Promise<Standing[]> {
  const all: Standing[] = []
  for (const { per: scope, period, ...limits } of budgets) {
    const account = accountsOf(caller)[scope] ?? ''
    const { spent, held } = await readBalance(sql, { scope, account, fromDay: firstDayOf(period), except })
    for (const unit of ['tokens', 'cost'] as const) {
      const limit = limits[unit]
      if (limit === undefined) continue
      const used = roundCost(spent[unit])
      const reserved = roundCost(held[unit])
      const remaining = Math.max(0, roundCost(limit - used - reserved))
      all.push({ scope, period, unit, limit, used, reserved, remaining, resetsAt: endOf(period).toISOString() })
    }
  }
  return all
}

function exceeded({ scope, period, unit, limit, used, resetsAt }: Standing, needed: number): Problem {
  const budget = `The ${scope}'s ${unit === 'cost' ? 'cost' : 'token'} budget of ${limit} a ${period}`
  const [detail, liftsAt] =
    limit - used >= needed
      ? [`${budget} is held by running answers until they end.`, Date.now() + RESERVATION_RETRY_MS]
      : [`${budget} has too little left until ${resetsAt}.`, Date.parse(resetsAt)]
  return limitReached('budget_exceeded', detail, { scope, period, unit, limit }, liftsAt)
}
