import { hash, randomBytes } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Caller } from '@millrace/service'
import { ChatError, notFound } from '../errors.ts'
import { type Database, type Queries, retryWhileStoreDown } from '../store/database.ts'
import {
  addFlow,
  deleteGrants,
  endFlows,
  findGrant,
  type GrantRow,
  lockFlow,
  lockGrant,
  replaceGrant,
  unlockFlow,
} from '../store/grants.ts'
import { ownerOf } from '../store/usage.ts'
import type { Authorizer, Flow, Grant } from '../tools/mcp/authorizer.ts'
import type { SignInWait } from '../tools/tool.ts'
import type { SecretKey } from './secret-key.ts'

/** Outlasts a request to an authorization server. A lock that is older was left by an instance that died. */
const LOCK_MS = 20_000
const LOCK_CHECK_MS = 100

/** Callers' tokens for tool servers, and the sign-ins that lead to them. Both are stored encrypted. */
export class Grants {
  readonly #database: Database
  readonly #secretKey: SecretKey
  readonly #redirectUrl: string

  constructor(database: Database, secretKey: SecretKey, redirectUrl: string) {
    this.#database = database
    this.#secretKey = secretKey
    this.#redirectUrl = redirectUrl
  }

  /** Gives the address at which the caller signs in. */
  async begin(caller: Caller, authorizer: Authorizer, { expiresAt, answerId, callId }: SignInWait): Promise<string> {
    const state = randomBytes(24).toString('base64url')
    const { wantedScope } = (await this.find(caller, authorizer)) ?? {}
    const { url, flow } = await authorizer.begin(this.#redirectUrl, state, wantedScope)
    await addFlow(this.#queries(caller).sql, {
      id: flowIdOf(state),
      owner: ownerOf(caller),
      server: authorizer.server,
      answer_id: answerId ?? null,
      call_id: callId ?? null,
      sealed: this.#secretKey.seal('flow', flow),
      locked_until: 0,
      expires_at: expiresAt,
    })
    return url
  }

  /**
   * Takes what the browser came back with, from the caller who began the flow and nobody else. That ends all their
   * flows for that server, and `answerIds` are the answers whose inboxes now say so.
   */
  async finish(
    caller: Caller,
    authorizers: Authorizer[],
    callback: URLSearchParams,
  ): Promise<{ server: string; signedIn: boolean; answerIds: string[] }> {
    const owner = ownerOf(caller)
    const queries = this.#queries(caller)
    const row = await lockFlow(queries.sql, owner, flowIdOf(callback.get('state') ?? ''), Date.now() + LOCK_MS)
    const flow = row && this.#secretKey.open<Flow>('flow', row.sealed)
    const authorizer = authorizers.find(({ server, url }) => server === row?.server && url === flow?.serverUrl)
    if (!row || !flow || !authorizer)
      throw new ChatError('not_found', 'This sign-in is finished, has run out, or was begun by someone else.')

    const grant = await authorizer.finish(flow, callback).catch(async (error) => {
      await unlockFlow(queries.sql, row.id)
      throw error
    })
    const answerIds = await endFlows(queries, row, grant && this.#secretKey.seal('grant', grant))
    if (answerIds) return { server: row.server, signedIn: grant !== undefined, answerIds }
    throw notFound('sign-in')
  }

  /** Read afresh each time, so that a revocation holds on every instance at once. */
  async find(caller: Caller, authorizer: Authorizer): Promise<Grant | undefined> {
    return this.open(await findGrant(this.#queries(caller).sql, ownerOf(caller), authorizer.server), authorizer)
  }

  /**
   * Replaces a grant with what `change` makes of it, or with nothing deletes it. Of all who try with the same tokens,
   * on any instance, one runs `change` and the others get its outcome: a refresh token may work only once.
   */
  async update(
    caller: Caller,
    authorizer: Authorizer,
    seen: Grant,
    change: (grant: Grant) => Promise<Grant | undefined>,
  ): Promise<Grant | undefined> {
    const queries = this.#queries(caller)
    for (;;) {
      const row = await findGrant(queries.sql, ownerOf(caller), authorizer.server)
      const grant = this.open(row, authorizer)
      if (!row || grant?.id !== seen.id || grant.renewals !== seen.renewals) return grant
      if (await lockGrant(queries, row, Date.now() + LOCK_MS)) {
        let changed: Grant | undefined = grant
        try {
          changed = await change(grant)
          return changed
        } finally {
          const sealed = changed && this.#secretKey.seal('grant', changed)
          await retryWhileStoreDown(() => replaceGrant(queries, row, sealed))
        }
      }
      await sleep(LOCK_CHECK_MS)
    }
  }

  /**
   * Forgets an owner's tokens for one server, or with no server all, and asks their issuers to revoke them. Gives the
   * servers whose issuer did not confirm it, or could not be asked.
   */
  async revoke(owner: string, authorizers: Authorizer[], server?: string): Promise<string[]> {
    const rows = await deleteGrants(this.#database.forCaller(owner).sql, owner, server)
    const left = await Promise.all(
      rows.map(async (row) => {
        const authorizer = authorizers.find((one) => one.server === row.server)
        const grant = authorizer && this.open(row, authorizer)
        return grant && (await authorizer.revoke(grant)) ? [] : row.server
      }),
    )
    if (rows.length > 0) await this.#database.file?.scrub()
    return left.flat()
  }

  /** Tokens go only to the address that they were issued for, even if the entry's `url` is changed. */
  open(row: GrantRow | undefined, { url }: Authorizer): Grant | undefined {
    const grant = row && this.#secretKey.open<Grant>('grant', row.sealed)
    return grant?.serverUrl === url ? grant : undefined
  }

  #queries(caller: Caller): Queries {
    return this.#database.forCaller(ownerOf(caller))
  }
}

function flowIdOf(state: string): string {
  return hash('sha256', state, 'base64url')
}
