import type { Spend, Usage } from '@millrace/protocol'
import type { NamedModel, TokenCounts } from '../model/model.ts'
import { estimateTokens } from './tokens.ts'
import type { Attempt } from './transcript.ts'

/** The total over every attempt. One that the provider took but did not count is estimated. */
export function usageOf(attempts: Attempt[]): Usage {
  const usage: Usage = { inputTokens: 0, outputTokens: 0, estimated: !attempts.some((attempt) => attempt.counts) }
  for (const attempt of attempts) {
    if (attempt.refused) continue
    const counts = attempt.counts ?? {
      inputTokens: attempt.estimatedInput,
      outputTokens: estimateTokens(attempt.output.join('')),
    }
    usage.estimated ||= !attempt.counts
    usage.inputTokens += counts.inputTokens
    usage.outputTokens += counts.outputTokens
    if (counts.reasoningTokens) usage.reasoningTokens = (usage.reasoningTokens ?? 0) + counts.reasoningTokens
    if (counts.cachedTokens) usage.cachedTokens = (usage.cachedTokens ?? 0) + counts.cachedTokens
    if (attempt.prices) usage.cost = roundCost((usage.cost ?? 0) + costOf(counts, attempt.prices))
  }
  return usage
}

/** What counts against budgets: the usage, and the output that some providers bill but leave out of their count. */
export function spendOf(attempts: Attempt[]): Spend {
  const { inputTokens, outputTokens, cost = 0 } = usageOf(attempts)
  const extra = attempts.reduce((sum, { counts }) => sum + (counts?.extraOutputTokens ?? 0), 0)
  return { inputTokens, outputTokens: outputTokens + extra, cost }
}

export function costOf(counts: TokenCounts, prices: NamedModel['prices']): number {
  if (!prices) return 0
  const { inputTokens, outputTokens, cachedTokens = 0, extraOutputTokens = 0 } = counts
  const cached = Math.min(cachedTokens, inputTokens)
  const input = (inputTokens - cached) * prices.input + cached * (prices.cachedInput ?? prices.input)
  return (input + (outputTokens + extraOutputTokens) * prices.output) / 1_000_000
}

/** Drops the noise of binary fractions. */
export function roundCost(cost: number): number {
  return Number(cost.toPrecision(12))
}
