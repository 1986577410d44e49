import { SignJWT } from 'jose'
import type { RawSettings } from '../settings.ts'
import { SettingsError } from '../settings-error.ts'
import { claimNamesOf } from './claims.ts'
import { fetchKeys } from './key-set.ts'
import { readAuthSettings, readMainIssuer } from './settings.ts'

// What the command line needs.

export interface TokenRequest {
  user: string
  tenant?: string | undefined
  /** By default, the scopes that are required. */
  scopes?: string[] | undefined
  groups?: string[] | undefined
  lifetimeSeconds: number
}

/** Signs a token with `MILLRACE_AUTH_SECRET`, which programs with the same settings accept. */
export async function issueToken(raw: RawSettings, request: TokenRequest): Promise<string> {
  const settings = readMainIssuer(raw)
  if (!settings.secret) throw new SettingsError('MILLRACE_AUTH_SECRET: is required to sign a token')
  const claims = claimNamesOf(settings)
  return new SignJWT({
    sub: request.user,
    [claims.user]: request.user,
    [claims.tenant]: request.tenant,
    [claims.groups]: request.groups,
    [claims.audience]: settings.audience[0],
    [claims.scopes[0] ?? 'scope']: (request.scopes ?? settings.requiredScopes)?.join(' '),
  })
    .setProtectedHeader({ alg: 'HS256' })
    .setIssuer(settings.issuer)
    .setIssuedAt()
    .setExpirationTime(Math.floor(Date.now() / 1000 + request.lifetimeSeconds))
    .sign(Buffer.from(settings.secret))
}

/** Fetches the keys of each issuer that publishes some. An issuer that answered has no `error`. */
export function checkIssuers(raw: RawSettings): Promise<{ issuer: string; error?: Error }[]> {
  const published = readAuthSettings(raw, true).issuers.filter(({ secret }) => !secret)
  return Promise.all(
    published.map((settings) =>
      fetchKeys(settings).then(
        () => ({ issuer: settings.issuer }),
        (error: Error) => ({ issuer: settings.issuer, error }),
      ),
    ),
  )
}
