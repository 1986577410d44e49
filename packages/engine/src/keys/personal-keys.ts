import type { KeyList, KeyRequest, NewKey } from '@millrace/protocol'
import {
  type Caller,
  counted,
  invalidToken,
  PERSONAL_KEY_TYPE,
  personalKeyClaims,
  personalKeyId,
  type VoucherFinder,
  verifyPersonalKey,
} from '@millrace/service'
import { createLocalJWKSet, decodeJwt } from 'jose'
import { DAY_MS } from '../admin/settings.ts'
import { ChatError, invalidRequest, notFound } from '../errors.ts'
import type { Settings } from '../settings.ts'
import { insertAudit } from '../store/audit.ts'
import {
  countKeysMade,
  describeKey,
  describeKeys,
  insertKey,
  type KeyRow,
  listKeys,
  revokeKeys,
} from '../store/personal-keys.ts'
import { ownerOf } from '../store/usage.ts'
import type { Store } from '../store.ts'
import { KeysInUse } from './keys-in-use.ts'

/** What keys need of the program that serves the requests. */
export interface KeyHost {
  findVoucher: VoucherFinder
  /** Ends what is open for callers that `refuses` names. */
  enforce(): void
}

const HOUR_MS = 60 * 60 * 1000
/** Bounds the audit rows that making and revoking in a loop can add. */
const KEYS_PER_HOUR = 200

/**
 * Bearer tokens that users make for their own apps. A key is its maker, except that it cannot make keys or administer.
 * The store has only its hash, and revoking deletes that.
 *
 *     const { id, key } = await chat.keys.create(caller, { name: 'Editor' })
 *     const sameCaller = await chat.keys.authenticate(key)
 */
export class PersonalKeys {
  readonly #store: Store
  readonly #settings: () => Settings
  readonly #revoked: () => Promise<void>
  readonly #inUse: KeysInUse
  #host: KeyHost | undefined

  /** `revoked` makes this instance call `review` now, without waiting for its next poll. */
  constructor(store: Store, settings: () => Settings, revoked: () => Promise<void>) {
    this.#store = store
    this.#settings = settings
    this.#revoked = revoked
    this.#inUse = new KeysInUse(store.database)
  }

  /** No key is made or accepted until this has been called. */
  serveWith(host: KeyHost): void {
    this.#host = host
  }

  async create(caller: Caller, { name, days }: KeyRequest): Promise<NewKey> {
    const { keys: limits, identity } = this.#settings()
    const voucher = this.#host?.findVoucher(caller)
    if (caller.key) throw new ChatError('sign_in_required', 'A key cannot make keys. Sign in to make one.')
    if (!limits || !voucher) throw new ChatError('keys_off', 'Personal keys are not turned on at this server.')
    if (days && days > limits.days) throw invalidRequest('days', `must be at most ${limits.days}`)

    const seconds = Math.ceil(((days ?? limits.days) * DAY_MS) / 1000)
    const key = await identity.keys.sign(PERSONAL_KEY_TYPE, personalKeyClaims(caller, voucher.id), seconds)
    const made = { id: personalKeyId(key), name, expires_at: Number(decodeJwt(key).exp) * 1000 }
    const row = await this.#store.conflicts.run(ownerOf(caller), () => this.#insert(caller, made, limits.perUser))
    await this.#store.database.file?.sync()
    return { ...describeKey(row), key }
  }

  /** It works while keys are off too, so that they can be revoked before they work again. */
  async list(caller: Caller): Promise<KeyList> {
    const owner = ownerOf(caller)
    const keys = await describeKeys(this.#store.database.forCaller(owner).sql, owner)
    return { keys, limits: caller.key ? undefined : this.#settings().keys }
  }

  /** With no `id`, all of the caller's. */
  async revoke(caller: Caller, id?: string): Promise<void> {
    const { conflicts, database } = this.#store
    const owner = ownerOf(caller)
    const queries = database.forCaller(owner)
    if (id !== undefined && !(await listKeys(queries.sql, owner)).some((key) => key.id === id)) throw notFound('key')
    const changes = revokeKeys({ owner, id }, caller.user)
    await conflicts.run(owner, async () => (await queries.write({ changes })) || undefined)
    await database.file?.sync()
    await this.#revoked()
  }

  /** The key's maker, with those of their scopes that their site or issuer may still grant. */
  async authenticate(key: string): Promise<Caller> {
    const known = this.#inUse.get(personalKeyId(key))
    const caller = known && known.expiresAt > Date.now() ? known : await this.#verify(key)
    await this.confirm(caller)
    const allowed = this.#host?.findVoucher(caller)?.scopes
    return allowed ? { ...caller, scopes: caller.scopes.filter((scope) => allowed.includes(scope)) } : caller
  }

  /** Refuses a caller who came with a key that has stopped working since. */
  async confirm(caller: Caller): Promise<void> {
    if (caller.key && !this.#inUse.get(caller.key.id)) await this.#inUse.add(caller.key.id, caller)
    const reason = this.#reasonToRefuse(caller)
    if (reason) throw invalidToken(reason)
  }

  /** For a caller who was confirmed earlier. */
  refuses(caller: Caller): boolean {
    return this.#reasonToRefuse(caller) !== undefined
  }

  /** Takes the store's revision of the keys, and ends what revoked keys still have open. */
  async review(revision: string | undefined): Promise<void> {
    await this.#inUse.review(revision)
    this.#host?.enforce()
  }

  #reasonToRefuse(caller: Caller): string | undefined {
    const { key, scopes } = caller
    if (!key) return undefined
    if (!this.#settings().keys) return 'Personal keys have been turned off at this server.'
    if (!this.#inUse.get(key.id)) return 'The key has been revoked.'
    const voucher = this.#host?.findVoucher(caller)
    if (voucher?.id !== key.voucher) return "The site or issuer that signed the key's maker in is no longer trusted."
    const missing = voucher.requiredScopes?.find((scope) => !scopes.includes(scope))
    return missing && `The key lacks the scope ${missing}, which is now required. Make a new one.`
  }

  async #verify(key: string): Promise<Caller> {
    return verifyPersonalKey(key, createLocalJWKSet(await this.#settings().identity.keys.published()))
  }

  /** Gives nothing if another key took the slot first. */
  async #insert(
    caller: Caller,
    made: Pick<KeyRow, 'id' | 'name' | 'expires_at'>,
    perUser: number,
  ): Promise<KeyRow | undefined> {
    const owner = ownerOf(caller)
    const queries = this.#store.database.forCaller(owner)
    const recent = await countKeysMade(queries, owner, Date.now() - HOUR_MS)
    if (recent.count >= KEYS_PER_HOUR) {
      const details = { limit: { keysPerHour: KEYS_PER_HOUR }, liftsAt: recent.first + HOUR_MS }
      throw new ChatError('rate_limited', `A user may make ${KEYS_PER_HOUR} keys in an hour.`, details)
    }
    const taken = new Set((await listKeys(queries.sql, owner)).map(({ slot }) => slot))
    if (taken.size >= perUser) {
      const message = `A user may have ${counted(perUser, 'key')}. Revoke one to make another.`
      throw new ChatError('too_many_keys', message, { limit: { perUser } })
    }
    let slot = 0
    while (taken.has(slot)) slot++
    const row = { ...made, owner, slot, tenant: caller.tenant, created_at: Date.now() }
    const { id, name, expiresAt } = describeKey(row)
    const audit = insertAudit(caller, { action: 'key.created', details: { id, name, expiresAt } })
    return (await queries.write({ guards: [insertKey(row)], changes: [audit] })) ? row : undefined
  }
}
