import type { Caller } from '@millrace/service'
import { type Access, mayUse } from '../access.ts'
import type { ToolCheck, ToolSettings } from './settings.ts'

export interface ToolTaker extends Access {
  name: string
  maxTools?: number | undefined
}

/** A fault for each model whose provider would refuse the tools of some caller. */
export function checkToolCounts(
  settings: ToolSettings,
  models: ToolTaker[],
  countFor: (caller: Caller) => number,
): ToolCheck[] {
  return models.flatMap((model) => {
    const { name, maxTools = Infinity } = model
    const most = Math.max(...callersOf(settings, model).map(countFor))
    if (most <= maxTools) return []
    return {
      name: `tools of model ${name}`,
      ok: false,
      detail: `a caller can be offered ${most} tools, and the provider refuses more than ${maxTools}`,
      fix: 'Narrow the tool servers with includeTools or excludeTools.',
    }
  })
}

/** The tools of whichever of the model's callers is offered the most. */
export function largestOffer<T>(settings: ToolSettings, model: Access, toolsFor: (caller: Caller) => T[]): T[] {
  return (
    callersOf(settings, model)
      .map(toolsFor)
      .sort((a, b) => b.length - a.length)[0] ?? []
  )
}

/** Of those who may use the model: one for each tenant that a rule names, and one for the rest, with every scope. */
function callersOf({ folders, servers }: ToolSettings, model: Access): Caller[] {
  const rules: Access[] = [model, ...folders, ...servers, ...servers.flatMap(({ tools }) => Object.values(tools))]
  const scopes = rules.flatMap((rule) => rule.scopes ?? [])
  const tenants = new Set(['', ...rules.flatMap((rule) => rule.tenants ?? [])])
  return [...tenants]
    .map((tenant) => ({ tenant, user: '', scopes, expiresAt: Infinity }))
    .filter((caller) => mayUse(caller, model))
}
