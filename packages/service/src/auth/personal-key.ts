import { hash, randomUUID } from 'node:crypto'
import { decodeProtectedHeader, type JWTPayload, type JWTVerifyGetKey } from 'jose'
import type { Caller } from '../caller.ts'
import { readList, readProfile } from './claims.ts'
import { verifyJwt } from './verify.ts'

// The form of a personal key: a JWT that the API signs, and that both the API and a relay check.

export const PERSONAL_KEY_TYPE = 'millrace-key+jwt'
export const PERSONAL_KEY_ISSUER = 'urn:millrace:keys'
const audience = 'urn:millrace:personal-key'

/** What a key for this caller says. `voucher` is the id of the site or issuer that signed the caller in. */
export function personalKeyClaims(
  { user, tenant, scopes, name, email, groups, site }: Caller,
  voucher: string,
): JWTPayload {
  const caller = { sub: user, tenant, scope: scopes, name, email, groups, site }
  return { iss: PERSONAL_KEY_ISSUER, aud: audience, jti: randomUUID(), ...caller, voucher }
}

/** A hash, so that a stored id admits this very key and no other, not even one signed with a stolen signing key. */
export function personalKeyId(key: string): string {
  return hash('sha256', key).slice(0, 32)
}

/** The bearer token of an `Authorization` header, if it claims to be a personal key. */
export function findPersonalKey(authorization = ''): string | undefined {
  const token = /^bearer +(\S+)$/i.exec(authorization)?.[1]
  try {
    return token && decodeProtectedHeader(token).typ === PERSONAL_KEY_TYPE ? token : undefined
  } catch {
    return undefined
  }
}

/** Checks the signature and the expiry. Only the API knows whether the key has been revoked. */
export async function verifyPersonalKey(key: string, signingKeys: JWTVerifyGetKey): Promise<Caller> {
  const expected = { typ: PERSONAL_KEY_TYPE, issuer: PERSONAL_KEY_ISSUER, audience, algorithms: ['ES256'] }
  const { payload, expiresAt } = await verifyJwt(key, signingKeys, expected)
  return {
    tenant: String(payload.tenant),
    user: String(payload.sub),
    scopes: readList(payload, ['scope']),
    ...readProfile(payload),
    ...(typeof payload.site === 'string' && { site: payload.site }),
    key: { id: personalKeyId(key), voucher: String(payload.voucher) },
    cannotAdminister: true,
    expiresAt,
  }
}
