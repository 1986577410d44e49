import { unescape as decodePercents } from 'node:querystring'
import { cut } from '@millrace/protocol'
import { isJsonObject, type JsonObject } from './json.ts'

const MAX_LENGTH = 100_000
const MAX_DEPTH = 40
/** How many references and alternatives are merged at the top. It also ends a circle of references. */
const MAX_PARTS = 500
/** How many schemas and names one pass may go over. A schema that fits `MAX_LENGTH` needs fewer, unless its parts repeat. */
const MAX_STEPS = 25_000
/** More than JSON Schema has. Past this, each keyword of a schema counts as a step. */
const USUAL_KEYWORDS = 100
const MAX_ENUM_VALUES = 1000
const MAX_ENUM_LENGTH = 20_000

const TYPES = new Set<unknown>(['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'])
const COMBINERS = ['allOf', 'anyOf', 'oneOf']
const NOT_AT_THE_TOP = new Set([...COMBINERS, '$schema', '$ref', 'enum', 'const', 'not', 'if', 'then', 'else'])
const HOLDS_ONE = new Set(['items', 'additionalProperties', 'contains', 'propertyNames', 'not', 'if', 'then', 'else'])
const HOLDS_LIST = new Set([...COMBINERS, 'prefixItems'])
const HOLDS_MAP = new Set(['properties', 'patternProperties', '$defs', 'definitions'])

/** A tool that no provider would take. The message says why, and is fit to show. */
export class UnusableTool extends Error {}

/** One pass over a schema. Its counts end the work early, since a caller's schema is read on the main thread. */
class Pass {
  readonly root: unknown
  #steps = 0
  #parts = 0

  constructor(root: unknown) {
    this.root = root
  }

