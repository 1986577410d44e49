import type { Caller } from '@millrace/service'
import { type Access, mayUse } from '../access.ts'
import type { ToolCheck, ToolSettings } from './settings.ts'
import type { Selection } from './tool.ts'

export interface ToolTaker extends Access {
  name: string
  maxTools?: number | undefined
}

/** What narrows the tools of some models for some callers: an assistant. */
export interface Narrowing extends Access, Selection {
  name?: string
  models?: string[] | undefined
}

type Lookup<Result> = (caller: Caller, selection: Selection) => Result

/** A fault for each model whose provider would refuse the tools of some caller. */
export function checkToolCounts(
  settings: ToolSettings,
  models: ToolTaker[],
  countFor: Lookup<number>,
  assistants: Narrowing[] = [{}],
): ToolCheck[] {
  return models.flatMap((model) => {
    const { name, maxTools } = model
    if (maxTools === undefined) return []
    const most = Math.max(...forEachUse(settings, model, assistants, countFor))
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
export function largestOffer<T>(
  settings: ToolSettings,
  model: ToolTaker,
  toolsFor: Lookup<T[]>,
  assistants: Narrowing[],
): T[] {
  return forEachUse(settings, model, assistants, toolsFor).sort((a, b) => b.length - a.length)[0] ?? []
}

/** Of each assistant that has the model: a caller for each tenant that a rule names and one for the rest, with every scope. */
function forEachUse<T>(
  { collections, servers }: ToolSettings,
  model: ToolTaker,
  assistants: Narrowing[],
  look: Lookup<T>,
): T[] {
  const rules: Access[] = [
    model,
    ...assistants,
    ...collections,
    ...servers,
    ...servers.flatMap(({ tools }) => Object.values(tools)),
  ]
  const scopes = rules.flatMap((rule) => rule.scopes ?? [])
  const tenants = new Set(['', ...rules.flatMap((rule) => rule.tenants ?? [])])
  const callers = [...tenants].map((tenant) => ({ tenant, user: '', scopes, expiresAt: Infinity }))
  return assistants
    .filter(({ models }) => models?.includes(model.name) ?? true)
    .flatMap((assistant) =>
      callers
        .filter((caller) => mayUse(caller, model) && mayUse(caller, assistant))
        .map((caller) => look(caller, assistant)),
    )
}
