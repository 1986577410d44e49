import { isDeepStrictEqual } from 'node:util'
import type { z } from 'zod'
import { nameLists, proseKeys } from './config-mistakes.ts'
import { describeIssue, nameOf, UNKNOWN_FIELD } from './describe-issue.ts'
import { didYouMean } from './near-miss.ts'
import { explainDot, explainDotInText, SEPARATOR_IN_NUMBER } from './numbers.ts'
import { SettingsError } from './settings-error.ts'
import type { Environment } from './variables.ts'

type Path = PropertyKey[]

/** `${NAME}` or `${NAME:-default}`. */
const variable = /\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/
/** `$${` is a literal `${`. */
const placeholders = new RegExp(`\\$\\$\\{|${variable.source}`, 'g')
const oneVariable = new RegExp(`^${variable.source}$`)
/** A variable as Compose, a shell or an editor writes it, or one that is never closed. */
const foreignVariable = /\$\{\s*[A-Za-z_]\w*(\s*\}|[:?+=-]|$)/

/** Left empty, one of these could mean nobody or everybody, so it is kept for its schema to refuse. */
const restrictions = new Set(['tenants', 'scopes', 'sites', 'requiredScopes', 'includeTools'])
const sectionRestrictions: Record<string, string[]> = {
  assistants: ['models', 'tools', 'documents'],
  budgets: ['users', 'groups'],
}

/** The names of the variables that a config file refers to. */
export function variablesIn(file: object): Set<string> {
  return new Set([...JSON.stringify(file).matchAll(placeholders)].flatMap(([, name]) => name ?? []))
}

/** Fills in a section's variables and parses it. A known key with no value is absent; an unknown one is refused. */
export function parseSection<Schema extends z.ZodType>(
  name: string,
  written: unknown,
  schema: Schema,
  variables: Environment,
): z.output<Schema> {
  // A variable is text until the schema asks for a number or a boolean in its place, so a secret of digits stays text.
  const typedPlaces = new Set<string>()
  const fill = (): unknown =>
    mapStrings(written, [], (text, path) => {
      const filled = fillIn(text, variables, [name, ...path])
      const list = String(path.at(-2))
      const isName = typeof path.at(-1) === 'number' && (restrictions.has(list) || nameLists.has(list))
      if (isName && oneVariable.test(text) && filled.includes(',') && !/^CN=/i.test(filled)) {
        throw new SettingsError(`${nameOf([name, ...path])}: its variable holds a list; give each name its own item`)
      }
      const isTyped = oneVariable.test(text) && typedPlaces.has(JSON.stringify(path))
      const doubt = isTyped ? explainDot(filled, path) : explainDotInText(path.at(-1), filled)
      if (doubt) throw new SettingsError(`${nameOf([name, ...path])}: ${doubt}`)
      return isTyped ? toScalar(filled) : filled
    })

  const kept = new Set([...restrictions, ...(sectionRestrictions[name] ?? [])])
  for (;;) {
    const filled = fill()
    const present = unlessEmpty(withoutEmptyKeys(filled, kept))
    const result = schema.safeParse(present, { error: explain })
    const issues = result.error?.issues ?? []
    const placesBefore = typedPlaces.size
    for (const { path } of issues.filter(wantsScalar)) typedPlaces.add(JSON.stringify(path))
    if (typedPlaces.size > placesBefore) continue

    const whole = isDeepStrictEqual(present, filled) ? result : schema.safeParse(filled, { error: explain })
    const unknownKeys = whole.error?.issues.filter(({ code }) => code === 'unrecognized_keys') ?? []
    if (result.success && unknownKeys.length === 0) return result.data
    throw new SettingsError(describeIssue({ issues: [...unknownKeys, ...issues] }, name))
  }
}

function fillIn(text: string, variables: Environment, path: Path): string {
  const isFreeText = path.some((key) => proseKeys.has(String(key)) || key === 'extraBody')
  if (!isFreeText) refuseForeignVariables(text, path)
  return text.replace(placeholders, (_, name?: string, fallback?: string) => {
    const value = name === undefined ? '${' : (variables[name] ?? fallback)
    if (value === undefined) throw new SettingsError(`${nameOf(path)}: needs the variable ${name}, which is not set`)
    return value
  })
}

/** Left as text, a variable's name would serve as the secret, and anyone who has read the file would know it. */
function refuseForeignVariables(text: string, path: Path): void {
  if (foreignVariable.test(text.replace(placeholders, ''))) {
    throw new SettingsError(
      `${nameOf(path)}: has a variable in a form that would stay text; write \${NAME} or \${NAME:-default}, or $\${ for the text itself`,
    )
  }
  if ([...text.matchAll(placeholders)].some(([, , fallback]) => fallback?.includes('${')))
    throw new SettingsError(`${nameOf(path)}: has a variable inside the default of another; use one variable`)
}

function wantsScalar(issue: z.core.$ZodIssue): boolean {
  return issue.code === 'invalid_type' && ['number', 'boolean'].includes(issue.expected)
}

function toScalar(text: string): unknown {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === 'true'
  return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text
}

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys') {
    const { shape = {} } = issue.inst as Partial<z.ZodObject>
    return UNKNOWN_FIELD + didYouMean(issue.keys[0] ?? '', Object.keys(shape))
  }
  const wantsNumber = issue.code === 'invalid_type' && issue.expected === 'number'
  return wantsNumber && /^\d+([,._'’\s]\d+)+$/.test(String(issue.input)) && Number.isNaN(Number(issue.input))
    ? SEPARATOR_IN_NUMBER
    : undefined
}

function mapStrings(value: unknown, path: Path, change: (text: string, path: Path) => unknown): unknown {
  if (typeof value === 'string') return change(value, path)
  if (Array.isArray(value)) return value.map((item, index) => mapStrings(item, [...path, index], change))
  if (typeof value !== 'object' || value === null) return value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, [...path, key], change)]))
}

function withoutEmptyKeys(value: unknown, kept: Set<string>): unknown {
  if (Array.isArray(value)) return value.map((item) => withoutEmptyKeys(item, kept))
  if (typeof value !== 'object' || value === null) return value
  const entries = Object.entries(value).filter(([key, item]) => item !== null || kept.has(key))
  return Object.fromEntries(entries.map(([key, item]) => [key, withoutEmptyKeys(item, kept)]))
}

function unlessEmpty(value: unknown): unknown {
  return typeof value === 'object' && Object.keys(value ?? {}).length === 0 ? undefined : value
}
