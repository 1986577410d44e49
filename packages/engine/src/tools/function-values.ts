import type { z } from 'zod'
import type { Source } from '../source.ts'
import { limited } from './mcp/result.ts'
import type { ToolContext } from './tool.ts'

// What passes between an answer, which is JSON, and a host's function, which may give any JavaScript value.

type Progress = Parameters<ToolContext['progress']>[0]

const PROGRESS_MESSAGE_LENGTH = 1000

/**
 * Checks a call's arguments. A long fraction is rounded. A whole number that is too large for a double may be an id, so
 * it is never rounded: the schema gets its digits as text, or else as a number if that has the same digits.
 */
export async function parseInput(schema: z.ZodType, input: object): Promise<z.ZodSafeParseResult<unknown>> {
  const json = JSON.stringify(input)
  let mayBeNumbers = false
  const read = (prefersText: boolean): unknown =>
    JSON.parse(json, (_, value: unknown, { source = '' }: { source?: string } = {}) => {
      if (!/^-?\d+$/.test(source) || Number.isSafeInteger(value)) return value
      const keepsDigits = String(value) === source
      mayBeNumbers ||= keepsDigits
      return keepsDigits && !prefersText ? value : source
    })
  const parsed = await schema.safeParseAsync(read(true))
  return parsed.success || !mayBeNumbers ? parsed : schema.safeParseAsync(read(false))
}

class OpaqueValue extends Error {}

/** The text for the model, or why there is none. The fault quotes nothing of the result. */
export function writeResult(result: unknown): { text: string } | { fault: string } {
  if (typeof result === 'string') return { text: result }
  try {
    return { text: JSON.stringify(result, (_, value) => toJsonValue(value)) ?? '' }
  } catch (error) {
    return { fault: error instanceof OpaqueValue ? error.message : 'it contains itself, or reading it throws' }
  }
}

/** `JSON.stringify` throws on a bigint, and writes a Map, a Set, a Promise, a Response or a generator as `{}`. */
function toJsonValue(value: unknown): unknown {
  if (typeof value === 'bigint') return String(value)
  if (typeof value !== 'object' || value === null) return value
  if (value instanceof Set) return [...value]
  if (value instanceof Map) {
    // Other keys could collide as names, so such a map is a list of pairs.
    return [...value.keys()].every((key) => typeof key === 'string') ? Object.fromEntries(value) : [...value]
  }
  if (Symbol.toStringTag in value && Object.keys(value).length === 0)
    throw new OpaqueValue(`it holds an unread ${value[Symbol.toStringTag]}`)
  return value
}

/** Takes a database's values too, such as a count that is a bigint. One that JSON cannot hold must not reach the log. */
export function toProgress({ progress, total, message }: Progress): Progress {
  const text = toText(message)
  return {
    progress: toNumber(progress) ?? 0,
    total: toNumber(total),
    message: text && limited(text, PROGRESS_MESSAGE_LENGTH, 'message'),
  }
}

/** Takes a database's row, or a `URL`. Any other member stays with the host. */
export function toSource({ title, url, path, snippet }: Source): Source {
  return { title: toText(title) ?? '', url: toText(url), path: toText(path), snippet: toText(snippet) }
}

function toNumber(value: unknown): number | undefined {
  const number = Number(value ?? undefined)
  return Number.isFinite(number) ? number : undefined
}

function toText(value: unknown): string | undefined {
  return value === undefined || value === null ? undefined : String(value)
}