  countSteps(count: number): void {
    this.#steps += count
    if (this.#steps > MAX_STEPS) throw new UnusableTool(`its schema has more than ${MAX_STEPS} fields, with repeats`)
  }

  countPart(): void {
    if (++this.#parts > MAX_PARTS) throw new UnusableTool(`its schema combines more than ${MAX_PARTS} parts`)
  }
}

/**
 * A tool's JSON Schema in a form that providers accept: one that they refuse fails every question, whether or not it
 * needs the tool. A repair only ever allows more, since the tool still checks its own arguments.
 *
 * @example
 * repairParameters({ properties: { tags: { type: 'array' } } })
 * // { type: 'object', properties: { tags: { type: 'array', items: {} } } }
 */
export function repairParameters(written: unknown): JsonObject {
  const root = repair(written, new Pass(written), 0)
  const shape = objectShape(root, new Pass(root))
  if (!shape) throw new UnusableTool('its arguments are not an object')
  const { properties, required, choices } = shape
  const description = [root.description, ...choices].filter(Boolean).join(' ')
  const parameters = {
    ...Object.fromEntries(Object.entries(root).filter(([keyword]) => !NOT_AT_THE_TOP.has(keyword))),
    type: 'object',
    properties,
    ...(required.length > 0 && { required }),
    ...(description && { description }),
  }
  if (JSON.stringify(parameters).length > MAX_LENGTH) {
    throw new UnusableTool(`its schema is longer than ${MAX_LENGTH} characters`)
  }
  // Once more, since merging has moved what some references point at.
  return repair(parameters, new Pass(parameters), 0)
}

function repair(written: unknown, pass: Pass, depth: number): JsonObject {
  if (depth > MAX_DEPTH) throw new UnusableTool(`its schema is nested more than ${MAX_DEPTH} deep`)
  pass.countSteps(1)
  if (!isJsonObject(written)) return TYPES.has(written) ? repair({ type: written }, pass, depth) : {}
  const inner = (schema: unknown): JsonObject => repair(schema, pass, depth + 1)
  const keywords = Object.keys(written)
  if (keywords.length > USUAL_KEYWORDS) pass.countSteps(keywords.length)
  const schema = { ...written }
  for (const keyword of keywords) {
    schema[keyword] = repairKeyword(keyword, schema[keyword], inner)
    if (schema[keyword] === undefined) delete schema[keyword]
  }
  if ('$ref' in schema && !resolve(schema.$ref, pass.root)) delete schema.$ref
  if (allows(schema.type, 'array')) schema.items ??= {}
  return withShortEnum(schema)
}

function allows(types: unknown, type: string): boolean {
  return Array.isArray(types) ? types.includes(type) : types === type
}

/** Undefined for a keyword that is to be dropped. */
function repairKeyword(keyword: string, value: unknown, inner: (schema: unknown) => JsonObject): unknown {
  const list = Array.isArray(value) && value.length > 0 ? value : undefined
  if (keyword === 'additionalProperties' && typeof value === 'boolean') return value
  if (keyword === 'items' && list) return { anyOf: list.map(inner) }
  if (value === null) return keyword === 'default' || keyword === 'const' ? null : undefined
  if (HOLDS_ONE.has(keyword)) return inner(value)
  if (HOLDS_LIST.has(keyword)) return list?.map(inner)
  if (HOLDS_MAP.has(keyword)) {
    const named = isJsonObject(value) ? value : {}
    const names = Object.keys(named).filter((name) => named[name] !== false)
    return Object.fromEntries(names.map((name) => [name, inner(named[name])]))
  }
  switch (keyword) {
    case 'type': {
      const types = (list ?? [value]).map((type) => (typeof type === 'string' ? type.toLowerCase() : ''))
      if (!types.every((type) => TYPES.has(type))) return undefined
      return list ? [...new Set(types)] : types[0]
    }
    case 'required':
      return list?.every((name) => typeof name === 'string') ? [...new Set(list)] : undefined
    case 'enum':
      return list
    case 'title':
    case 'description':
      return typeof value === 'string' ? value : undefined
    case 'exclusiveMinimum':
    case 'exclusiveMaximum':
      // A flag in draft 4, and a number since.
      return typeof value === 'boolean' ? undefined : value
    default:
      return value
  }
}

function withShortEnum(schema: JsonObject): JsonObject {
  if (!Array.isArray(schema.enum)) return schema
  const { enum: values, ...rest } = schema
  if (values.length <= MAX_ENUM_VALUES && JSON.stringify(values).length <= MAX_ENUM_LENGTH) return schema
  const examples = cut(JSON.stringify(values.slice(0, 10)), 500)
  const note = `One of ${values.length} fixed values, too many to list, such as ${examples}.`
  return { ...rest, description: [rest.description, note].filter(Boolean).join(' ') }
}

/** What a reference into the same schema points at. No provider fetches any other. */
function resolve(reference: unknown, root: unknown): JsonObject | undefined {
  if (typeof reference !== 'string' || !/^#(\/|$)/.test(reference)) return undefined
  let target = root
  for (const step of reference.split('/').slice(1)) {
    const key = decodePercents(step).replaceAll('~1', '/').replaceAll('~0', '~')
    target = (target as JsonObject | undefined)?.[key]
  }
  return isJsonObject(target) ? target : undefined
}

interface ObjectShape {
  properties: JsonObject
  required: string[]
  /** Sentences that keep, for the model, what merging alternatives loses. */
  choices: string[]
}

/** Merges a schema's references and alternatives into one object. Undefined if it allows no object. */
function objectShape(schema: JsonObject, pass: Pass): ObjectShape | undefined {
  if (!allows(schema.type ?? 'object', 'object')) return undefined
  pass.countPart()
  const shapesOf = (schemas: unknown): ObjectShape[] =>
    ([schemas ?? []].flat() as JsonObject[]).flatMap((part) => objectShape(part, pass) ?? [])
  const { properties = {}, required = [] } = schema as Partial<ObjectShape>
  const own: ObjectShape = { properties, required, choices: [] }
  const alternatives = [shapesOf(schema.anyOf), shapesOf(schema.oneOf)].filter((shapes) => shapes.length > 0)
  const all = [
    own,
    ...shapesOf(resolve(schema.$ref, pass.root)),
    ...shapesOf(schema.allOf),
    ...alternatives.map(eitherOf),
  ]
  for (const shape of all) pass.countSteps(Object.keys(shape.properties).length + shape.required.length)
  if (all.length === 1) return own
  return {
    properties: mergeProperties(all, (schemas) => Object.assign({}, ...schemas.toReversed())),
    required: [...new Set(all.flatMap(({ required }) => required))],
    choices: all.flatMap(({ choices }) => choices),
  }
}

function eitherOf(shapes: ObjectShape[]): ObjectShape {
  const counts = Map.groupBy(
    shapes.flatMap(({ required }) => required),
    (name) => name,
  )
  const sets = [...new Set(shapes.map(({ required }) => `(${required.join(', ')})`))]
  return {
    properties: mergeProperties(shapes, (schemas) => ({ anyOf: schemas })),
    required: [...counts].filter(([, { length }]) => length === shapes.length).map(([name]) => name),
    choices: sets.length > 1 ? [`Give at least one of these sets of arguments: ${sets.join(' or ')}.`] : [],
  }
}

function mergeProperties(shapes: ObjectShape[], combine: (schemas: unknown[]) => unknown): JsonObject {
  const byName = Map.groupBy(
    shapes.flatMap(({ properties }) => Object.entries(properties)),
    ([name]) => name,
  )
  return Object.fromEntries(
    [...byName].map(([name, entries]) => {
      const distinct = [...new Map(entries.map(([, schema]) => [JSON.stringify(schema), schema])).values()]
      return [name, distinct.length > 1 ? combine(distinct) : distinct[0]]
    }),
  )
}
