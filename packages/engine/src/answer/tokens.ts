import type { Message, ToolSpec } from '../model/model.ts'

const BYTES_IN_A_TOKEN = 4
const MESSAGE_TOKENS = 4
export const IMAGE_TOKENS = 1000

/** Counting UTF-8 bytes, not characters, keeps the estimate close for other scripts too. */
export function estimateTokens(text: string): number {
  return tokensOfBytes(Buffer.byteLength(text))
}

export function tokensOfBytes(bytes: number): number {
  return Math.ceil(bytes / BYTES_IN_A_TOKEN)
}

export function estimateMessages(messages: Message[]): number {
  let tokens = 0
  for (const message of messages) {
    tokens += MESSAGE_TOKENS + estimateTokens(message.text)
    if (message.role === 'user') tokens += (message.images?.length ?? 0) * IMAGE_TOKENS
    if (message.role !== 'assistant') continue
    for (const call of message.calls ?? []) tokens += MESSAGE_TOKENS + estimateTokens(call.name + call.arguments)
  }
  return tokens
}

const toolTokens = new WeakMap<ToolSpec, number>()

export function estimateTools(tools: ToolSpec[]): number {
  let total = 0
  for (const tool of tools) {
    const tokens =
      toolTokens.get(tool) ?? estimateTokens(JSON.stringify([tool.name, tool.description, tool.parameters]))
    toolTokens.set(tool, tokens)
    total += tokens
  }
  return total
}
