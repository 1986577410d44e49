import type { IncomingMessage } from 'node:http'
import { parse as parseCookies } from 'hono/utils/cookie'
import { malformedRequest, missingToken } from './refusals.ts'

export type RequestHead = Pick<IncomingMessage, 'method' | 'url' | 'headers'>

/** Addresses end up in logs and histories, so a client that puts a token in one is told at once. */
export function refuseTokenInUrl(url = ''): void {
  if (/[?&]access_token=/.test(url)) throw malformedRequest('A token is never accepted in a URL.')
}

/** The request's token. A cookie counts for GET alone, since another site can make a browser send it. */
export function findToken({ method, url, headers }: RequestHead, cookieName: string | undefined): string {
  refuseTokenInUrl(url)
  const { authorization = '', cookie } = headers
  if (/^bearer(?: |$)/i.test(authorization)) {
    const token = authorization.slice('bearer'.length).trimStart()
    if (token === '' || token.includes(' ')) throw malformedRequest('"Bearer" must be followed by exactly one token.')
    return token
  }
  const token = method === 'GET' && cookieName && cookie && parseCookies(cookie, cookieName)[cookieName]
  if (!token) throw missingToken()
  return token
}
