import { MillraceError } from '@millrace/protocol/client'
import type { Login, LoginFile } from './login-file.ts'

/** The stored token, renewed first if it is about to expire, or is the one that the server has `refused`. */
export async function accessToken(file: LoginFile, refused?: string): Promise<string> {
  const holdsUntil = (login: Login, time: number | undefined): boolean =>
    login.accessToken !== refused && Date.now() < (time ?? Infinity)
  const seen = file.read()
  if (!seen) throw signedOut(file)
  if (holdsUntil(seen, seen.renewAt)) return seen.accessToken
  let renewed: Login | undefined
  let failure = signedOut(file)
  try {
    renewed = await renewOnce(file, seen)
  } catch (error) {
    const message = `The sign-in could not be renewed: ${(error as Error).message}`
    failure = new MillraceError({ code: 'token_unavailable', message, retryable: true })
  }
  if (renewed) return renewed.accessToken
  if (holdsUntil(seen, seen.expiresAt)) return seen.accessToken
  throw failure
}

/** One command at a time: an issuer that rotates refresh tokens revokes them all when one is used twice. */
async function renewOnce(file: LoginFile, seen: Login): Promise<Login | undefined> {
  const { renew } = await import('./issuer.ts')
  return file.locked(async () => {
    const login = file.read()
    if (login?.accessToken !== seen.accessToken) return login
    const renewed = await renew(login)
    if (renewed) file.write(renewed)
    return renewed
  })
}

function signedOut({ server }: LoginFile): MillraceError {
  const message = `Your sign-in has ended. Run: millrace login --url ${server}`
  return new MillraceError({ code: 'invalid_token', message, retryable: false })
}
