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
  const callers = bestPlacedCallers(settings, models)
  return models.flatMap((model) => {
    const { name, maxTools = Infinity } = model
    const most = Math.max(...callers.filter((caller) => mayUse(caller, model)).map(countFor))
    if (most <= maxTools) return []
    return {
      name: `tools of model ${name}`,
      ok: false,
      detail: `a caller can be offered ${most} tools, and the provider refuses more than ${maxTools}`,
      fix: 'Narrow the tool servers with includeTools or excludeTools.',
    }
  })
}

/** One caller for each tenant that a rule names, and one for the rest, each with every scope. */
function bestPlacedCallers({ folders, servers }: ToolSettings, models: Access[]): Caller[] {
  const rules: Access[] = [...models, ...folders, ...servers, ...servers.flatMap(({ tools }) => Object.values(tools))]
  const scopes = rules.flatMap((rule) => rule.scopes ?? [])
  const tenants = new Set(['', ...rules.flatMap((rule) => rule.tenants ?? [])])
  return [...tenants].map((tenant) => ({ tenant, user: '', scopes, expiresAt: Infinity }))
}
