import { hash } from 'node:crypto'
import type { Spend } from '@millrace/protocol'
import type { Caller } from '@millrace/service'
import { sql as fragment } from 'kysely'
import type { Fence } from './cluster.ts'
import type { Queries } from './database.ts'
import type { Sql } from './schema.ts'
import { type Statement, statement } from './statement.ts'

export interface Amount {
  tokens: number
  cost: number
}

/** The names that a caller's usage is added to. */
export interface Accounts {
  caller: string
  tenant: string
  site: string | undefined
  /** Only those of the caller's groups that have a budget. */
  groups: string[]
}

/** One account's spending since a day. */
export interface Period {
  scope: 'caller' | 'tenant' | 'site' | 'group'
  account: string
  fromDay: string
}

export interface Balance {
  usedTokens: number
  usedCost: number
  reservedTokens: number
  reservedCost: number
}

const SHARDS = 16
/** A claim lasts for one round trip. One that is this old was left by an instance that died. */
const CLAIM_MS = 5000
/** Lets a sum of binary fractions reach its limit. */
const ROUNDING = 1 + 1e-11

const accountColumns = { caller: statement`owner`, tenant: statement`tenant_account`, site: statement`site_account` }

/** Finds an account's rows in `running` and `budget_claims`. No group's account can be part of another's. */
function belongsTo({ scope, account }: Period): Statement {
  if (scope === 'group') return statement`replace(group_accounts, ${account}, '') != group_accounts`
  return statement`${accountColumns[scope]} = ${account}`
}

/** The caller's name in the store. It marks what they own, and is their account. */
export function ownerOf({ tenant, user }: Pick<Caller, 'tenant' | 'user'>): string {
  return JSON.stringify([tenant, user])
}

export function splitOwner(owner: string): Pick<Caller, 'tenant' | 'user'> {
  const [tenant, user] = JSON.parse(owner)
  return { tenant, user }
}

export function accountsOf(caller: Caller, budgetedGroups: string[]): Accounts {
  const { tenant, site } = caller
  const groups = budgetedGroups.map((group) => groupAccount(tenant, group))
  return { caller: ownerOf(caller), tenant: JSON.stringify({ tenant }), site: site && JSON.stringify({ site }), groups }
}

export function groupAccount(tenant: string, group: string): string {
  return JSON.stringify({ tenant, group })
}

/** Days and months are UTC's. */
export function today(): string {
  return new Date().toISOString().slice(0, 10)
}

export function addUsage(
  caller: Caller,
  { assistant = '', model, accounts }: { assistant: string | undefined; model: string; accounts: Accounts },
  { inputTokens, outputTokens, cost }: Spend,
): Statement[] {
  const groups = JSON.stringify(caller.groups ?? [])
  const groupsHash = caller.groups ? hash('sha256', groups, 'base64url') : ''
  const day = today()
  const shard = Math.floor(Math.random() * SHARDS)
  const shared = [accounts.site, accounts.tenant, ...accounts.groups].filter((account) => account !== undefined)
  return [
    statement`insert into usage (account, day, assistant, model, group_names, groups_hash, tenant, input_tokens, output_tokens, cost)
      values (${accounts.caller}, ${day}, ${assistant}, ${model}, ${groups}, ${groupsHash}, ${caller.tenant},
        ${inputTokens}, ${outputTokens}, ${cost})
      on conflict (account, day, assistant, model, groups_hash) do update set
        input_tokens = usage.input_tokens + excluded.input_tokens,
        output_tokens = usage.output_tokens + excluded.output_tokens, cost = usage.cost + excluded.cost`,
    ...shared.map(
      (account) => statement`insert into shared_usage (account, day, shard, tokens, cost)
        values (${account}, ${day}, ${shard}, ${inputTokens + outputTokens}, ${cost})
        on conflict (account, day, shard) do update set
          tokens = shared_usage.tokens + excluded.tokens, cost = shared_usage.cost + excluded.cost`,
    ),
  ]
}

