import type {
  AuditQuery,
  AuditRow,
  FeedbackQuery,
  RatedAnswer,
  Status,
  UsageQuery,
  UserState,
} from '@millrace/protocol'
import { isUsableId } from '@millrace/service'
import { readAuditRows } from '../audit/rows.ts'
import type { ActiveAnswers } from '../cluster/active-answers.ts'
import { invalidRequest } from '../errors.ts'
import type { KeyedSemaphore } from '../semaphore.ts'
import { exportJson, type JsonPieces } from '../sessions/export.ts'
import { erase } from '../sessions/maintenance.ts'
import { type Act, type Actor, insertAudit, outlineAudit } from '../store/audit.ts'
import type { Queries } from '../store/database.ts'
import { disownAll } from '../store/erasure.ts'
import { describeGrants } from '../store/grants.ts'
import { describeKeys, revokeKeys } from '../store/personal-keys.ts'
import type { Sql } from '../store/schema.ts'
import type { SessionRow } from '../store/sessions.ts'
import type { Statement } from '../store/statement.ts'
import { ownerOf, readUsage } from '../store/usage.ts'
import { listKeptSessions, readUserFacts, setBlocked, setHeld } from '../store/users.ts'
import type { Store } from '../store.ts'
import { pageFeedback } from './feedback.ts'
import { type Page, readPage } from './pages.ts'
import type { AdminSettings } from './settings.ts'
import { UsageReport } from './usage-report.ts'

/** What administering needs of the program that it runs in: an API, or the command line beside one. */
export interface AdminHost {
  store: Store
  answers: Pick<ActiveAnswers, 'stop'>
  memory: KeyedSemaphore
  settings(): AdminSettings
  blocksChanged(): Promise<void>
  /** Gives the tool servers at which the tokens may still work. */
  revokeSignIns(owner: string): Promise<string[]>
  status(tenant: string): Promise<Status>
}

const SESSIONS_AT_ONCE = 100

/**
 * All that one administrator can do, which is all within their tenant. A change is stored in one write with its audit
 * row, and a read begins only once its row is stored. A change to a user resolves with how they stand after it.
 *
 *     await chat.administer(caller).setBlocked('ada', true)
 */
export class TenantAdmin {
  readonly #host: AdminHost
  readonly #actor: Actor
  /** Added to the details of each audit row. */
  readonly #origin: object | undefined
  readonly #share: string
  readonly #queries: Queries

  constructor(host: AdminHost, actor: Actor, origin?: object) {
    this.#host = host
    this.#actor = actor
    this.#origin = origin
    this.#share = ownerOf({ tenant: actor.tenant, user: actor.user ?? '' })
    this.#queries = host.store.database.forCaller(this.#share)
  }

