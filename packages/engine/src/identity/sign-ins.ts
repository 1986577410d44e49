import type { SignIn, SignInLink } from '@millrace/protocol'
import type { Caller } from '@millrace/service'
import type { ActiveAnswers } from '../cluster/active-answers.ts'
import { notFound } from '../errors.ts'
import type { Settings } from '../settings.ts'
import { type GrantRow, listGrants } from '../store/grants.ts'
import { callSubject } from '../store/inbox.ts'
import { ownerOf } from '../store/usage.ts'
import type { Store } from '../store.ts'
import type { Authorizer } from '../tools/mcp/authorizer.ts'

/** A caller's sign-ins to the tool servers that have `identity: oauth`. */
export class SignIns {
  readonly #store: Store
  readonly #answers: ActiveAnswers
  readonly #settings: () => Settings

  constructor(store: Store, answers: ActiveAnswers, settings: () => Settings) {
    this.#store = store
    this.#answers = answers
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
    const { flows, ...outcome } = await this.#settings().identity.grants.finish(
      caller,
      authorizers,
      new URLSearchParams(query),
    )
    for (const { answer_id: answerId, call_id: callId, owner } of flows) {
      if (!answerId || !callId) continue
      const message = { kind: 'decision', approve: outcome.signedIn } as const
      await this.#answers.send({ answerId, subject: callSubject(callId), actor: owner, message })
    }
    return outcome
  }

  /** Revokes one sign-in, or with no server all of the caller's. */
  async revoke(caller: Caller, server?: string): Promise<void> {
    const stored = (await this.#rows(caller)).filter((row) => server === undefined || row.server === server)
    const authorizers = await this.#authorizers(caller)
    if (server !== undefined && ![...stored, ...authorizers].some((one) => one.server === server))
      throw notFound('sign-in')
    if (stored.length === 0) return
    const { grants } = this.#settings().identity
    await Promise.all(
      stored.map((row) =>
        grants.revoke(
          caller,
          row.server,
          authorizers.find((one) => one.server === row.server),
        ),
      ),
    )
    await this.#store.database.file?.scrub()
  }

  #rows(caller: Caller): Promise<GrantRow[]> {
    const owner = ownerOf(caller)
    return listGrants(this.#store.database.forCaller(owner).sql, owner)
  }

  async #authorizers(caller: Caller): Promise<Authorizer[]> {
    return (await this.#settings().tools.personal?.authorizersFor(caller)) ?? []
  }
}
