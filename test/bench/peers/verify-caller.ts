import { createRemoteJWKSet, jwtVerify } from 'jose'

const { MILLRACE_AUTH_JWKS_URL, MILLRACE_AUTH_ISSUER, MILLRACE_AUTH_AUDIENCE } = process.env
const keys = createRemoteJWKSet(new URL(MILLRACE_AUTH_JWKS_URL))
const rules = { issuer: MILLRACE_AUTH_ISSUER, audience: MILLRACE_AUTH_AUDIENCE, algorithms: ['ES256'] }

/** Gives the user whom the request's bearer token names, or nothing if it is not valid. */
export function verifyCaller(request) {
  return jwtVerify(request.headers.authorization?.slice('Bearer '.length), keys, rules).then(
    ({ payload }) => payload.sub,
    () => undefined,
  )
}
