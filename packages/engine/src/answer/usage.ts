import type { Spend, Usage } from '@millrace/protocol'
import type { NamedModel, TokenCounts } from '../model/model.ts'
import { estimateTokens } from './tokens.ts'
import type { Attempt } from './transcript.ts'

/** What OpenAI and Anthropic charge for a token that is written to their cache, as a multiple of the input price. */
const CACHE_WRITE_RATE = 1.25

/** The total over every attempt. One that the provider took but did not count is estimated. */
export function usageOf(attempts: Attempt[]): Usage {
  const usage: Usage = { inputTokens: 0, outputTokens: 0, estimated: !attempts.some((attempt) => attempt.counts) }
  for (const attempt of attempts) {
    if (attempt.refused) continue
    const counts = countsOf(attempt)
    usage.estimated ||= counts !== attempt.counts
    usage.inputTokens += counts.inputTokens
    usage.outputTokens += counts.outputTokens
    if (counts.reasoningTokens) usage.reasoningTokens = (usage.reasoningTokens ?? 0) + counts.reasoningTokens
    if (counts.cachedTokens) usage.cachedTokens = (usage.cachedTokens ?? 0) + counts.cachedTokens
    if (attempt.prices) usage.cost = roundCost((usage.cost ?? 0) + costOf(counts, attempt.prices))
  }
  return usage
}

function countsOf({ counts, received, output, estimatedInput }: Attempt): TokenCounts {
  if (counts && !received) return counts
  // After a crash the log's text reaches further than the last estimate.
  const arrived = Math.max(received?.tokens ?? 0, estimateTokens(output.join('')))
  const outputTokens = arrived + (received?.hiddenTokens ?? 0) - (counts?.extraOutputTokens ?? 0)
  return counts && counts.outputTokens >= outputTokens
    ? counts
    : { inputTokens: estimatedInput, ...counts, outputTokens }
}

/** What counts against budgets: the usage, and the output that some providers bill but leave out of their count. */
export function spendOf(attempts: Attempt[]): Spend {
  const { inputTokens, outputTokens, cost = 0 } = usageOf(attempts)
  const extra = attempts.reduce((sum, { counts }) => sum + (counts?.extraOutputTokens ?? 0), 0)
  return { inputTokens, outputTokens: outputTokens + extra, cost }
}

export function costOf(counts: TokenCounts, prices: NamedModel['prices']): number {
  if (!prices) return 0
  const { inputTokens, outputTokens, cachedTokens = 0, cacheWriteTokens = 0, extraOutputTokens = 0 } = counts
  const cached = Math.min(cachedTokens, inputTokens)
  const written = Math.min(cacheWriteTokens, inputTokens - cached)
  const input =
    (inputTokens - cached - written) * prices.input +
    cached * (prices.cachedInput ?? prices.input) +
    written * (prices.cacheWrite ?? prices.input * CACHE_WRITE_RATE)
  return (input + (outputTokens + extraOutputTokens) * prices.output) / 1_000_000
}

/** Drops the noise of binary fractions. */
export function roundCost(cost: number): number {
  return Number(cost.toPrecision(12))
}
