import type { JWTHeaderParameters, JWTPayload } from 'jose'
import { invalidToken } from './refusals.ts'
import type { IssuerSettings } from './settings.ts'

// An issuer signs ID tokens and logout tokens with the keys of its access tokens, often for the same audience. They
// travel through addresses and logs, and grant nothing. Few issuers label their access tokens (RFC 9068), so a token
// counts as one unless it shows that it is something else.

type Kind = 'access' | 'ID' | 'logout' | 'event' | 'refresh'

/** What the header's `typ`, Keycloak's `typ` claim or Cognito's `token_use` may say. */
const labels = new Map<string, Kind>([
  ['at+jwt', 'access'],
  ['bearer', 'access'],
  ['access', 'access'],
  ['id', 'ID'],
  ['id+jwt', 'ID'],
  ['id_token', 'ID'],
  ['id_token+jwt', 'ID'],
  ['logout', 'logout'],
  ['logout+jwt', 'logout'],
  ['secevent+jwt', 'event'],
  ['refresh', 'refresh'],
  ['offline', 'refresh'],
])

/** OpenID Connect Back-Channel Logout 1.0, section 2.4. */
const logoutEvent = 'http://schemas.openid.net/event/backchannel-logout'

/** Its access tokens are not JWTs. */
const GOOGLE = /^(https:\/\/)?accounts\.google\.com$/
/** Entra, Okta and Auth0, where no preset says so. */
const NAMES_THE_CLIENT = /(^|\.)(login\.microsoftonline\.com|sts\.windows\.net|okta\.com|oktapreview\.com|auth0\.com)$/

/** Throws a `Problem` for a token that was not issued to grant access. */
export function requireAccessToken(header: JWTHeaderParameters, payload: JWTPayload, issuer: IssuerSettings): void {
  const kind = kindOf(header, payload, issuer)
  if (kind === 'access' || (kind === 'ID' && issuer.acceptIdTokens)) return
  throw invalidToken(`This is the issuer's ${kind} token. Send an access token.`)
}

function kindOf(header: JWTHeaderParameters, payload: JWTPayload, issuer: IssuerSettings): Kind {
  if (logoutEvent in Object(payload.events)) return 'logout'
  const labelled = [header.typ, payload.typ, payload.token_use].flatMap(
    (label) => labels.get(String(label).toLowerCase().replace('application/', '')) ?? [],
  )
  if (labelled.length > 0) return labelled.find((kind) => kind !== 'access') ?? 'access'
  return hasIdTokenClaims(payload, issuer) ? 'ID' : 'access'
}

function hasIdTokenClaims(payload: JWTPayload, issuer: IssuerSettings): boolean {
  const hasAny = (...names: string[]): boolean => names.some((name) => payload[name] !== undefined)
  if (hasAny('at_hash', 'c_hash', 's_hash')) return true
  // Some issuers copy the nonce into their access tokens, but those name their scopes.
  if (hasAny('scope', 'scp')) return false
  if (hasAny('nonce')) return true

  // The code flow needs no nonce, so from here on it is what a token lacks that tells.
  if (GOOGLE.test(issuer.issuer)) return true
  if (hasAny('azp', 'appid', 'cid', 'client_id', 'applicationId')) return false
  // These providers name the client in every access token. A secret may also sign the operator's own, which do not.
  const { preset, secret, clientIds = [] } = issuer
  if (secret) {
    if (preset === 'okta') return String(payload.jti).startsWith('ID.')
    if (preset === 'entra') return hasAny('preferred_username', 'unique_name', 'name', 'uti')
    return preset === 'auth0' && hasAny('sid', 'nickname', 'email_verified')
  }
  if (preset !== undefined || NAMES_THE_CLIENT.test(URL.parse(issuer.issuer)?.hostname ?? '')) return true
  // An ID token is addressed to the client that signed the user in.
  return [payload.aud].flat().every((audience) => clientIds.includes(audience ?? ''))
}
