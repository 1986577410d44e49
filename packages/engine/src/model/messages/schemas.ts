import type { BetaTool } from '@anthropic-ai/sdk/resources/beta/messages/messages'
import { type Fields, fieldsOf, isFields, listOf, textOf } from '../wire/json.ts'

const COMBINATORS = ['anyOf', 'oneOf', 'allOf']
const STRING_FORMATS = /^(date-time|time|date|duration|email|hostname|uri|ipv[46]|uuid)$/
const KEPT = new Set(['type', 'title', 'description', 'enum', 'const', 'required', '$ref'])

/** A tool's schema may not be a union or an intersection at its top. The branches' fields are offered side by side. */
export function toolSchema(schema: Fields): BetaTool.InputSchema {
  if (!COMBINATORS.some((keyword) => keyword in schema)) return { ...schema, type: 'object' }
  const { anyOf, oneOf, allOf, ...rest } = schema
  const branches = [anyOf, oneOf, allOf].flatMap(listOf).map(fieldsOf)
  const names = new Set([rest, ...branches].flatMap(({ properties }) => Object.keys(fieldsOf(properties))))
  const properties = [...names].map((name) => {
    const forms = [rest, ...branches].flatMap((branch) => fieldsOf(branch.properties)[name] ?? [])
    return [name, forms.length === 1 ? forms[0] : { anyOf: forms }]
  })
  return {
    ...rest,
    ...described(rest, { anyOf, oneOf, allOf }),
    type: 'object',
    properties: Object.fromEntries(properties),
  }
}

/** Structured output takes only closed objects and a few keywords. The model is told of the others in words. */
export function outputSchema(schema: Fields): Fields {
  const kept: Record<string, unknown> = {}
  const others: Record<string, unknown> = {}
  for (const [keyword, value] of Object.entries(schema)) {
    if (keyword === 'properties' || keyword === '$defs' || keyword === 'definitions') {
      const entries = Object.entries(fieldsOf(value)).map(([name, part]) => [name, outputSchema(fieldsOf(part))])
      kept[keyword] = Object.fromEntries(entries)
    } else if (COMBINATORS.includes(keyword)) {
      kept[keyword === 'oneOf' ? 'anyOf' : keyword] = listOf(value).map((part) => outputSchema(fieldsOf(part)))
    } else if (keyword === 'items' && isFields(value)) {
      kept.items = outputSchema(value)
    } else if (KEPT.has(keyword) || (keyword === 'format' && STRING_FORMATS.test(textOf(value)))) {
      kept[keyword] = value
    } else if (keyword !== '$schema' && keyword !== 'additionalProperties') {
      others[keyword] = value
    }
  }
  if ([schema.type].flat().includes('object')) kept.additionalProperties = false
  return Object.keys(others).length > 0 ? { ...kept, ...described(schema, others) } : kept
}

function described({ description }: Fields, constraints: Fields): { description: string } {
  return { description: `${textOf(description)}\nMust satisfy: ${JSON.stringify(constraints)}`.trim() }
}
