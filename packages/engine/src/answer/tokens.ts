import type { Message, ToolSpec } from '../model/model.ts'
import type { Attempt } from './transcript.ts'

const BYTES_IN_A_TOKEN = 4
const MESSAGE_TOKENS = 4
export const IMAGE_TOKENS = 1000
/** In a prompt smaller than this, the provider's own template would pass for an undercount. */
const FEWEST_COMPARED_TOKENS = 500
const MOST_UNDERCOUNT = 4
const LONG_TEXT = 512

/**
 * Counting UTF-8 bytes, not characters, keeps the estimate close for other scripts too. Numbers cost more: a digit is
 * a third of a token or a whole one, by the model, and what follows a number starts a new token.
 */
export function estimateTokens(text: string): number {
  let extraBytes = 0
  let wasDigit = false
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index)
    const isDigit = code >= 0x30 && code <= 0x39
    if (isDigit) extraBytes += 2
    else if (wasDigit) extraBytes += 3
    wasDigit = isDigit
  }
  return tokensOfBytes(Buffer.byteLength(text) + extraBytes)
}

/** How many times the estimate the provider last counted. Never below 1. */
export function undercount(attempts: Attempt[]): number {
  const last = attempts.findLast((attempt) => attempt.counts)
  if (!last?.counts) return 1
  const ratio = last.counts.inputTokens / Math.max(last.estimatedInput, FEWEST_COMPARED_TOKENS)
  return Math.min(Math.max(ratio, 1), MOST_UNDERCOUNT)
}

export function tokensOfBytes(bytes: number): number {
  return Math.ceil(bytes / BYTES_IN_A_TOKEN)
}

/** It stops counting once it is past `enough`. */
export function estimateMessages(messages: Message[], enough = Infinity): number {
  let tokens = 0
  for (const message of messages) {
    if (tokens > enough) break
    tokens += MESSAGE_TOKENS + estimateText(message)
    if ('images' in message) tokens += (message.images?.length ?? 0) * IMAGE_TOKENS
    if (message.role !== 'assistant') continue
    for (const call of message.calls ?? []) tokens += MESSAGE_TOKENS + estimateTokens(call.name + call.arguments)
    if (message.providerState) tokens += estimateReasoning(message)
  }
  return tokens
}

const longTexts = new WeakMap<Message, { text: string; tokens: number }>()

/** An answer's prompts weigh a message several times, and may shorten it in between. */
function estimateText(message: Message): number {
  const { text } = message
  if (text.length < LONG_TEXT) return estimateTokens(text)
  const known = longTexts.get(message)
  if (known?.text === text) return known.tokens
  const tokens = estimateTokens(text)
  longTexts.set(message, { text, tokens })
  return tokens
}

/** Reasoning is sent back only with provider state: as the message's own text, or inside that state, perhaps encrypted. */
function estimateReasoning({ text, reasoning = '', providerState }: Extract<Message, { role: 'assistant' }>): number {
  return Math.max(estimateTokens(reasoning), tokensOfBytes(JSON.stringify(providerState).length - text.length))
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
