import { mayUse } from '../access.ts'
import { backoffMs } from '../backoff.ts'
import type { NamedModel } from '../model/model.ts'
import type { ModelError } from '../model/model-error.ts'
import { Allowance } from './allowance.ts'
import type { ProviderHealth } from './provider-health.ts'
import type { Run } from './run.ts'

export interface Candidate {
  model: NamedModel
  allowance: Allowance
  /** Calls in a row that failed before any output. */
  failures: number
  notBefore: number
  /** Asking again cannot help. */
  hopeless: boolean
  /** Its server was asked to continue a message, and did not. */
  needsMarker?: true
}

const TRIES = 3
const FIRST_BACKOFF_MS = 500
const LONGEST_WAIT_MS = 60_000

/** Chooses the model for each of an answer's calls, among the one asked for and its fallbacks. */
export class Failover {
  readonly #health: ProviderHealth
  readonly #candidates: Candidate[]

  constructor({ settings: { models }, shared: { providerHealth }, spec: { model: name, caller }, assistant }: Run) {
    const named = (wanted: string): NamedModel[] => models.filter((model) => model.name === wanted)
    this.#health = providerHealth
    this.#candidates = named(name)
      .flatMap((model) => [model, ...model.fallbacks.flatMap(named)])
      .filter((model) => mayUse(caller, model) && (assistant.models?.includes(model.name) ?? true))
      .map((model) => ({ model, allowance: new Allowance(model.capacity), failures: 0, notBefore: 0, hopeless: false }))
  }

  /** The one that can be called soonest, and is not cooling down if there is a choice. */
  next(): Candidate | undefined {
    const now = performance.now()
    const wait = ({ notBefore }: Candidate): number => Math.max(0, notBefore - now)
    const coolsDown = ({ model }: Candidate): number => Number(this.#health.isCoolingDown(model))
    return this.#candidates
      .filter(({ hopeless, failures }) => !hopeless && failures < TRIES)
      .sort((a, b) => wait(a) - wait(b) || coolsDown(a) - coolsDown(b))[0]
  }

  failed(candidate: Candidate, error: ModelError): void {
    this.#health.failed(candidate.model, error)
    const backoff = backoffMs(candidate.failures++, FIRST_BACKOFF_MS, LONGEST_WAIT_MS)
    const wait = error.details.retryAfterMs ?? backoff
    candidate.notBefore = performance.now() + wait
    candidate.hopeless = !error.retryable || wait > LONGEST_WAIT_MS
  }

  /** Gives each candidate that may yet answer its tries back. */
  reset(): void {
    for (const candidate of this.#candidates) candidate.failures = 0
  }
}
