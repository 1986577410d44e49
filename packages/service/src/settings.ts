import { z } from 'zod'
import { readConfigFile, type SectionName } from './config-file.ts'
import { describeIssue } from './describe-issue.ts'
import { SettingsError } from './settings-error.ts'

type Environment = Record<string, string | undefined>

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

export function readSettings(environment: Environment): RawSettings {
  const variables: Environment = {}
  for (const [name, value] of Object.entries(environment)) {
    // A secret is its exact bytes, which whoever signs tokens uses too.
    if (value?.trim()) variables[name] = name === 'MILLRACE_AUTH_SECRET' ? value : value.trim()
  }
  const file = variables.MILLRACE_CONFIG ? readConfigFile(variables.MILLRACE_CONFIG) : {}
  return {
    env: (schema) => parse(schema, variables),
    section(name, schema) {
      // Expanded only when asked for, so that a program needs none of the other's variables.
      const value = expand(file[name], name, variables)
      const isEmpty = typeof value === 'object' && Object.keys(value ?? {}).length === 0
      return parse(schema, isEmpty ? undefined : value, name)
    },
  }
}

function parse<Schema extends z.ZodType>(schema: Schema, value: unknown, root?: string): z.output<Schema> {
  const result = schema.safeParse(value)
  if (!result.success) throw new SettingsError(describeIssue(result.error, root))
  return result.data
}

/** Left empty, one of these could mean nobody or everybody, so it is kept for its schema to refuse. */
const restrictions = new Set(['tenants', 'scopes', 'sites', 'requiredScopes', 'includeTools'])

/** Fills in `${NAME}` and `${NAME:-default}` (`$${` is a literal `${`), and drops keys that have no value. */
function expand(value: unknown, path: string, variables: Environment): unknown {
  if (typeof value === 'string') {
    return value.replace(/\$\$\{|\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g, (_, name?: string, fallback?: string) => {
      const text = name === undefined ? '${' : (variables[name] ?? fallback)
      if (text === undefined) throw new SettingsError(`${path}: needs the variable ${name}, which is not set`)
      return text
    })
  }
  if (Array.isArray(value)) return value.map((item, index) => expand(item, `${path}[${index}]`, variables))
  if (typeof value !== 'object' || value === null) return value
  const entries = Object.entries(value).filter(([key, item]) => item !== null || restrictions.has(key))
  return Object.fromEntries(entries.map(([key, item]) => [key, expand(item, `${path}.${key}`, variables)]))
}
