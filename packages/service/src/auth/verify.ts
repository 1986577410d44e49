import type { KeyObject } from 'node:crypto'
import {
  errors,
  type JWTHeaderParameters,
  type JWTPayload,
  type JWTVerifyGetKey,
  type JWTVerifyOptions,
  jwtVerify,
} from 'jose'
import type { Caller } from '../caller.ts'
import { Problem } from '../problem.ts'
import { invalidToken } from './refusals.ts'

/** Turns the tokens of one issuer or site into callers, or throws a `Problem`. */
export type Verifier = (token: string) => Promise<Caller>

/** For a token from a clock that runs ahead. Expiry has no tolerance, so nothing derived from a token outlives it. */
const clockToleranceSeconds = 30

export async function verifyJwt(
  token: string,
  key: JWTVerifyGetKey | KeyObject,
  options: JWTVerifyOptions,
): Promise<{ payload: JWTPayload; header: JWTHeaderParameters; expiresAt: number }> {
  try {
    const getKey = typeof key === 'function' ? key : () => key
    const { payload, protectedHeader } = await jwtVerify(token, getKey, {
      ...options,
      requiredClaims: ['exp'],
      clockTolerance: clockToleranceSeconds,
    })
    const expiresAt = Math.min(Math.floor(Number(payload.exp) * 1000), Number.MAX_SAFE_INTEGER)
    if (expiresAt <= Date.now()) throw new errors.JWTExpired('expired', payload)
    return { payload, header: protectedHeader, expiresAt }
  } catch (error) {
    if (error instanceof errors.JWKSMultipleMatchingKeys) {
      // A token that names no key, while the issuer publishes several.
      for await (const candidate of error) {
        const verified = await verifyJwt(token, () => candidate, options).catch(() => undefined)
        if (verified) return verified
      }
    }
    throw error instanceof Problem ? error : invalidToken(explain(error))
  }
}

function explain(error: unknown): string {
  if (error instanceof errors.JWTExpired) return 'The token has expired.'
  if (error instanceof errors.JWTClaimValidationFailed && error.claim === 'nbf' && error.reason === 'check_failed') {
    return `The token is not valid yet ("nbf"). This server's clock says ${new Date().toISOString()}.`
  }
  if (error instanceof errors.JWTClaimValidationFailed) return `The token's "${error.claim}" claim is missing or wrong.`
  if (error instanceof errors.JOSEAlgNotAllowed) return "The token's algorithm does not suit its issuer's keys."
  return "The token's signature cannot be verified."
}
