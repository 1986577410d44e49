import { type Caller, type RawSettings, readSiteTenants, SettingsError } from '@millrace/service'
import { z } from 'zod'
import type { NamedModel } from '../model/model.ts'

const ALL = 'leave the key out to apply the budget to all'
/** A list that matches nobody would leave everybody without a budget. */
const names = z
  .array(z.string().refine((name) => !name.includes('*'), `cannot be a pattern; list each name, or ${ALL}`))
  .min(1, `must not be empty; ${ALL}`)

/** A budget is for the callers who match each of these lists. Under `except`, matching any one is enough. */
const choiceShape = { groups: names.optional(), scopes: names.optional(), users: names.optional() }

const budgetSchema = z
  .strictObject({
    per: z.enum(['caller', 'tenant', 'site', 'group']),
    period: z.enum(['day', 'month']),
    tokens: z.int().nonnegative().optional(),
    cost: z.number().nonnegative().optional(),
    tenants: names.optional(),
    sites: names.optional(),
    ...choiceShape,
    except: z.strictObject(choiceShape).optional(),
  })
  .refine((budget) => budget.tokens !== undefined || budget.cost !== undefined, 'needs tokens or cost')
  .refine(({ per, groups }) => per !== 'group' || groups, 'needs groups, each of which gets the budget')
  .refine(
    ({ per, groups, scopes, users, except }) =>
      per === 'caller' || !(scopes || users || except || (groups && per !== 'group')),
    'a shared budget counts all who share it, so groups, scopes, users and except need "per: caller"',
  )

export type BudgetSetting = z.infer<typeof budgetSchema>

export function appliesTo(caller: Caller, budget: BudgetSetting): boolean {
  const { per, tenants, sites, except } = budget
  const { tenant, site } = caller
  const own = { groups: caller.groups ?? [], scopes: caller.scopes, users: [caller.user] }
  const matches = (choice: BudgetSetting['except']): (boolean | undefined)[] =>
    (['groups', 'scopes', 'users'] as const).map((key) => choice?.[key]?.some((name) => own[key].includes(name)))
  return (
    (tenants?.includes(tenant) ?? true) &&
    (site === undefined ? per !== 'site' && !sites : (sites?.includes(site) ?? true)) &&
    !matches(budget).includes(false) &&
    !matches(except).includes(true)
  )
}

export function readBudgets(raw: RawSettings): BudgetSetting[] {
  const budgets = raw.section('budgets', z.array(budgetSchema).default([]))
  const siteTenants = readSiteTenants(raw)
  for (const [index, budget] of budgets.entries()) checkSites(`budgets[${index}]`, budget, siteTenants)
  return budgets
}

function checkSites(at: string, { per, tenants, sites }: BudgetSetting, siteTenants: Map<string, string>): void {
  const choices = [...siteTenants.keys()].join(', ') || 'there are none'
  const stray = sites?.findIndex((site) => !siteTenants.has(site)) ?? -1
  if (stray !== -1) throw new SettingsError(`${at}.sites[${stray}]: must name one of the sites (${choices})`)
  if (per !== 'site' && !sites) return
  const isBinding = [...siteTenants].some(
    ([site, tenant]) => (sites?.includes(site) ?? true) && (tenants?.includes(tenant) ?? true),
  )
  if (!isBinding) throw new SettingsError(`${at}: applies to nobody, since it matches none of the sites (${choices})`)
}

/** A model with no prices would spend nothing of a cost budget, however much it was used. */
export function requirePrices(budgets: BudgetSetting[], models: NamedModel[]): void {
  const unpriced = models.find((model) => !model.prices)
  if (unpriced && budgets.some((budget) => budget.cost !== undefined)) {
    throw new SettingsError(`budgets: a cost budget needs prices for every model, and ${unpriced.name} has none`)
  }
}
