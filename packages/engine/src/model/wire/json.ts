/** Providers differ in every field, so what they send is read through these, and a surprise counts as absent. */
export type Fields = Readonly<Record<string, unknown>>

export const NO_FIELDS: Fields = {}
const NO_ITEMS: readonly unknown[] = []

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : NO_FIELDS
}

export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : NO_ITEMS
}

export function textOf(value: unknown): string {
  return typeof value === 'string' ? value : ''
}

/** Undefined for text that is not JSON. */
export function parseJson(text: string, parse: (text: string) => unknown = JSON.parse): unknown {
  try {
    return parse(text)
  } catch {
    return undefined
  }
}
