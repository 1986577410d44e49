import { parseExactJson } from '@millrace/protocol'
import { type CallToolResult, isSpecType, type Tool } from '@modelcontextprotocol/client'
import { isJsonObject, type JsonObject } from '../json.ts'

// The official client rounds long numbers, and refuses a whole list or result over one odd part. So tools and
// structured data pass through it sealed, as JSON inside a string, and are read on the other side.

const SEAL = 'millrace/json'

/** A server's message, as the client is to see it. Text that is not JSON is left for the client to refuse. */
export function sealMessage(json: string): string {
  try {
    const parsed = parseExactJson(json)
    for (const message of [parsed].flat()) {
      if (isJsonObject(message) && isJsonObject(message.result)) sealResult(message.result)
    }
    return JSON.stringify(parsed)
  } catch {
    return json
  }
}

function sealResult(result: JsonObject): void {
  const { tools, content, structuredContent = null } = result
  if (Array.isArray(tools)) {
    result.tools = tools.map((tool) => ({ name: 'sealed', inputSchema: { type: 'object' }, _meta: seal(tool) }))
  }
  if (Array.isArray(content)) result.content = content.map(readableBlock)
  result.structuredContent = structuredContent === null ? undefined : seal(structuredContent)
}

function seal(value: unknown): JsonObject {
  return { [SEAL]: JSON.stringify(value) }
}

function readableBlock(written: unknown): unknown {
  // Many servers write an absent field as null. Hints that we do not read need not be valid.
  const { annotations: _, size: __, ...fields } = isJsonObject(written) ? written : ({} as JsonObject)
  const block = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null))
  if (isSpecType.ContentBlock(block)) return block
  return { type: 'text', text: `[Left out: a part of type ${JSON.stringify(fields.type)} that cannot be read]` }
}

/** A listed tool, as the JSON that the server wrote. */
export function unsealTool(tool: Tool): string {
  return unseal(tool._meta) ?? JSON.stringify(tool)
}

/** A result's `structuredContent`, as JSON. */
export function unsealData({ structuredContent: data }: CallToolResult): string | undefined {
  return unseal(data) ?? JSON.stringify(data)
}

function unseal(sealed: unknown): string | undefined {
  return isJsonObject(sealed) && typeof sealed[SEAL] === 'string' ? sealed[SEAL] : undefined
}
