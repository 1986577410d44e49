import { z } from 'zod'
import type { RequestHead } from './auth/credentials.ts'
import { commaList, type RawSettings } from './settings.ts'

const origin = z
  .string()
  .refine(
    (text) => text === '*' || (text.includes('://') && URL.canParse(text) && !text.includes('*')),
    'must be * or an origin such as https://app.example.com',
  )
  .transform((text) => (text === '*' ? text : originOf(new URL(text))))
const corsEnv = z.object({ MILLRACE_CORS_ORIGINS: commaList.pipe(z.array(origin)).default([]) })

/** Browsers take the `*` literally when a request has credentials, so the ones that clients read are named too. */
const exposedHeaders =
  'X-Request-Id, X-Answer-Id, Retry-After, WWW-Authenticate, Location, X-Vercel-AI-UI-Message-Stream, *'

/** For an app's own scheme, such as `tauri:`, `url.origin` is "null", which any sandboxed page can send. */
function originOf({ protocol, host }: URL): string {
  return `${protocol}//${host}`.toLowerCase()
}

export function isPreflight({ method, headers }: RequestHead): boolean {
  return method === 'OPTIONS' && headers['access-control-request-method'] !== undefined
}

export function readOrigins(raw: RawSettings): Set<string> {
  return new Set(raw.env(corsEnv).MILLRACE_CORS_ORIGINS)
}

/** The CORS headers of a reply. The origin is allowed if they include `Access-Control-Allow-Origin`. */
export function corsHeaders(origins: Set<string>, request: RequestHead): Record<string, string> {
  const { origin, 'access-control-request-headers': asked = '' } = request.headers
  const isListed = origin !== undefined && origins.has(origin.toLowerCase())
  if (origin === undefined || (!isListed && !origins.has('*'))) return origins.size > 0 ? { Vary: 'Origin' } : {}
  return {
    Vary: 'Origin',
    'Access-Control-Allow-Origin': isListed ? origin : '*',
    // Only an origin that is listed by name may read what a cookie unlocks.
    ...(isListed && { 'Access-Control-Allow-Credentials': 'true' }),
    ...(isPreflight(request)
      ? {
          'Access-Control-Allow-Methods': 'GET, HEAD, POST, PUT, PATCH, DELETE',
          'Access-Control-Allow-Headers': asked,
          'Access-Control-Max-Age': '7200',
        }
      : { 'Access-Control-Expose-Headers': exposedHeaders }),
  }
}
