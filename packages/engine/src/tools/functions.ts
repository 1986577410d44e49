import { wellFormed } from '@millrace/protocol'
import { describeIssue, type Logger, SettingsError } from '@millrace/service'
import { z } from 'zod'
import { untilAborted } from '../abort.ts'
import { type Access, mayUse } from '../access.ts'
import { SEARCH_TOOL } from '../knowledge/search-tool.ts'
import { limited } from './mcp/result.ts'
import type { ToolLimits, ToolSettings } from './settings.ts'
import type { Tool, ToolContext, ToolResult, ToolSource } from './tool.ts'

/** A tool that is a function of the program which embeds the engine. */
export interface FunctionTool extends Access {
  name: string
  description: string
  input: z.ZodType
  approval?: 'always' | 'never'
  execute(input: unknown, context: ToolContext): unknown
}

/** Throws a `SettingsError` for a function that no model could be offered. */
export function functionSource(
  functions: FunctionTool[],
  { servers, limits }: ToolSettings,
  logger: Logger,
): ToolSource {
  const taken = new Set([SEARCH_TOOL])
  const tools = functions.map((own): Tool & Access => {
    const { name, description, approval = 'always', tenants, scopes } = own
    const fault = (what: string): SettingsError => new SettingsError(`functions: ${JSON.stringify(name)} ${what}`)
    if (!/^[A-Za-z_][\w-]{0,63}$/.test(name))
      throw fault('must be 1 to 64 letters, digits, _ or -, and start with a letter or _')
    if (taken.has(name) || servers.some((server) => name.startsWith(`${server.name}__`)))
      throw fault("is another tool's name")
    if (approval !== 'always' && approval !== 'never') throw fault('must have the approval "always" or "never"')
    const { $schema, ...parameters } = z.toJSONSchema(own.input, { io: 'input', unrepresentable: 'any' })
    if (parameters.type !== 'object') throw fault('must have an object as its input')
    taken.add(name)
    const call: Tool['call'] = (input, context) => callFunction(own, input, context, limits, logger)
    return { name, description, parameters, needsApproval: approval === 'always', tenants, scopes, call }
  })
  return {
    ready: Promise.resolve(),
    toolsFor: (caller, selection) =>
      tools.filter((tool) => mayUse(caller, tool) && (selection?.tools?.includes(tool.name) ?? true)),
    unusableFor: () => [],
    close: async () => {},
  }
}

async function callFunction(
  tool: FunctionTool,
  input: object,
  context: ToolContext,
  limits: ToolLimits,
  logger: Logger,
): Promise<ToolResult> {
  const timeUp = new AbortController()
  const timers = [limits.timeoutSeconds, limits.maxCallSeconds].map((seconds) =>
    setTimeout(() => timeUp.abort(), seconds * 1000),
  )
  const signal = AbortSignal.any([context.signal, timeUp.signal])
  let isOver = false
  const { site: _, ...caller } = context.caller
  // A function may outlive its call, and must then add nothing to the answer.
  const own: ToolContext = {
    ...context,
    caller: structuredClone(caller),
    signal,
    cite: (source) => (isOver ? 0 : context.cite(source)),
    progress({ progress, total, message }) {
      if (isOver) return
      timers[0]?.refresh()
      context.progress({ progress, total, message: message && limited(message, 1000, 'message') })
    },
  }
  try {
    const parsed = await untilAborted(tool.input.safeParseAsync(input), signal)
    if (!parsed.success) return { ok: false, text: `The call was not run. ${wellFormed(describeIssue(parsed.error))}` }
    const result = await untilAborted(Promise.resolve(tool.execute(parsed.data, own)), signal)
    return { ok: true, text: limited(typeof result === 'string' ? result : toJson(result), limits.maxResultLength) }
  } catch (error) {
    if (signal.aborted) {
      return {
        ok: false,
        cause: 'unknown_outcome',
        text: 'The call ran out of time. Its outcome is unknown: it may have taken effect.',
      }
    }
    // The message may hold the host's secrets, or a conversation, so neither the model nor the log gets it.
    logger.warn({ tool: tool.name, err: withoutMessage(error) }, 'tool call failed')
    return { ok: false, text: 'The call failed with an error.' }
  } finally {
    isOver = true
    for (const timer of timers) clearTimeout(timer)
  }
}

function toJson(result: unknown): string {
  return JSON.stringify(result, (_, value) => toJsonValue(value)) ?? ''
}

/** `JSON.stringify` throws on a bigint, and writes any Map or Set as `{}`. */
function toJsonValue(value: unknown): unknown {
  if (typeof value === 'bigint') return String(value)
  if (value instanceof Set) return [...value]
  if (!(value instanceof Map)) return value
  // Other keys could collide as names, so such a map is a list of pairs.
  return [...value.keys()].every((key) => typeof key === 'string') ? Object.fromEntries(value) : [...value]
}

function withoutMessage(error: unknown): unknown {
  if (!(error instanceof Error)) return error
  const stack = error.stack?.slice(error.stack.indexOf(error.message) + error.message.length)
  return Object.assign(new Error(), { name: error.name, stack })
}
