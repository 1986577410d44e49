import { setTimeout as sleep } from 'node:timers/promises'
import { backoffMs } from './backoff.ts'
import { ChatError } from './errors.ts'
import { KeyedSemaphore } from './semaphore.ts'

const MOST_TRIES = 40

/**
 * Repeats work that reads, decides and writes, when another write got in between. No lock is held in the database, so a
 * first try waits for nobody. Later tries take turns with others under the same key, so that a crowd does not keep
 * undoing itself.
 */
export class ConflictRetry {
  readonly #turns = new KeyedSemaphore(1)

  /** `attempt` resolves with undefined after a conflict. */
  async run<Result>(key: string, attempt: () => Promise<Result | undefined>): Promise<Result> {
    return (await attempt()) ?? this.#turns.use(key, () => retry(attempt))
  }
}

async function retry<Result>(attempt: () => Promise<Result | undefined>): Promise<Result> {
  for (let failures = 0; failures < MOST_TRIES; failures++) {
    const result = await attempt()
    if (result !== undefined) return result
    await sleep(Math.random() * backoffMs(failures, 10, 500))
  }
  throw new ChatError('overloaded', 'Too many requests are changing the same things at once.')
}
