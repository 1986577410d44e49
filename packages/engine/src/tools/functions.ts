import { wellFormed } from '@millrace/protocol'
import { describeIssue, type Logger, SettingsError } from '@millrace/service'
import { z } from 'zod'
import { untilAborted } from '../abort.ts'
import { type Access, accessShape, mayUse } from '../access.ts'
import { SEARCH_TOOL } from '../knowledge/search-tool.ts'
import { parseInput, toProgress, toSource, writeResult } from './function-values.ts'
import { limited } from './mcp/result.ts'
import { repairParameters } from './parameters.ts'
import type { ToolLimits, ToolSettings } from './settings.ts'
import type { Tool, ToolContext, ToolResult, ToolSource } from './tool.ts'

/** A tool that is a function of the program which embeds the engine. */
export interface FunctionTool extends Access {
  name: string
  description: string
  /** A Zod 4 schema, perhaps from another copy of Zod. */
  input: object
  approval?: 'always' | 'never'
  execute(input: unknown, context: ToolContext): unknown
}

/** Strict, because a mistyped `tenants` or `scopes` would offer the tool to everyone. */
const definitionSchema = z.strictObject({
  name: z.string(),
  description: z.string(),
  input: z.custom<z.ZodType>(
    (value) => value instanceof z.core.$ZodType,
    'must be a Zod 4 schema, such as z.object({})',
  ),
  approval: z.enum(['always', 'never']).default('always'),
  ...accessShape,
  execute: z.custom((value) => typeof value === 'function', 'must be a function'),
})

const UNREADABLE_RESULT = 'The call may have taken effect, but its result cannot be read. Do not repeat it unasked.'

/** Throws a `SettingsError` for a function that no model could be offered. */
export function functionSource(
  functions: FunctionTool[],
  { servers, limits }: ToolSettings,
  logger: Logger,
): ToolSource {
  const taken = new Set([SEARCH_TOOL])
  const tools = functions.map((own, index): Tool & Access => {
    const definition = definitionSchema.safeParse(own)
    if (!definition.success) throw new SettingsError(describeIssue(definition.error, `functions[${index}]`))
    const { name, description, input: schema, approval, tenants, scopes } = definition.data
    const fault = (what: string): SettingsError => new SettingsError(`functions: ${JSON.stringify(name)} ${what}`)
    if (!/^[A-Za-z_][\w-]{0,63}$/.test(name))
      throw fault('must be 1 to 64 letters, digits, _ or -, and start with a letter or _')
    if (taken.has(name) || servers.some((server) => name.startsWith(`${server.name}__`)))
      throw fault("is another tool's name")
    taken.add(name)
    const call: Tool['call'] = (input, context) => callFunction(own, schema, input, context, limits, logger)
    try {
      const parameters = repairParameters(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }))
      return { name, description, parameters, needsApproval: approval === 'always', tenants, scopes, call }
    } catch (error) {
      throw fault(`cannot be offered: ${(error as Error).message}`)
    }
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
  schema: z.ZodType,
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
    cite: (source) => (isOver ? 0 : context.cite(toSource(source))),
    progress(update) {
      if (isOver) return
      timers[0]?.refresh()
      context.progress(toProgress(update))
    },
  }
  try {
    const parsed = await untilAborted(parseInput(schema, input), signal)
    if (!parsed.success) return { ok: false, text: `The call was not run. ${wellFormed(describeIssue(parsed.error))}` }
    const result = await untilAborted(Promise.resolve(tool.execute(parsed.data, own)), signal)
    if (result instanceof Error) throw result
    const written = writeResult(result)
    if ('text' in written) return { ok: true, text: limited(written.text, limits.maxResultLength) }
    logger.warn({ tool: tool.name, reason: written.fault }, "a function's result cannot be written as JSON")
    return { ok: false, cause: 'unknown_outcome', text: UNREADABLE_RESULT }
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

function withoutMessage(error: unknown): unknown {
  if (!(error instanceof Error)) return error
  const stack = error.stack?.slice(error.stack.indexOf(error.message) + error.message.length)
  return Object.assign(new Error(), { name: error.name, stack })
}
