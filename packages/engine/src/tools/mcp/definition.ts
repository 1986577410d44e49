import { cut, parseExactJson, wellFormed } from '@millrace/protocol'
import { z } from 'zod'
import type { JsonObject } from '../json.ts'
import { repairParameters, UnusableTool } from '../parameters.ts'

const DESCRIPTION_LENGTH = 8000

/** A listed tool, fit to offer to a model. */
export interface Definition {
  /** The server's own name for it. */
  name: string
  description: string
  parameters: JsonObject
  isReadOnly: boolean
}

/** A listed tool that cannot be offered. */
export interface LeftOut {
  name: string
  reason: string
}

const text = z.string().catch('')

/** Only the name is needed. Anything else that is odd counts as absent. */
const listedSchema = z.object({
  name: z.string().min(1),
  title: text,
  description: text,
  inputSchema: z.unknown().optional(),
  annotations: z.object({ readOnlyHint: z.boolean() }).catch({ readOnlyHint: false }),
  execution: z.object({ taskSupport: text }).catch({ taskSupport: '' }),
})

/** Reads one entry of a server's list. It never throws, so an odd tool costs no other. */
export function readDefinition(json: string, index: number): Definition | LeftOut {
  let name = `number ${index + 1}`
  try {
    const listed = listedSchema.safeParse(parseExactJson(json, wellFormed)).data
    if (!listed) return { name, reason: 'it has no name' }
    name = listed.name
    if (listed.execution.taskSupport === 'required')
      return { name, reason: 'it needs MCP tasks, which are not supported' }
    return {
      name,
      description: cut(listed.description || listed.title || name, DESCRIPTION_LENGTH),
      parameters: repairParameters(listed.inputSchema),
      isReadOnly: listed.annotations.readOnlyHint,
    }
  } catch (error) {
    return { name, reason: error instanceof UnusableTool ? error.message : 'its schema cannot be read' }
  }
}
