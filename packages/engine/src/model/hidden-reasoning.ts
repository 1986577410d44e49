/** Families that reason out of sight, and show at most a summary. */
const KNOWN =
  /(^|[/.])(o[1-9]\b|gpt-([5-9]|1\d)(?!.*-chat)|gemini-(2\.5|[3-9])|claude-[a-z]+-[5-9]|grok-[4-9](?!.*non-reasoning))/i
const TOKENS_PER_SECOND = 100
/** Stands for a model's usual amount until it has reported some. */
const USUAL_TOKENS = 1000
/** The share of the newest report in the running average. */
const WEIGHT = 0.25

/** What was seen of a model call's reasoning. */
export interface ReasoningSeen {
  shownTokens: number
  /** From the request to the first text or tool call, or to the end if there was none. */
  seconds: number
  /** Text or a tool call began, so the reasoning was complete. */
  answered: boolean
}

/**
 * Estimates the reasoning that a model bills but does not show. Providers report it only at a reply's end, so a call
 * that is stopped just before would otherwise be nearly free.
 */
export class HiddenReasoning {
  readonly #isKnown: boolean
  readonly #hasEffort: boolean
  /** The running average of what the model has reported and not shown. */
  #average: number | undefined

  constructor(model: string, effort: string | undefined) {
    this.#hasEffort = effort !== undefined && effort !== 'none'
    this.#isKnown = effort !== 'none' && KNOWN.test(model)
  }

  learn(reportedTokens: number, shownTokens: number): void {
    // What is shown is only estimated, so a small difference proves nothing.
    const hidden = reportedTokens > 2 * shownTokens ? reportedTokens - shownTokens : 0
    if (this.#average === undefined && hidden === 0 && !this.#isKnown) return
    this.#average = (this.#average ?? hidden) * (1 - WEIGHT) + hidden * WEIGHT
  }

  /** Zero for a model that is not known to hide any. */
  estimate({ shownTokens, seconds, answered }: ReasoningSeen): number {
    const hides = this.#isKnown || (this.#average ?? 0) >= 1 || (this.#hasEffort && shownTokens === 0)
    if (!hides) return 0
    const usual = answered ? (this.#average ?? USUAL_TOKENS) : 0
    return Math.round(Math.max(usual, seconds * TOKENS_PER_SECOND - shownTokens))
  }
}
