import type { NamedModel } from '../model/model.ts'
import type { ModelError } from '../model/model-error.ts'

const FIRST_REST_MS = 10_000
const LONGEST_REST_MS = 120_000

/** Rests a failing provider, so that questions which have a fallback go straight to it. */
export class ProviderHealth {
  readonly #rests = new Map<string, { until: number; length: number; code: string }>()

  isResting({ provider }: NamedModel): boolean {
    return (this.#rests.get(provider)?.until ?? 0) > performance.now()
  }

  /** The code of the provider's last failure, until a call to it succeeds. */
  failureOf({ provider }: NamedModel): string | undefined {
    return this.#rests.get(provider)?.code
  }

  /** The first call after a rest tries the provider alone: for the others, the rest starts again. */
  calling({ provider }: NamedModel): void {
    const rest = this.#rests.get(provider)
    if (rest && rest.until <= performance.now()) {
      rest.length = Math.min(rest.length * 2, LONGEST_REST_MS)
      rest.until = performance.now() + rest.length
    }
  }

  forget(): void {
    this.#rests.clear()
  }

  answered({ provider }: NamedModel): void {
    this.#rests.delete(provider)
  }

  failed({ provider }: NamedModel, { code, retryable, details }: ModelError): void {
    // Other failures may be the fault of one reply, or of one request.
    if (code === 'provider_error') return
    if (!retryable && code !== 'provider_auth' && code !== 'provider_quota' && code !== 'provider_bad_response') return
    const length = this.#rests.get(provider)?.length ?? FIRST_REST_MS
    const asked = Math.min(details.retryAfterMs ?? 0, LONGEST_REST_MS)
    this.#rests.set(provider, { code, length, until: performance.now() + Math.max(length, asked) })
  }
}