/** A caller's spending on each day since one. */
export function readUsage(sql: Sql, owner: string, fromDay: string): Promise<(Spend & { day: string })[]> {
  const sum = <Name extends string>(column: string, name: Name) =>
    fragment<number>`sum(${fragment.ref(column)})`.as(name)
  return sql
    .selectFrom('usage')
    .select(['day', sum('input_tokens', 'inputTokens'), sum('output_tokens', 'outputTokens'), sum('cost', 'cost')])
    .where('account', '=', owner)
    .where('day', '>=', fromDay)
    .groupBy('day')
    .orderBy('day')
    .execute()
}

/**
 * What an account has spent, and what its running answers hold, apart from one. It is one statement, so an answer that
 * ends meanwhile is counted exactly once.
 */
export function selectBalance(period: Period, except: Statement): Statement<Balance> {
  const { scope, account, fromDay } = period
  const days =
    scope === 'caller'
      ? statement`select account, day, input_tokens + output_tokens as tokens, cost from usage`
      : statement`select account, day, tokens, cost from shared_usage`
  return statement`select * from
    (select coalesce(sum(tokens), 0) as "usedTokens", coalesce(sum(cost), 0) as "usedCost"
      from (${days}) as days where account = ${account} and day >= ${fromDay}) as used,
    (select coalesce(sum(reserved_tokens), 0) as "reservedTokens", coalesce(sum(reserved_cost), 0) as "reservedCost"
      from running where ${belongsTo(period)} and answer_id != coalesce((${except}), '')) as reserved`
}

/** Commits a claim to an amount, so that whoever reserves from the same budget from now on sees it. */
export async function addClaim(queries: Queries, answerId: string, accounts: Accounts, amount: Amount): Promise<void> {
  const { caller: owner, tenant, site, groups } = accounts
  const claim = statement`insert into budget_claims (answer_id, owner, tenant_account, site_account, group_accounts, tokens, cost, expires_at)
    values (${answerId}, ${owner}, ${tenant}, ${site}, ${groups.join('')}, ${amount.tokens}, ${amount.cost}, ${Date.now() + CLAIM_MS})
    on conflict (answer_id) do update set tokens = excluded.tokens, cost = excluded.cost, expires_at = excluded.expires_at`
  await queries.write({ changes: [claim] })
}

/** A guard that takes the claim away, provided that each limit covers all that is spent, reserved and claimed. */
export function redeemClaim(answerId: string, limits: (Period & Partial<Amount>)[]): Statement {
  return limits.reduce((guard, { tokens = Number.MAX_SAFE_INTEGER, cost = Number.MAX_SAFE_INTEGER, ...period }) => {
    const claimed = statement`select coalesce(sum(tokens), 0) as tokens, coalesce(sum(cost), 0) as cost
      from budget_claims where ${belongsTo(period)}`
    return statement`${guard} and (
      select "usedTokens" + "reservedTokens" + claimed.tokens <= cast(${tokens} as bigint)
        and "usedCost" + "reservedCost" + claimed.cost <= cast(${cost * ROUNDING} as double precision)
      from (${selectBalance(period, statement`${answerId}`)}) as balance, (${claimed}) as claimed)`
  }, statement`delete from budget_claims where answer_id = ${answerId}`)
}

/** Also clears away the claims of instances that died. */
export async function withdrawClaim(queries: Queries, answerId: string): Promise<void> {
  const withdrawal = statement`delete from budget_claims where answer_id = ${answerId} or expires_at < ${Date.now()}`
  await queries.write({ changes: [withdrawal] })
}

export function setReserved({ answerId, epoch }: Fence, { tokens, cost }: Amount): Statement {
  return statement`update running set reserved_tokens = ${tokens}, reserved_cost = ${cost}
    where answer_id = ${answerId} and epoch = ${epoch}`
}
