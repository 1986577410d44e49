import type { Spend, UsageReport } from '@millrace/protocol'
import type { Caller } from '@millrace/service'
import { costOf, roundCost } from '../answer/usage.ts'
import { ChatError } from '../errors.ts'
import type { NamedModel } from '../model/model.ts'
import type { Queries } from '../store/database.ts'
import { type Statement, statement, type Write } from '../store/statement.ts'
import {
  type Accounts,
  type Amount,
  accountsOf,
  addClaim,
  type Balance,
  groupAccount,
  type Period,
  readUsage,
  redeemClaim,
  selectBalance,
  today,
  withdrawClaim,
} from '../store/usage.ts'
import { appliesTo, type BudgetSetting } from './settings.ts'

type Standing = UsageReport['budgets'][number]
type BalanceName = `balance${number}`
export type Balances = Partial<Record<BalanceName, Balance>>

export interface PlannedCall {
  model: NamedModel
  inputTokens: number
  maxOutputTokens: number | undefined
  /** What this answer's earlier calls have spent. It stays reserved until the ending adds it to the usage. */
  spent?: Spend | undefined
}

export interface Reservation {
  amount: Amount
  /** The call's output limit, lowered to what the budgets have left. */
  maxOutputTokens: number | undefined
}

export const NOTHING_RESERVED: Amount = { tokens: 0, cost: 0 }
/** A call with no limit could spend anything. */
const OUTPUT_TOKENS_WHERE_UNLIMITED = 8192
/** OpenAI refuses a lower limit. */
const FEWEST_OUTPUT_TOKENS = 16
const RESERVATION_RETRY_MS = 5000

/**
 * The budgets that apply to one caller. Reserving takes no lock: it reads the balances, decides, commits a claim, and
 * then writes only if every budget covers all claims. Of two that race, at least one sees the other's claim, and that
 * one reads again. So nothing is overspent, and nobody is refused for a claim that came to nothing.
 */
export class Budgets {
  readonly accounts: Accounts
  readonly #budgets: (BudgetSetting & Period & { group?: string })[]

