import { randomUUID } from 'node:crypto'
import { SignJWT } from 'jose'

export const authEnv = {
  MILLRACE_AUTH_ISSUER: 'https://issuer.test',
  MILLRACE_AUTH_AUDIENCE: 'millrace',
  MILLRACE_AUTH_SECRET: 'a secret for tests that is longer than 32 bytes',
}

/** A token that programs started with `authEnv` accept. Without `sub`, it names a user that nobody else is. */
export function signToken(claims = {}) {
  return new SignJWT({
    iss: authEnv.MILLRACE_AUTH_ISSUER,
    aud: authEnv.MILLRACE_AUTH_AUDIENCE,
    sub: randomUUID(),
    exp: Math.floor(Date.now() / 1000) + 3600,
    ...claims,
  })
    .setProtectedHeader({ alg: 'HS256' })
    .sign(Buffer.from(authEnv.MILLRACE_AUTH_SECRET))
}
