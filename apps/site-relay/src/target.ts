import type { IncomingMessage } from 'node:http'
import { Problem, refuseTokenInUrl } from '@millrace/service'

/** `.` or `..` between separators, in any spelling that some server behind the relay might resolve. */
const dotSegment = /(?:[/\\]|%2f|%5c)(?:\.|%2e){1,2}(?:$|[/\\;#]|%2f|%5c)/i
const eventsPath = /^\/v1\/answers\/[\w-]+\/events$/
const ticket = /[?&]ticket=[\w-]{43}(?:&|$)/
/** Tool servers fetch the keys, and a browser comes back from a sign-in, with no token. */
const openPaths = new Set(['/v1/jwks.json', '/v1/oauth/callback'])

/** The path exactly as it was sent, since that is what is forwarded: Hono's has been decoded and resolved. */
export function plainPathOf(url = ''): string {
  const [path = ''] = url.split('?', 1)
  if (path.startsWith('/') && !dotSegment.test(path)) return path
  throw new Problem(400, 'invalid_path', 'The path must start with / and have no dot segments.')
}

/** Says whether a request needs a token to cross, or refuses it. */
export function needsToken({ method, url = '', headers }: IncomingMessage): boolean {
  const path = plainPathOf(url)
  refuseTokenInUrl(url)
  const isRead = method === 'GET' || method === 'HEAD'
  if (isRead && openPaths.has(path)) return false
  if (path.startsWith('/v1/')) {
    const hasTicket = isRead && ticket.test(url) && eventsPath.test(path)
    return !hasTicket || /^bearer /i.test(headers.authorization ?? '')
  }
  if (isRead && (path === '/' || path.startsWith('/app/'))) return false
  throw new Problem(404, 'not_found', 'There is nothing at this address.')
}
