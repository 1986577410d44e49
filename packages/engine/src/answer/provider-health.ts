import type { NamedModel } from '../model/model.ts'
import type { ModelError } from '../model/model-error.ts'

const FIRST_COOLDOWN_MS = 10_000
const LONGEST_COOLDOWN_MS = 120_000

/** Gives a failing provider a cooldown, so that questions which have a fallback go straight to it. */
export class ProviderHealth {
  readonly #cooldowns = new Map<string, { until: number; length: number; code: string }>()

  isCoolingDown({ provider }: NamedModel): boolean {
    return (this.#cooldowns.get(provider)?.until ?? 0) > performance.now()
  }

  /** The code of the provider's last failure, until a call to it succeeds. */
  failureOf({ provider }: NamedModel): string | undefined {
    return this.#cooldowns.get(provider)?.code
  }

  /** The first call after a cooldown tries the provider alone: for the others, the cooldown starts again. */
  calling({ provider }: NamedModel): void {
    const cooldown = this.#cooldowns.get(provider)
    if (cooldown && cooldown.until <= performance.now()) {
      cooldown.length = Math.min(cooldown.length * 2, LONGEST_COOLDOWN_MS)
      cooldown.until = performance.now() + cooldown.length
    }
  }

  forget(): void {
    this.#cooldowns.clear()
  }

  answered({ provider }: NamedModel): void {
    this.#cooldowns.delete(provider)
  }

  failed({ provider }: NamedModel, { code, retryable, details }: ModelError): void {
    // Other failures may be the fault of one reply, or of one request.
    if (code === 'provider_error') return
    if (!retryable && code !== 'provider_auth' && code !== 'provider_quota' && code !== 'provider_bad_response') return
    const length = this.#cooldowns.get(provider)?.length ?? FIRST_COOLDOWN_MS
    const asked = Math.min(details.retryAfterMs ?? 0, LONGEST_COOLDOWN_MS)
    this.#cooldowns.set(provider, { code, length, until: performance.now() + Math.max(length, asked) })
  }
}
