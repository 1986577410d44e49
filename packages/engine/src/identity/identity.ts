import type { Caller } from '@millrace/service'
import type { Database } from '../store/database.ts'
import { Grants } from './grants.ts'
import { SecretKey } from './secret-key.ts'
import type { IdentitySettings } from './settings.ts'
import { SigningKeys } from './signing-keys.ts'

const ASSERTION_SECONDS = 300

/** What lets Millrace speak for a caller: its own keys, and the callers' tokens for other people's servers. */
export class Identity {
  readonly keys: SigningKeys
  readonly grants: Grants
  /** The `iss` of what the keys sign. */
  readonly issuer: string

  constructor(database: Database, { secret, publicUrl }: IdentitySettings) {
    const secretKey = new SecretKey(secret)
    this.keys = new SigningKeys(database.sql, secretKey)
    this.grants = new Grants(database, secretKey, `${publicUrl}/v1/oauth/callback`)
    this.issuer = publicUrl ?? 'urn:millrace'
  }

  /** Tells one tool server who is calling. */
  assert({ user, tenant, scopes }: Caller, audience: string): Promise<string> {
    const claims = { iss: this.issuer, aud: audience, sub: user, tenant, scope: scopes.join(' ') }
    return this.keys.sign('millrace-caller+jwt', claims, ASSERTION_SECONDS)
  }
}
