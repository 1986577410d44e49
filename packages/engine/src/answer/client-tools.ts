import { type ClientTool, type ToolUpdate, wellFormed } from '@millrace/protocol'
import { invalidRequest } from '../errors.ts'
import type { ToolSpec } from '../model/model.ts'
import type { CallResult } from '../store/inbox.ts'
import { repairParameters, UnusableTool } from '../tools/parameters.ts'
import { yieldIfBusy } from '../yield.ts'
import { isWritten, NO_TEXT } from './messages.ts'
import { estimateTools } from './tokens.ts'

/** What OpenAI takes in one request. */
export const MOST_TOOLS = 128
/** What every provider takes. */
const TOOL_NAME = /^[\w-]{1,64}$/

/** A client's tools as a model is offered them. Refuses those that no provider would take, and a name that is taken. */
export async function readClientTools(tools: ClientTool[], serverNames: string[]): Promise<ToolSpec[]> {
  if (tools.length > MOST_TOOLS) throw invalidRequest('tools', `may hold at most ${MOST_TOOLS} tools`)
  const specs: ToolSpec[] = []
  for (const tool of tools) {
    const { name } = tool
    if (!TOOL_NAME.test(name)) throw invalidRequest('tools', 'a name must be 1 to 64 letters, digits, "_" or "-"')
    if (serverNames.includes(name)) throw invalidRequest('tools', `"${name}" is the name of one of the server's tools`)
    if (specs.some((spec) => spec.name === name)) throw invalidRequest('tools', `"${name}" is given twice`)
    const spec = toSpec(tool)
    // The estimate is remembered, so admission need not make it for all of them at once.
    estimateTools([spec])
    specs.push(spec)
    await yieldIfBusy()
  }
  return specs
}

function toSpec({ name, description, parameters }: ClientTool): ToolSpec {
  try {
    return { name, description: wellFormed(description ?? ''), parameters: repairParameters(parameters ?? {}) }
  } catch (error) {
    if (!(error instanceof UnusableTool)) throw error
    throw invalidRequest('tools', `"${name}" cannot be offered, since ${error.message}`)
  }
}

export function strictToolsOf(tools: ClientTool[] = []): Pick<ToolSpec, 'name' | 'parameters'>[] {
  return tools.flatMap(({ name, parameters, strict }) => (strict && parameters ? { name, parameters } : []))
}

export function clientOutcome({ ok, text }: CallResult): Pick<ToolUpdate, 'status' | 'result'> {
  return { status: ok ? 'succeeded' : 'failed', result: isWritten(text) ? text : NO_TEXT }
}

/** The id of a call that ends its answer. A later request brings it back, and so names that answer. */
export function clientCallId(answerId: string, ordinal: number): string {
  return `call_${answerId}_${ordinal}`
}

export function answerIdOfCall(callId: string): string | undefined {
  return /^call_([\da-f]{24})_\d+$/.exec(callId)?.[1]
}