  constructor(settings: BudgetSetting[], caller: Caller) {
    const own = settings.filter((budget) => appliesTo(caller, budget))
    const groupsOf = ({ per, groups }: BudgetSetting): string[] =>
      per === 'group' ? (caller.groups ?? []).filter((group) => groups?.includes(group)) : []
    this.accounts = accountsOf(caller, [...new Set(own.flatMap(groupsOf))].sort())
    this.#budgets = own.flatMap((budget): (BudgetSetting & Period)[] => {
      const { per } = budget
      const common = { ...budget, scope: per, fromDay: firstDayOf(budget.period) }
      if (per !== 'group') return [{ ...common, account: this.accounts[per] ?? '' }]
      return groupsOf(budget).map((group) => ({ ...common, group, account: groupAccount(caller.tenant, group) }))
    })
  }

  /** `except` gives the id of an answer whose reservation is left out. */
  selectBalances(except: Statement = statement`null`): Record<BalanceName, Statement<Balance>> {
    return Object.fromEntries(this.#budgets.map((budget, index) => [`balance${index}`, selectBalance(budget, except)]))
  }

  /** The most that a call could spend if the budgets had no end. */
  wanted(call: PlannedCall): Reservation {
    if (this.#budgets.length === 0) return { amount: NOTHING_RESERVED, maxOutputTokens: call.maxOutputTokens }
    const limit = wantedOutput(call)
    return { amount: amountOf(call, limit), maxOutputTokens: limit }
  }

  /** What the balances allow a call to reserve. Throws if that is too little for any answer. */
  allowed(call: PlannedCall, balances: Balances): Reservation {
    const wanted = this.wanted(call)
    if (this.#budgets.length === 0) return wanted
    let limit = wanted.maxOutputTokens as number
    const rates = { tokens: 1, cost: costOf({ inputTokens: 0, outputTokens: 1 }, call.model.prices) }
    const least = amountOf(call, Math.min(limit, FEWEST_OUTPUT_TOKENS))
    for (const standing of this.#standings(balances)) {
      const { unit, remaining } = standing
      if (remaining < least[unit]) throw exceeded(standing, least[unit])
      if (rates[unit] > 0) limit = Math.min(limit, Math.floor((remaining - amountOf(call, 0)[unit]) / rates[unit]))
    }
    return { amount: amountOf(call, limit), maxOutputTokens: limit }
  }

  /** Makes a write that reserves `amount`, unless others took the room or changed the store first. */
  async commit(queries: Queries, answerId: string, amount: Amount, write: Write): Promise<boolean> {
    if (this.#budgets.length === 0) return queries.write(write)
    await addClaim(queries, answerId, this.accounts, amount)
    const guards = [redeemClaim(answerId, this.#budgets), ...(write.guards ?? [])]
    if (await queries.write({ ...write, guards })) return true
    await withdrawClaim(queries, answerId)
    return false
  }

  async report(queries: Queries): Promise<Omit<UsageReport, 'limits'>> {
    const days = await readUsage(queries.sql, this.accounts.caller, firstDayOf('month'))
    const balances = this.#budgets.length > 0 ? await queries.read(this.selectBalances()) : {}
    return {
      day: totalOf(days.filter(({ day }) => day >= today())),
      month: totalOf(days),
      budgets: this.#standings(balances),
    }
  }

  #standings(balances: Balances): Standing[] {
    return this.#budgets.flatMap(({ scope, group, period, ...limits }, index) => {
      const { usedTokens, usedCost, reservedTokens, reservedCost } = balances[`balance${index}`] as Balance
      const resetsAt = endOf(period).toISOString()
      const standing = (unit: keyof Amount, used: number, reserved: number): Standing | [] => {
        const limit = limits[unit]
        if (limit === undefined) return []
        const remaining = Math.max(0, roundCost(limit - used - reserved))
        return { scope, ...(group && { group }), period, unit, limit, used, reserved, remaining, resetsAt }
      }
      return [
        standing('tokens', usedTokens, reservedTokens),
        standing('cost', roundCost(usedCost), roundCost(reservedCost)),
      ].flat()
    })
  }
}

function amountOf({ model, inputTokens, spent }: PlannedCall, outputTokens: number): Amount {
  return {
    tokens: (spent ? spent.inputTokens + spent.outputTokens : 0) + inputTokens + outputTokens,
    cost: (spent?.cost ?? 0) + costOf({ inputTokens, outputTokens }, model.prices),
  }
}

function totalOf(days: Spend[]): Spend {
  const total = (field: keyof Spend): number => days.reduce((sum, day) => sum + day[field], 0)
  return { inputTokens: total('inputTokens'), outputTokens: total('outputTokens'), cost: roundCost(total('cost')) }
}

function firstDayOf(period: BudgetSetting['period']): string {
  return period === 'day' ? today() : `${today().slice(0, 8)}01`
}

function endOf(period: BudgetSetting['period']): Date {
  const now = new Date()
  const [year, month, day] = [now.getUTCFullYear(), now.getUTCMonth(), now.getUTCDate()]
  return new Date(period === 'day' ? Date.UTC(year, month, day + 1) : Date.UTC(year, month + 1))
}

function exceeded({ scope, group, period, unit, limit, used, resetsAt }: Standing, needed: number): ChatError {
  const budget = `The ${group ? `group ${group}` : scope}'s ${unit === 'cost' ? 'cost' : 'token'} budget of ${limit} a ${period}`
  const [message, liftsAt] =
    limit - used >= needed
      ? [`${budget} is held by running answers until they end.`, Date.now() + RESERVATION_RETRY_MS]
      : [`${budget} has too little left until ${resetsAt}.`, Date.parse(resetsAt)]
  return new ChatError('budget_exceeded', message, { limit: { scope, group, period, unit, limit }, liftsAt })
}

/** A call's output limit under budgets that have room. */
export function wantedOutput({ model, inputTokens, maxOutputTokens }: PlannedCall): number {
  return maxOutputTokens ?? Math.min(OUTPUT_TOKENS_WHERE_UNLIMITED, model.contextTokens - inputTokens)
}
