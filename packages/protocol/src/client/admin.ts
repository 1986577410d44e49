import type {
  AuditPage,
  AuditQuery,
  FeedbackPage,
  FeedbackQuery,
  Status,
  TenantUsage,
  UsageQuery,
  UserState,
} from '../admin.ts'
import { userPath, withQuery } from './paths.ts'
import type { Call, CallOptions, Transport } from './transport.ts'

/**
 * What an administrator can do within their own tenant, reached as `client.admin`. Anybody else is refused with
 * `not_administrator`.
 *
 *     const { rows } = await client.admin.usage({ from: '2027-01-01', to: '2027-01-31', by: ['group'] })
 */
export class AdminClient {
  readonly #transport: Transport

  constructor(transport: Transport) {
    this.#transport = transport
  }

  async usage(query: UsageQuery = {}, options?: CallOptions): Promise<TenantUsage> {
    return this.#json(withQuery('admin/usage', query), options)
  }

  /** A file for a spreadsheet, in which no cell can run as a formula. */
  async usageCsv(query: UsageQuery = {}, options?: CallOptions): Promise<Blob> {
    const path = withQuery('admin/usage', query)
    return this.#transport.read({ method: 'GET', path, headers: { accept: 'text/csv' }, signal: options?.signal })
  }

  async feedback(query: Partial<FeedbackQuery> = {}, options?: CallOptions): Promise<FeedbackPage> {
    return this.#json(withQuery('admin/feedback', query), options)
  }

  async audit(query: Partial<AuditQuery> = {}, options?: CallOptions): Promise<AuditPage> {
    return this.#json(withQuery('admin/audit', query), options)
  }

  async status(options?: CallOptions): Promise<Status> {
    return this.#json('admin/status', options)
  }

  async user(user: string, options?: CallOptions): Promise<UserState> {
    return this.#json(userPath(user), options)
  }

  /** The export's JSON as it arrives. A cut ends the stream with an error. */
  async export(user: string, options?: CallOptions): Promise<ReadableStream<Uint8Array>> {
    return this.#transport.stream({ method: 'GET', path: `${userPath(user)}/export`, signal: options?.signal })
  }

  /** Resolves with what is left: the user's rows in the audit, and any sessions that a hold keeps. */
  async erase(user: string, options?: CallOptions): Promise<UserState> {
    return this.#change('DELETE', userPath(user), options)
  }

  async setBlocked(user: string, isBlocked: boolean, options?: CallOptions): Promise<UserState> {
    return this.#change(isBlocked ? 'PUT' : 'DELETE', `${userPath(user)}/block`, options)
  }

  /** Releasing a hold destroys what was erased during it. */
  async setHeld(user: string, isHeld: boolean, options?: CallOptions): Promise<UserState> {
    return this.#change(isHeld ? 'PUT' : 'DELETE', `${userPath(user)}/hold`, options)
  }

  #json<Value>(path: string, options?: CallOptions): Promise<Value> {
    return this.#transport.json({ method: 'GET', path, signal: options?.signal })
  }

  #change(method: Call['method'], path: string, options?: CallOptions): Promise<UserState> {
    return this.#transport.json({ method, path: `${path}?state=true`, signal: options?.signal })
  }
}
