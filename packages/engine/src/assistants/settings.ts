import { plainName, type RawSettings, SettingsError } from '@millrace/service'
import { z } from 'zod'
import { accessShape } from '../access.ts'
import { SEARCH_TOOL } from '../knowledge/search-tool.ts'
import type { ToolSettings } from '../tools/settings.ts'
import { findUnknownVariable, parseTemplate, variableNames } from './template.ts'

const names = z.array(z.string().min(1))

const instructionsSchema = z.string().superRefine((text, context) => {
  const unknown = findUnknownVariable(text)
  if (unknown) context.addIssue(`has the unknown variable ${unknown}; there are ${variableNames.join(', ')}`)
})

/** Strict, because a mistyped `tools` or `tenants` would remove that restriction. */
const assistantSchema = z.strictObject({
  title: z.string().min(1).optional(),
  description: z.string().default(''),
  instructions: instructionsSchema.default('').transform(parseTemplate),
  clientInstructions: z.enum(['allow', 'ignore', 'refuse']).default('allow'),
  starters: names.max(20).default([]),
  timeZone: z.string().refine(isTimeZone, 'must be a time zone such as Europe/Oslo').default('UTC'),
  models: names.min(1).optional(),
  tools: names.optional(),
  documents: names.optional(),
  ...accessShape,
})

// An object lists names that are numbers first, which would change the default.
const nameSchema = plainName.regex(/\D/, 'must not be a number')

export type Assistant = z.output<typeof assistantSchema> & { name: string }

/** Serves where none is configured. Its name is not stored, so its sessions go on once some are. */
export const DEFAULT_ASSISTANT: Assistant = { ...assistantSchema.parse({ title: 'Assistant' }), name: 'default' }

/** Never empty. */
export function readAssistants(raw: RawSettings): Assistant[] {
  const entries = Object.entries(
    raw.section('assistants', z.record(nameSchema, assistantSchema.prefault({})).default({})),
  )
  return entries.length > 0 ? entries.map(([name, entry]) => ({ ...entry, name })) : [DEFAULT_ASSISTANT]
}

/** Throws a `SettingsError` for an assistant that names a model, a tool or a collection that is not configured. */
export function checkAssistants(
  assistants: Assistant[],
  models: { name: string }[],
  { servers, collections }: ToolSettings,
  functions: { name: string }[] = [],
): void {
  for (const assistant of assistants.filter((one) => one !== DEFAULT_ASSISTANT)) {
    const at = `assistants.${assistant.name}`
    if (models.some(({ name }) => name === assistant.name))
      throw new SettingsError(`${at}: has a model's name, and clients give either as "model"`)
    const offered = { models, tools: [...servers, ...functions], documents: collections }
    // Which tools a server has is not known until it is reached.
    const mayBeTool = (name: string): boolean =>
      name === SEARCH_TOOL || servers.some((server) => name.startsWith(`${server.name}__`))
    for (const key of ['models', 'tools', 'documents'] as const) {
      const known = offered[key].map(({ name }) => name)
      const unknown = assistant[key]?.find((name) => !known.includes(name) && !(key === 'tools' && mayBeTool(name)))
      if (unknown === undefined) continue
      throw new SettingsError(
        `${at}.${key}: "${unknown}" is not one of those configured: ${known.join(', ') || 'none'}`,
      )
    }
  }
}

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }))
  } catch {
    return false
  }
}
