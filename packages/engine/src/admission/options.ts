import { readClientTools } from '../answer/client-tools.ts'
import { offeredTools } from '../answer/run.ts'
import type { AnswerSpec } from '../answer/spec.ts'
import { assistantOf } from '../assistants/choice.ts'
import { invalidRequest } from '../errors.ts'
import type { NamedModel } from '../model/model.ts'
import type { ModelOptions, OptionName } from '../model/options.ts'
import type { Settings } from '../settings.ts'
import type { SchemaChecker } from '../structured/schema-checker.ts'
import type { Ask } from './admission.ts'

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
  const spec = { ...base, modelOptions, withoutTools, clientTools: withoutTools ? [] : clientTools }

  const [lacking] = model.cannotHonour(modelOptions ?? {})
  if (lacking) throw invalidRequest(nameOf(ask, lacking), `the model ${model.name} cannot honour it`)
  const names = [...spec.clientTools, ...offeredTools(tools, assistant, spec)].map(({ name }) => name)
  if (typeof toolChoice === 'object' ? !names.includes(toolChoice.name) : toolChoice === 'required' && !names.length) {
    throw invalidRequest(nameOf(ask, 'toolChoice'), 'asks for a tool that is not offered')
  }
  return spec
}

/** Refuses a schema that no answer could be checked against, before the model is paid to follow it. */
export async function requireUsableSchema(checker: SchemaChecker, owner: string, ask: Ask): Promise<void> {
  const format = modelOptionsOf(ask)?.responseFormat
  if (typeof format !== 'object') return
  const fault =
    JSON.stringify(format.schema).length > LONGEST_SCHEMA
      ? `it is longer than ${LONGEST_SCHEMA} characters`
      : await checker.findFault(owner, format.schema)
  if (fault) throw invalidRequest(nameOf(ask, 'responseFormat'), `the schema cannot be used: ${fault}`)
}

function modelOptionsOf({ options, responseFormat }: Ask): ModelOptions | undefined {
  return responseFormat ? { ...options?.modelOptions, responseFormat } : options?.modelOptions
}

function nameOf({ optionNames }: Ask, option: OptionName): string {
  return optionNames?.[option] ?? option
}
