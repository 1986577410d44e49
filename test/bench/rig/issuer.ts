import { exportJWK, generateKeyPair, SignJWT } from 'jose'
import { serve } from '../../support/loopback.ts'
import { authEnv } from '../../support/tokens.ts'

export const USERS = 1000
export const userName = (index) => `bench-user-${index}`

/** A key set on loopback, and an ES256 token for each user. */
export async function startIssuer() {
  const { publicKey, privateKey } = await generateKeyPair('ES256')
  const header = { alg: 'ES256', kid: 'bench' }
  const keySet = JSON.stringify({ keys: [{ ...(await exportJWK(publicKey)), ...header, use: 'sig' }] })
  const server = await serve((_, response) => response.setHeader('content-type', 'application/json').end(keySet))
  const sign = (index, claims) =>
    new SignJWT({
      iss: authEnv.MILLRACE_AUTH_ISSUER,
      aud: authEnv.MILLRACE_AUTH_AUDIENCE,
      sub: userName(index),
      ...claims,
    })
      .setProtectedHeader(header)
      .setExpirationTime('24h')
      .sign(privateKey)
  const tokens = await Promise.all(Array.from({ length: USERS }, (_, index) => sign(index)))
  let turn = 0
  return {
    tokens,
    sign,
    nextToken: () => tokens[turn++ % USERS],
    /** One that no server has seen: each ES256 signature is different. */
    newToken: () => sign(turn++ % USERS),
    env: { ...authEnv, MILLRACE_AUTH_SECRET: undefined, MILLRACE_AUTH_JWKS_URL: `${server.url}/jwks.json` },
    close: server.close,
  }
}
