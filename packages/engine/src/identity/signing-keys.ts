import { generateKeyPairSync } from 'node:crypto'
import { calculateJwkThumbprint, type JSONWebKeySet, type JWK, type JWTPayload, SignJWT } from 'jose'
import type { Sql } from '../store/schema.ts'
import {
  addSigningKey,
  deleteSigningKeysBefore,
  keepSigningKey,
  listSigningKeys,
  type SigningKeyRow,
} from '../store/signing-keys.ts'
import type { SecretKey } from './secret-key.ts'

const SIGNING_ALGORITHM = 'ES256'
/** A new key is published for this long before it signs, which outlasts verifiers' usual caches. */
export const NOTICE_MINUTES = 15

const PURPOSE = 'signing key'
const REREAD_MS = 1000
/** A key is kept a little longer than a token needs it, so that few tokens cost a write. */
const SLACK_MS = 60 * 60 * 1000

/**
 * The keys with which Millrace signs. All instances share them through the store. A key that has been replaced stays
 * published until the last token that it signed has expired.
 *
 *     const token = await keys.sign('millrace-caller+jwt', { sub: 'ada', aud: url }, 300)
 *     await jwtVerify(token, createLocalJWKSet(await keys.published()))
 */
export class SigningKeys {
  readonly #sql: Sql
  readonly #secretKey: SecretKey
  #reading: { rows: Promise<SigningKeyRow[]>; at: number } | undefined
  #opened: { sealed: string; jwk: JWK | undefined } | undefined

  constructor(sql: Sql, secretKey: SecretKey) {
    this.#sql = sql
    this.#secretKey = secretKey
  }

  /** `type` is the header's `typ`, which keeps one kind of token from passing for another. */
  async sign(type: string, claims: JWTPayload, lifetimeSeconds: number): Promise<string> {
    const { row, jwk } = await this.#current()
    const iat = Math.floor(Date.now() / 1000)
    const exp = iat + Math.floor(lifetimeSeconds)
    if (row.needed_until < exp * 1000) {
      await keepSigningKey(this.#sql, row.generation, exp * 1000 + SLACK_MS)
      row.needed_until = exp * 1000 + SLACK_MS
    }
    return new SignJWT({ ...claims, iat, exp })
      .setProtectedHeader({ alg: SIGNING_ALGORITHM, typ: type, kid: row.id })
      .sign(jwk)
  }

  /** Makes the first key, so that it is published before a verifier first asks. */
  async ensure(): Promise<void> {
    await this.#current()
  }

  /** The public keys. It needs no secret key. */
  async published(): Promise<JSONWebKeySet> {
    const rows = await this.#rows()
    const now = Date.now()
    const inUse = rows.find((row) => row.starts_at <= now)?.generation ?? 0
    const keys = rows
      .filter((row) => row.generation >= inUse || row.needed_until > now)
      .map((row) => ({ ...JSON.parse(row.public_key), kid: row.id, alg: SIGNING_ALGORITHM, use: 'sig' }))
    return { keys }
  }

  /** Adds a key, and gives its id. With `revoke`, it signs at once, and all that the others signed stops working. */
  async rotate({ revoke = false } = {}): Promise<string> {
    const rows = await this.#rows()
    if (rows[0] && !revoke && !this.#open(rows[0]))
      throw new Error('MILLRACE_SECRET_KEY: is not the one that the API uses, which could not read the new key')
    const row = await this.#add(rows, revoke || !rows[0] ? 0 : Date.now() + NOTICE_MINUTES * 60_000)
    if (revoke) await deleteSigningKeysBefore(this.#sql, row.generation)
    return row.id
  }

  /** The newest key that has started. After a change of the secret key none can be read, so one is made. */
  async #current(): Promise<{ row: SigningKeyRow; jwk: JWK }> {
    for (;;) {
      const rows = await this.#rows()
      for (const row of rows) {
        const jwk = row.starts_at <= Date.now() && this.#open(row)
        if (jwk) return { row, jwk }
      }
      await this.#add(rows, 0)
    }
  }

  async #add([newest]: SigningKeyRow[], startsAt: number): Promise<SigningKeyRow> {
    const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' })
    const row = {
      generation: (newest?.generation ?? 0) + 1,
      id: await calculateJwkThumbprint(publicKey),
      public_key: JSON.stringify(publicKey.export({ format: 'jwk' })),
      private_key: this.#secretKey.seal(PURPOSE, privateKey.export({ format: 'jwk' })),
      starts_at: startsAt,
      needed_until: 0,
    }
    await addSigningKey(this.#sql, row)
    this.#reading = undefined
    return row
  }

  /** The same object for the same key, which jose then imports only once. */
  #open({ private_key: sealed }: SigningKeyRow): JWK | undefined {
    if (this.#opened?.sealed !== sealed) this.#opened = { sealed, jwk: this.#secretKey.open(PURPOSE, sealed) }
    return this.#opened.jwk
  }

  /** Anybody may ask for the keys, so they are read at most once a second. */
  #rows(): Promise<SigningKeyRow[]> {
    if (!this.#reading || performance.now() > this.#reading.at + REREAD_MS)
      this.#reading = { rows: listSigningKeys(this.#sql), at: performance.now() }
    return this.#reading.rows
  }
}
