import type { ServerWindow } from './server-window.ts'

/** The most that a model takes in one request. */
export interface ModelLimits {
  contextTokens: number
  outputTokens: number
  images: number
  tools: number
}

export type SomeLimits = { [Name in keyof ModelLimits]?: number | undefined }

export const DEFAULT_CONTEXT_TOKENS = 128_000
/** A server can be restarted with other limits. Forgetting costs one refused request. */
const MEMORY_MS = 10 * 60_000
const MOST_REFUSED_IMAGES = 1000

/** What a model takes: the lowest of what was declared, what its server tells, and what its refusals have taught. */
export class Capacity {
  readonly server: ServerWindow | undefined
  readonly #declared: SomeLimits
  readonly #learned = new Map<string, { limit: number; until: number }>()
  readonly #refusedImages = new Map<string, number>()

  constructor(declared: SomeLimits = {}, server?: ServerWindow) {
    this.#declared = declared
    this.server = server
  }

  limit(name: keyof ModelLimits): number {
    const lesson = this.#learned.get(name)
    const learned = lesson && lesson.until > Date.now() ? lesson.limit : Infinity
    const limit = Math.min(this.#declared[name] ?? Infinity, learned)
    if (name !== 'contextTokens') return limit
    const window = Math.min(limit, this.server?.tokens ?? Infinity)
    return window === Infinity ? (this.server?.assumedTokens ?? DEFAULT_CONTEXT_TOKENS) : window
  }

  learn(limits: SomeLimits): void {
    for (const [name, limit] of Object.entries(limits)) {
      if (limit !== undefined) this.#learned.set(name, { limit, until: Date.now() + MEMORY_MS })
    }
  }

  refusesImage(id: string): boolean {
    return (this.#refusedImages.get(id) ?? 0) > Date.now()
  }

  learnRefusedImage(id: string): void {
    this.#refusedImages.set(id, Date.now() + MEMORY_MS)
    const [oldest = ''] = this.#refusedImages.keys()
    if (this.#refusedImages.size > MOST_REFUSED_IMAGES) this.#refusedImages.delete(oldest)
  }
}
