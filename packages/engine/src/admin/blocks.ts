import type { Caller, Logger } from '@millrace/service'
import type { ActiveAnswers } from '../cluster/active-answers.ts'
import { ChatError } from '../errors.ts'
import { repeat } from '../routine.ts'
import { type Database, StoreError } from '../store/database.ts'
import { splitOwner } from '../store/usage.ts'
import { checkBlocks, listBlocked, listBlockedRunning } from '../store/users.ts'

const CHECK_EVERY_MS = 500

/**
 * This instance's copy of who is blocked, so that no request waits for the store to say. Twice a second it looks for
 * a change, and ends what blocked users still have, which also catches a request that was already on its way.
 */
export class Blocks {
  readonly #database: Database
  readonly #answers: ActiveAnswers
  readonly #reviewKeys: (revision: string | undefined) => Promise<void>
  readonly #enforcers: (() => void)[] = []
  /** The tenants in which each user's name is blocked. */
  #tenants = new Map<string, { tenant: string }[]>()
  #revision: string | undefined
  #refreshing: Promise<unknown> = Promise.resolve()

  /** The same poll notices revoked keys: `reviewKeys` is given the keys' revision. */
  constructor(database: Database, answers: ActiveAnswers, reviewKeys: (revision: string | undefined) => Promise<void>) {
    this.#reviewKeys = reviewKeys
    this.#database = database
    this.#answers = answers
  }

  has({ tenant, user }: Caller): boolean {
    return this.#tenants.get(user)?.some((blocked) => blocked.tenant === tenant) === true
  }

  refuseIfBlocked(caller: Caller): void {
    if (this.has(caller)) throw new ChatError('user_blocked', 'An administrator has blocked this user.')
  }

  /** `enforce` is called after each poll, for as long as anybody is blocked. */
  enforceWith(enforce: () => void): void {
    this.#enforcers.push(enforce)
  }

  /** Polls the store now, after any poll that is under way. */
  refresh(): Promise<void> {
    const refreshed = this.#refreshing.then(() => this.#refresh())
    this.#refreshing = refreshed.catch(() => {})
    return refreshed
  }

  follow(logger: Logger, signal: AbortSignal): Promise<void> {
    const onError = (error: unknown): void => {
      if (!(error instanceof StoreError)) logger.error({ err: error }, 'the blocks could not be read')
    }
    return repeat(() => this.refresh(), { pauseMs: () => CHECK_EVERY_MS, onError, signal })
  }

  async #refresh(): Promise<void> {
    const { sql } = this.#database
    const { revision, keysRevision, hasBlockedRunning } = await checkBlocks(this.#database)
    if (revision !== this.#revision) {
      this.#tenants = Map.groupBy((await listBlocked(sql)).map(splitOwner), ({ user }) => user)
      this.#revision = revision
    }
    if (this.#tenants.size > 0) for (const enforce of this.#enforcers) enforce()
    await this.#reviewKeys(keysRevision)
    if (hasBlockedRunning)
      await Promise.all((await listBlockedRunning(sql)).map((id) => this.#answers.requestStop(id, '')))
  }
}
