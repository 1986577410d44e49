import { cut } from '@millrace/protocol'
import { MOST_TOOLS, readClientTools, strictToolsOf } from '../answer/client-tools.ts'
import { offeredTools } from '../answer/run.ts'
import type { AnswerSpec } from '../answer/spec.ts'
import { assistantOf } from '../assistants/choice.ts'
import { invalidRequest } from '../errors.ts'
import type { NamedModel } from '../model/model.ts'
import type { ModelOptions, OptionName } from '../model/options.ts'
import type { Settings } from '../settings.ts'
import type { SchemaChecker } from '../structured/schema-checker.ts'
import type { Ask } from './ask.ts'

/** Above the 120,000 characters of names and values that OpenAI takes. */
const LONGEST_SCHEMA = 500_000

/** Adds the client's tools and model options to a spec. Refuses, by its name, one that cannot be honoured. */
export async function withClientOptions(
  base: AnswerSpec,
  ask: Ask,
  model: NamedModel,
  settings: Settings,
): Promise<AnswerSpec> {
  const { tools } = settings
  const assistant = assistantOf(settings, base.assistant)
  const modelOptions = modelOptionsOf(ask)
  if (!modelOptions && !ask.tools?.length) return base
  const { toolChoice } = modelOptions ?? {}
  const serverNames = offeredTools(tools, assistant, { ...base, cannotApprove: false, withoutTools: false }).map(
    ({ name }) => name,
  )
  const clientTools = await readClientTools(ask.tools ?? [], serverNames)
  const withoutTools = base.withoutTools || toolChoice === 'none'
  const spec = {
    ...base,
    modelOptions,
    withoutTools,
    clientTools: withoutTools ? [] : clientTools,
    strictTools: strictToolsOf(ask.tools),
  }

  const [lacking] = model.cannotHonour(modelOptions ?? {})
  if (lacking) throw invalidRequest(nameOf(ask, lacking), `the model ${model.name} cannot honour it`)
  const names = [...spec.clientTools, ...offeredTools(tools, assistant, spec)].map(({ name }) => name)
  if (typeof toolChoice === 'object' ? !names.includes(toolChoice.name) : toolChoice === 'required' && !names.length) {
    throw invalidRequest(nameOf(ask, 'toolChoice'), 'asks for a tool that is not offered')
  }
  return spec
}

/** Refuses a schema that no answer or call could be checked against, before the model is paid to follow it. */
export async function requireUsableSchema(checker: SchemaChecker, owner: string, ask: Ask): Promise<void> {
  const format = modelOptionsOf(ask)?.responseFormat
  const fault = typeof format === 'object' && (await faultOf(checker, owner, format.schema))
  if (fault) throw invalidRequest(nameOf(ask, 'responseFormat'), `the schema cannot be used: ${fault}`)
  // More tools than that are refused anyway.
  for (const { name, parameters } of strictToolsOf(ask.tools?.slice(0, MOST_TOOLS))) {
    const fault = await faultOf(checker, owner, parameters)
    if (fault) throw invalidRequest('tools', `the schema of "${cut(name, 64)}" cannot be enforced: ${fault}`)
  }
}

async function faultOf(checker: SchemaChecker, owner: string, schema: object): Promise<string | undefined> {
  const isTooLong = JSON.stringify(schema).length > LONGEST_SCHEMA
  return isTooLong ? `it is longer than ${LONGEST_SCHEMA} characters` : checker.findFault(owner, schema)
}

function modelOptionsOf({ options, responseFormat }: Ask): ModelOptions | undefined {
  return responseFormat ? { ...options?.modelOptions, responseFormat } : options?.modelOptions
}

function nameOf({ optionNames }: Ask, option: OptionName): string {
  return optionNames?.[option] ?? option
}
