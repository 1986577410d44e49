import type { Capacity, ModelLimits, SomeLimits } from '../model/capacity.ts'
import type { ModelError, ModelErrorCode } from '../model/model-error.ts'

/** The sizes of a request's parts, which a retry can reduce. */
export interface Sent {
  contextTokens: number
  tokens: number
  historyTokens: number
  resultTokens: number
  outputTokens: number | undefined
  tools: number
  /** Newest first, as are the turns. */
  imageIds: string[]
  refusedTurns: RefusedTurn[]
}

/** An earlier turn whose own answer the provider refused. */
export interface RefusedTurn {
  questionId: string
  code: string
}

const MOST_NARROWINGS = 20
/** Images or turns that may have caused a refusal are left out singly this many times, and then all at once. */
const SINGLE_TRIES = 3
const FEWEST_RESULT_TOKENS = 200
const FEWEST_OUTPUT_TOKENS = 256
const INVALID_REQUEST = [400, 415, 422]
const MAY_BE_OBJECTIONS: ModelErrorCode[] = ['provider_rejected', 'provider_error', 'provider_unavailable']

/**
 * What one answer may send to one model. Each refusal narrows it by as little as may help, so that one bad turn, image
 * or limit costs only itself. A refusal can quote the user, so the model learns from one only when the retry succeeds.
 */
export class Allowance {
  historyTokens = Infinity
  resultTokens = Infinity
  readonly skippedTurns = new Set<string>()
  sent: Sent | undefined
  readonly #capacity: Capacity
  /** Limits that the provider named, and limits that are only worth a try. */
  readonly #stated: SomeLimits = {}
  readonly #guessed: SomeLimits = {}
  /** The images that may be at fault and are still to be tried, from the one that is left out now. */
  #suspectImages: string[] | undefined
  #narrowings = 0

  constructor(capacity: Capacity) {
    this.#capacity = capacity
  }

  limit(name: keyof ModelLimits): number {
    return Math.min(this.#capacity.limit(name), this.#stated[name] ?? Infinity, this.#guessed[name] ?? Infinity)
  }

  get isTextOnly(): boolean {
    return this.#capacity.limit('images') === 0 || this.#stated.images === 0
  }

  refusesImage(id: string): boolean {
    const suspects = this.#suspectImages
    return suspects?.length === 0 || suspects?.[0] === id || this.#capacity.refusesImage(id)
  }

  /** The provider took the last request. */
  accepted(): void {
    this.#capacity.learn(this.#stated)
    this.#capacity.server?.discover()
    const [culprit] = this.#suspectImages ?? []
    if (culprit && !this.isTextOnly) this.#capacity.learnRefusedImage(culprit)
  }

  /** Whether a smaller request is worth sending, after this failure of the last one. */
  narrow({ code, details: { objection, parameter, status = 0 } }: ModelError): boolean {
    const { sent } = this
    if (!sent || this.#narrowings++ >= MOST_NARROWINGS) return false
    if (code !== 'context_overflow' && !MAY_BE_OBJECTIONS.includes(code)) return false
    const held = { tools: sent.tools, images: sent.imageIds.length, outputTokens: sent.outputTokens ?? 0 }
    for (const name of ['tools', 'images', 'outputTokens'] as const) {
      const limit = objection?.[name]
      if (limit === undefined || limit >= held[name]) continue
      this.#stated[name] = limit
      return true
    }

    if (code === 'context_overflow') return this.#shrink(sent, objection?.contextTokens, status)
    if (objection?.isAboutImages && this.#skipImage(sent)) return true
    // An outage, a missing model or a bad parameter is no fault of any turn's.
    if (code !== 'provider_rejected' || status === 404 || parameter?.unsupported) return false
    return this.#skipTurn(sent, code) || (INVALID_REQUEST.includes(status) && this.#skipImage(sent))
  }

  #shrink(sent: Sent, window: number | undefined, status: number): boolean {
    const { outputTokens = 0, imageIds } = sent
    const half = (amount: number): number => Math.floor(amount / 2)
    if (window !== undefined && window < sent.contextTokens) {
      this.#capacity.learn({ contextTokens: window })
      return true
    }
    if (this.#skipTurn(sent, 'context_overflow')) return true
    // A 413 that names no tokens is about bytes, and images are most of them.
    if (status === 413 && window === undefined && imageIds.length > 1) this.#guessed.images = half(imageIds.length)
    else if (outputTokens > Math.max(sent.tokens, 1024)) this.#guessed.outputTokens = half(outputTokens)
    else if (sent.historyTokens > 0) this.historyTokens = half(sent.historyTokens)
    else if (sent.resultTokens > FEWEST_RESULT_TOKENS) this.resultTokens = half(sent.resultTokens)
    else if (imageIds.length > 0) this.#guessed.images = half(imageIds.length)
    else if (outputTokens > FEWEST_OUTPUT_TOKENS) this.#guessed.outputTokens = half(outputTokens)
    else return false
    return true
  }

  #skipImage({ imageIds }: Sent): boolean {
    if (imageIds.length === 0) return false
    this.#suspectImages = this.#suspectImages?.slice(1) ?? imageIds.slice(0, SINGLE_TRIES)
    return true
  }

  #skipTurn({ refusedTurns }: Sent, code: ModelErrorCode): boolean {
    const suspects = refusedTurns.filter((turn) => turn.code === code)
    const skipped = this.skippedTurns.size < SINGLE_TRIES ? suspects.slice(0, 1) : suspects
    for (const { questionId } of skipped) this.skippedTurns.add(questionId)
    return skipped.length > 0
  }
}
