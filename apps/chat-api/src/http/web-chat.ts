import { join } from 'node:path'
import { serveStatic } from '@hono/node-server/serve-static'
import { Problem, type ServiceEnv, WEB_SIGN_IN_HEADER, type WebSignIn, webSignInSchema } from '@millrace/service'
import { type Context, Hono } from 'hono'
import type { Brand } from './brand.ts'

export interface WebChatSettings {
  signIn: WebSignIn
  brand: Brand
}

/** The build copies the web chat here, beside the bundle. */
const root = join(import.meta.dirname, 'web')

/** The web chat's files, which need no token. */
export function webChatRoutes(settings: () => WebChatSettings): Hono<ServiceEnv> {
  const app = new Hono<ServiceEnv>()

  function signInFor(c: Context): WebSignIn {
    const fromRelay = c.req.header(WEB_SIGN_IN_HEADER)
    try {
      return fromRelay ? webSignInSchema.parse(JSON.parse(decodeURIComponent(fromRelay))) : settings().signIn
    } catch {
      throw new Problem(400, 'invalid_request', `The ${WEB_SIGN_IN_HEADER} header is malformed.`)
    }
  }

  app.on('GET', ['/', '/app/*'], (c, next) => {
    c.header('Content-Security-Policy', policy(signInFor(c)))
    c.header('Cache-Control', 'no-store')
    c.header('Cross-Origin-Opener-Policy', 'same-origin')
    c.header('Referrer-Policy', 'no-referrer')
    c.header('X-Content-Type-Options', 'nosniff')
    // Looking up the host of a link that a model wrote would leak as much as loading an image.
    c.header('X-DNS-Prefetch-Control', 'off')
    return next()
  })
  app.get('/app/config.json', (c) => {
    const { name, logo, accent } = settings().brand
    return c.json({ ...signInFor(c), name, logo: logo && 'app/logo', accent })
  })
  app.get('/app/logo', (c, next) => {
    const { logo } = settings().brand
    if (!logo) return next()
    // An SVG file may style itself, but is never a page of this origin.
    c.header('Content-Security-Policy', "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox")
    return c.body(logo.bytes, 200, { 'Content-Type': logo.mediaType })
  })
  app.on(
    'GET',
    ['/', '/app/*'],
    serveStatic({
      root,
      precompressed: true,
      onFound(_, c) {
        // An asset's name holds the hash of its content.
        if (c.req.path.startsWith('/app/assets/')) c.header('Cache-Control', 'public, max-age=31536000, immutable')
      },
    }),
  )
  return app
}

/** The page may run its own files, and talk to its own server and the issuer. It cannot turn a string into markup. */
function policy({ oidc }: WebSignIn): string {
  const issuerOrigins = oidc ? [oidc.issuer, ...oidc.otherOrigins].map((url) => new URL(url).origin) : []
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "font-src 'self'",
    "img-src 'self' blob:",
    ["connect-src 'self'", ...issuerOrigins].join(' '),
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join('; ')
}
