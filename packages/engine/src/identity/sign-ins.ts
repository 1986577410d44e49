import type { SignIn, SignInLink } from '@millrace/protocol'
import type { Caller } from '@millrace/service'
import { notFound } from '../errors.ts'
import type { Settings } from '../settings.ts'
import { type GrantRow, listGrants } from '../store/grants.ts'
import { ownerOf } from '../store/usage.ts'
import type { Store } from '../store.ts'
import type { Authorizer } from '../tools/mcp/authorizer.ts'

/** A caller's sign-ins to the tool servers that have `identity: oauth`. */
export class SignIns {
  readonly #store: Store
  readonly #settings: () => Settings

  constructor(store: Store, settings: () => Settings) {
    this.#store = store
    this.#settings = settings
  }

  /** The servers that the caller may sign in to, and any other whose tokens are still stored. */
  async list(caller: Caller): Promise<SignIn[]> {
    const [rows, authorizers] = await Promise.all([this.#rows(caller), this.#authorizers(caller)])
    const servers = new Set([...authorizers, ...rows].map(({ server }) => server))
    return [...servers].map((server) => {
      const row = rows.find((one) => one.server === server)
      const authorizer = authorizers.find((one) => one.server === server)
      const grant = authorizer && this.#settings().identity.grants.open(row, authorizer)
      if (!row || (authorizer && !grant)) return { server, signedIn: false }
      return { server, signedIn: true, since: new Date(row.created_at).toISOString(), scope: grant?.scope }
    })
  }

  /** Begins a sign-in that no answer waits for. */
  async begin(caller: Caller, server: string): Promise<SignInLink> {
    const { identity, limits } = this.#settings()
    const authorizer = (await this.#authorizers(caller)).find((one) => one.server === server)
    if (!authorizer) throw notFound('server to sign in to')
    const expiresAt = Math.round(Date.now() + limits.approvalSeconds * 1000)
    const url = await identity.grants.begin(caller, authorizer, { expiresAt })
    return { url, expiresAt: new Date(expiresAt).toISOString() }
  }

  /** `callback` is the address that the browser came back to, or its query. Answers that waited then go on. */
  async finish(caller: Caller, callback: string): Promise<SignIn> {
    // A terminal or a mail program may have broken the line.
    const [, query] = /^(?:[^?=]*\?)?([^#]*)/.exec(callback.replace(/\s/g, '')) ?? []
    const authorizers = await this.#authorizers(caller)
    const { answerIds, ...outcome } = await this.#settings().identity.grants.finish(
      caller,
      authorizers,
      new URLSearchParams(query),
    )
    for (const answerId of answerIds) this.#store.notices.publish({ kind: 'inbox', answerId })
    return outcome
  }

  /** Revokes one sign-in, or with no server all of the caller's. */
  async revoke(caller: Caller, server?: string): Promise<void> {
    if (server !== undefined && !(await this.list(caller)).some((one) => one.server === server))
      throw notFound('sign-in')
    await revokeSignIns(this.#settings(), ownerOf(caller), server)
  }

  #rows(caller: Caller): Promise<GrantRow[]> {
    const owner = ownerOf(caller)
    return listGrants(this.#store.database.forCaller(owner).sql, owner)
  }

  async #authorizers(caller: Caller): Promise<Authorizer[]> {
    return (await this.#settings().tools.personal?.authorizersFor(caller)) ?? []
  }
}

/** `Grants.revoke`, also at servers that the owner may no longer use. */
export async function revokeSignIns({ identity, tools }: Settings, owner: string, server?: string): Promise<string[]> {
  return identity.grants.revoke(owner, (await tools.personal?.authorizers()) ?? [], server)
}
