import * as oidc from 'openid-client'
import { isPrivateWay } from '../addresses.ts'
import { reasonOf } from '../reasons.ts'
import type { Login } from './login-file.ts'

export type Registration = Pick<Login, 'issuer' | 'clientId'>
export type Tokens = oidc.TokenEndpointResponse & oidc.TokenEndpointResponseHelpers

const REQUEST_SECONDS = 15
const RENEW_BEFORE_MS = 30_000
/** The refusals that only a new sign-in cures. Any other failure of the issuer's may pass. */
const GRANT_IS_OVER = /^(invalid_(grant|client|scope)|unauthorized_client|\w+_required)$/

export function discover({ issuer, clientId }: Registration): Promise<oidc.Configuration> {
  const url = new URL(issuer)
  if (!isPrivateWay(url)) throw new Error(`the issuer ${issuer} needs an https:// address`)
  const execute = url.protocol === 'http:' ? [oidc.allowInsecureRequests] : []
  return oidc.discovery(url, clientId, undefined, oidc.None(), { execute, timeout: REQUEST_SECONDS })
}

/** An issuer that does not rotate refresh tokens sends none with a renewal, and the old one stays. */
export function withTokens(login: Omit<Login, 'accessToken'>, tokens: Tokens): Login {
  const lifeMs = tokens.expires_in && tokens.expires_in * 1000
  return {
    ...login,
    accessToken: tokens.access_token,
    refreshToken: tokens.refresh_token ?? login.refreshToken,
    renewAt: lifeMs && Date.now() + Math.max(lifeMs - RENEW_BEFORE_MS, lifeMs / 2),
    expiresAt: lifeMs && Date.now() + lifeMs,
  }
}

/** Gives nothing if the sign-in is over. */
export async function renew(login: Login): Promise<Login | undefined> {
  if (!login.refreshToken) return undefined
  try {
    return withTokens(login, await oidc.refreshTokenGrant(await discover(login), login.refreshToken))
  } catch (error) {
    if (error instanceof oidc.ResponseBodyError && GRANT_IS_OVER.test(error.error)) return undefined
    throw new Error(explainIssuerFailure(error))
  }
}

export async function revoke(login: Login): Promise<void> {
  if (!login.refreshToken) return
  await oidc.tokenRevocation(await discover(login), login.refreshToken, { token_type_hint: 'refresh_token' })
}

export function explainIssuerFailure(error: unknown): string {
  if (error instanceof oidc.ResponseBodyError || error instanceof oidc.AuthorizationResponseError)
    return `the issuer says ${error.error}${error.error_description ? ` (${error.error_description})` : ''}`
  const { cause } = error as Error
  return cause instanceof Response ? `the issuer answered ${cause.status}` : reasonOf(error)
}
