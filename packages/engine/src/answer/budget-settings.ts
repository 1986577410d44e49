import { type RawSettings, readSiteNames, SettingsError } from '@millrace/service'
import { z } from 'zod'
import type { NamedModel } from '../model/model.ts'

const budgetSchema = z
  .strictObject({
    per: z.enum(['caller', 'tenant', 'site']),
    period: z.enum(['day', 'month']),
    tokens: z.int().nonnegative().optional(),
    cost: z.number().nonnegative().optional(),
    tenants: z.array(z.string()).optional(),
    sites: z.array(z.string()).optional(),
  })
  .refine((budget) => budget.tokens !== undefined || budget.cost !== undefined, 'needs tokens or cost')

export type BudgetSetting = z.infer<typeof budgetSchema>

export function readBudgets(raw: RawSettings): BudgetSetting[] {
  const budgets = raw.section('budgets', z.array(budgetSchema).default([]))
  const known = readSiteNames(raw)
  for (const [index, { sites = [] }] of budgets.entries()) {
    const stray = sites.findIndex((site) => !known.includes(site))
    if (stray === -1) continue
    const choices = known.join(', ') || 'there are none'
    throw new SettingsError(`budgets[${index}].sites[${stray}]: must name one of the sites (${choices})`)
  }
  return budgets
}

/** A model with no prices would spend nothing of a cost budget, however much it was used. */
export function requirePrices(budgets: BudgetSetting[], models: NamedModel[]): void {
  const unpriced = models.find((model) => !model.prices)
  if (unpriced && budgets.some((budget) => budget.cost !== undefined)) {
    throw new SettingsError(`budgets: a cost budget needs prices for every model, and ${unpriced.name} has none`)
  }
}
