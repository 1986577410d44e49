import { isDeepStrictEqual } from 'node:util'
import type { ModelOptions, OptionName } from '@millrace/engine'
import { type ClientTool, responseFormatSchema } from '@millrace/protocol'
import { z } from 'zod'
import { toolSchema } from '../adapters/content.ts'
import { refusal } from '../http/problems.ts'

const penalty = z.number().min(-2).max(2).nullish()
const stopText = z.string().max(1000)

/** The parameters that are passed on to the model, where its provider can honour them. */
export const optionSchemas = {
  tools: z
    .array(z.object({ type: z.literal('function'), function: toolSchema }))
    .nullish()
    .describe('Tools that the client runs. A call to one ends the completion'),
  tool_choice: z
    .union([
      z.enum(['auto', 'none', 'required']),
      z.object({ type: z.literal('function'), function: z.object({ name: z.string() }) }),
    ])
    .nullish(),
  parallel_tool_calls: z.boolean().nullish(),
  response_format: z
    .discriminatedUnion('type', [
      z.object({ type: z.enum(['text', 'json_object']) }),
      z.object({ type: z.literal('json_schema'), json_schema: z.object(responseFormatSchema.shape) }),
    ])
    .nullish(),
  stop: z.union([stopText, z.array(stopText).max(100)]).nullish(),
  seed: z.int().nullish(),
  presence_penalty: penalty,
  frequency_penalty: penalty,
  reasoning_effort: z.string().max(50).nullish(),
}

export type Options = z.infer<z.ZodObject<typeof optionSchemas>>

export const optionNames: Record<OptionName, keyof Options> = {
  toolChoice: 'tool_choice',
  parallelToolCalls: 'parallel_tool_calls',
  responseFormat: 'response_format',
  stop: 'stop',
  seed: 'seed',
  presencePenalty: 'presence_penalty',
  frequencyPenalty: 'frequency_penalty',
  reasoningEffort: 'reasoning_effort',
}

/** Refuses each of these parameters, unless it has one of the values that change nothing. */
export function refuseUnhonoured(request: Record<string, unknown>, neutralValues: Record<string, unknown[]>): void {
  for (const [param, neutral] of Object.entries(neutralValues)) {
    const value = request[param] ?? undefined
    if (value === undefined || neutral.some((one) => isDeepStrictEqual(one, value))) continue
    throw refusal('invalid_request', `${param}: cannot be honoured here, and would change the result`, { param })
  }
}

export function clientToolsOf({ tools }: Options): ClientTool[] | undefined {
  return tools?.map((tool) => tool.function)
}

/** Values that ask for nothing are left out, since some providers refuse even those. */
export function modelOptionsOf(request: Options): ModelOptions {
  const { tool_choice: choice, response_format: format } = request
  const stop = [request.stop ?? []].flat().filter(Boolean)
  return {
    toolChoice: typeof choice === 'string' ? choice : choice?.function,
    parallelToolCalls: request.tools?.length && request.parallel_tool_calls === false ? false : undefined,
    responseFormat:
      format?.type === 'json_schema' ? format.json_schema : format?.type === 'json_object' ? 'json' : undefined,
    stop: stop.length > 0 ? stop : undefined,
    seed: request.seed ?? undefined,
    presencePenalty: request.presence_penalty || undefined,
    frequencyPenalty: request.frequency_penalty || undefined,
    reasoningEffort: request.reasoning_effort || undefined,
  }
}
