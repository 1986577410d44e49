import { z } from 'zod'
import { type SectionName, sectionNames } from './config-file.ts'
import { readConfigFile } from './config-reader.ts'
import { parseSection, variablesIn } from './config-section.ts'
import { describeIssue } from './describe-issue.ts'
import { didYouMean } from './near-miss.ts'
import { SettingsError } from './settings-error.ts'
import { type Environment, refuseMistypedVariables } from './variables.ts'

/** The environment and the config file, from which each module takes its own part. Both throw `SettingsError`. */
export interface RawSettings {
  /** Parses the environment. Empty and blank variables are absent. */
  env<Schema extends z.ZodType>(schema: Schema): z.output<Schema>
  /** Parses one top-level key of the config file. An absent or empty section is parsed as undefined. */
  section<Schema extends z.ZodType>(name: SectionName, schema: Schema): z.output<Schema>
}

/** A variable that holds a comma-separated list. */
export const commaList = z.string().transform((text) => text.split(/[\s,]+/).filter(Boolean))

export const httpUrl = z.url({
  protocol: /^https?$/,
  error: ({ input }) =>
    input === undefined ? 'is required' : 'must be an address that starts with http:// or https://',
})

/** `sections` take the place of the config file's of the same name. */
export function readSettings(environment: Environment, sections: Record<string, unknown> = {}): RawSettings {
  const variables: Environment = {}
  for (const [name, value] of Object.entries(environment)) {
    // A secret is its exact bytes, which whoever signs tokens uses too.
    if (value?.trim()) variables[name] = name === 'MILLRACE_AUTH_SECRET' ? value : value.trim()
  }
  const unknown = Object.keys(sections).find((name) => !sectionNames.includes(name as SectionName))
  if (unknown !== undefined) throw new SettingsError(`${unknown}: unknown option${didYouMean(unknown, sectionNames)}`)
  const file = { ...(variables.MILLRACE_CONFIG && readConfigFile(variables.MILLRACE_CONFIG)), ...sections }
  refuseMistypedVariables(variables, variablesIn(file))
  return {
    env(schema) {
      const result = schema.safeParse(variables)
      if (!result.success) throw new SettingsError(describeIssue(result.error))
      return result.data
    },
    // Filled in only when asked for, so that a program needs none of the other's variables.
    section: (name, schema) => parseSection(name, file[name], schema, variables),
  }
}