  async usage(query: UsageQuery): Promise<UsageReport> {
    const report = new UsageReport(this.#queries.sql, this.#actor.tenant, query)
    await this.#record({ action: 'usage.read', details: { from: report.from, to: report.to, by: report.by } })
    return report
  }

  async feedback(query: FeedbackQuery): Promise<Page<RatedAnswer>> {
    const page = await pageFeedback(this.#queries.sql, this.#host.store.logs, this.#actor.tenant, query)
    await this.#record({ action: 'feedback.read', details: query })
    return page
  }

  async audit(query: AuditQuery): Promise<Page<AuditRow>> {
    const { sql } = this.#queries
    if (query.user !== undefined) this.#ownerOf(query.user)
    const page = await readPage(
      query,
      (range) => outlineAudit(sql, this.#actor.tenant, query, range),
      (rows) => readAuditRows(sql, rows),
    )
    await this.#record({ action: 'audit.read', details: query })
    return page
  }

  async status(): Promise<Status> {
    const status = await this.#host.status(this.#actor.tenant)
    await this.#record({ action: 'status.read' })
    return status
  }

  async user(user: string): Promise<UserState> {
    this.#ownerOf(user)
    await this.#record({ action: 'user.read', user })
    return this.#stateOf(user)
  }

  async #stateOf(user: string): Promise<UserState> {
    const { caller, usage, block, hold, sessions, hidden, audit } = await readUserFacts(
      this.#queries,
      this.#ownerOf(user),
    )
    const keptUntil = !hold && audit?.newest && new Date(audit.newest + this.#host.settings().auditRetentionMs)
    return {
      user,
      known: Boolean(caller ?? usage),
      blocked: Boolean(block),
      held: Boolean(hold),
      sessions: sessions?.count ?? 0,
      hiddenSessions: hidden?.count ?? 0,
      audit: { rows: audit?.count ?? 0, keptUntil: keptUntil ? keptUntil.toISOString() : null },
    }
  }

  /** What the user's own export has, and also the sessions that are kept from them. */
  async export(user: string): Promise<JsonPieces> {
    const owner = this.#ownerOf(user)
    const { sql } = this.#queries
    const { store, memory } = this.#host
    await this.#record({ action: 'user.exported', user })
    const head = {
      tenant: this.#actor.tenant,
      user,
      usage: await readUsage(sql, owner, ''),
      signIns: await describeGrants(sql, owner),
      keys: await describeKeys(sql, owner),
    }
    return exportJson({ owner: this.#share, sql, logs: store.logs, memory }, head, eachKeptSession(sql, owner))
  }

  /** Erases every session, or during a hold hides it from the user, and revokes their keys and sign-ins. Usage totals and the audit stay. */
  async erase(user: string): Promise<UserState> {
    const { store, answers } = this.#host
    const owner = this.#ownerOf(user)
    await this.#record({ action: 'user.erased', user }, disownAll(owner), ...revokeKeys({ owner }, this.#actor.user))
    await this.#host.blocksChanged()
    store.notices.publish({ kind: 'erased', owner })
    const notRevoked = await this.#host.revokeSignIns(owner)
    await erase(store, answers, { owner })
    return { ...(await this.#stateOf(user)), ...(notRevoked.length > 0 && { notRevoked }) }
  }

  async setBlocked(user: string, isBlocked: boolean): Promise<UserState> {
    if (isBlocked && user === this.#actor.user) throw invalidRequest('user', 'an administrator cannot block themselves')
    const changes = setBlocked(this.#ownerOf(user), isBlocked)
    await this.#record({ action: isBlocked ? 'user.blocked' : 'user.unblocked', user }, ...changes)
    await this.#host.blocksChanged()
    return this.#stateOf(user)
  }

  /** Releasing a hold destroys what was erased during it. */
  async setHeld(user: string, isHeld: boolean): Promise<UserState> {
    const { store, answers } = this.#host
    await this.#record(
      { action: isHeld ? 'user.held' : 'user.released', user },
      ...setHeld(this.#ownerOf(user), isHeld),
    )
    if (!isHeld) await erase(store, answers)
    return this.#stateOf(user)
  }

  async #record(act: Act, ...changes: Statement[]): Promise<void> {
    const { conflicts, database } = this.#host.store
    const row = insertAudit(this.#actor, { ...act, details: { ...act.details, ...this.#origin } })
    await conflicts.run(
      this.#share,
      async () => (await this.#queries.write({ changes: [...changes, row] })) || undefined,
    )
    await database.file?.sync()
  }

  #ownerOf(user: string): string {
    if (user === '' || !isUsableId(user)) throw invalidRequest('user', 'must be an id of 1 to 512 bytes')
    return ownerOf({ tenant: this.#actor.tenant, user })
  }
}

async function* eachKeptSession(sql: Sql, owner: string): AsyncGenerator<SessionRow> {
  let page: SessionRow[] = []
  do {
    page = await listKeptSessions(sql, owner, page.at(-1)?.id ?? '', SESSIONS_AT_ONCE)
    yield* page
  } while (page.length === SESSIONS_AT_ONCE)
}
