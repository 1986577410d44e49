import type { IncomingMessage, ServerResponse } from 'node:http'
import { z } from 'zod'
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

export function isPreflight({ method, headers }: IncomingMessage): boolean {
  return method === 'OPTIONS' && headers['access-control-request-method'] !== undefined
}

/**
 * Returns a function that sets a request's CORS headers and says whether its origin is allowed. They go on the Node
 * response, where Hono's own middleware cannot put them, so that replies which are streamed past Hono have them too.
 */
export function createCors(raw: RawSettings): (request: IncomingMessage, response: ServerResponse) => boolean {
  const origins = new Set(raw.env(corsEnv).MILLRACE_CORS_ORIGINS)
  return (request, response) => {
    if (origins.size === 0) return false
    response.setHeader('Vary', 'Origin')
    const { origin } = request.headers
    if (origin === undefined) return false
    const isListed = origins.has(origin.toLowerCase())
    if (!isListed && !origins.has('*')) return false

    response.setHeader('Access-Control-Allow-Origin', isListed ? origin : '*')
    // Only an origin that is listed by name may read what a cookie unlocks.
    if (isListed) response.setHeader('Access-Control-Allow-Credentials', 'true')
    if (isPreflight(request)) {
      response.setHeader('Access-Control-Allow-Methods', 'GET, HEAD, POST, PUT, PATCH, DELETE')
      response.setHeader('Access-Control-Allow-Headers', request.headers['access-control-request-headers'] ?? '')
      response.setHeader('Access-Control-Max-Age', '7200')
    } else {
      response.setHeader('Access-Control-Expose-Headers', exposedHeaders)
    }
    return true
  }
}
