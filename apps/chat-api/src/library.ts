import { randomUUID } from 'node:crypto'
import {
  type Caller,
  corsHeaders,
  createAuth,
  createMetrics,
  logTo,
  Problem,
  readOrigins,
  toId,
  toProfile,
} from '@millrace/service'
import { type Context, Hono } from 'hono'
import { readApiSettings } from './config.ts'
import { type Host, honoPath, routes } from './http/app.ts'
import { refusal } from './http/problems.ts'
import { webTransport } from './http/transport.ts'
import type { Identity, Millrace, MillraceOptions } from './index.ts'
import { readOptions, withOptionNames } from './library-options.ts'
import { openMillrace } from './millrace.ts'

/** Starts Millrace inside a host's app. It uses the host's sign-in and middleware, and changes nothing in the process. */
export function embedMillrace(options: MillraceOptions): Promise<Millrace> {
  return embed(options).catch((error) => Promise.reject(withOptionNames(error, options)))
}

async function embed(options: MillraceOptions): Promise<Millrace> {
  const raw = readOptions(options)
  const { authenticate, functions = [], log = (line) => process.stderr.write(line) } = options
  const logger = logTo({ write: (line) => writeOrDrop(log, line) }, 'millrace', raw)
  const metrics = createMetrics()
  const origins = readOrigins(raw)
  const auth = authenticate ? undefined : createAuth(raw, logger)
  const host: Host = {
    transport: webTransport,
    async identify(c) {
      if (auth) return auth.authenticate(headOf(c))
      refuseOtherSites(c, origins)
      return toCaller(await authenticate?.(c.req.raw))
    },
    findVoucher: auth?.findVoucher ?? (() => ({ id: 'authenticate' })),
    trace: (c) => ({ requestId: c.get('requestId') ?? randomUUID(), traceparent: undefined }),
    record: (_, outcome) => 'refusal' in outcome && metrics.refusals.inc({ code: outcome.refusal }),
  }

  const app = new Hono()
  if (origins.size > 0) allowOrigins(app, origins)
  const { close: closeMillrace } = await openMillrace({
    app,
    host,
    settings: readApiSettings(raw),
    functions,
    logger,
    metrics,
  })
  let closing: Promise<void> | undefined
  return {
    app,
    metrics: () => metrics.registry.metrics(),
    close() {
      closing ??= closeMillrace()
      return closing
    },
  }
}

/** Lines are written in the middle of an answer's work, which a failing logger must not end. */
function writeOrDrop(log: (line: string) => unknown, line: string): void {
  new Promise((resolve) => resolve(log(line))).catch(() => {})
}

function headOf({ req }: Context): { method: string; url: string; headers: Record<string, string> } {
  return { method: req.method, url: req.url, headers: req.header() }
}

/** On Millrace's own paths alone, so that the host's routes stay as they were. */
function allowOrigins(app: Hono, origins: Set<string>): void {
  for (const path of new Set(routes.map(honoPath))) {
    app.use(path, async (c, next) => {
      for (const [name, value] of Object.entries(corsHeaders(origins, headOf(c))))
        c.header(name, value, { append: name === 'Vary' })
      return c.req.method === 'OPTIONS' ? c.body(null, 204) : next()
    })
  }
}

/** `authenticate` may read a cookie, which a browser also sends when a page of another site makes the request. */
function refuseOtherSites({ req }: Context, origins: Set<string>): void {
  if (req.method === 'GET' || req.method === 'HEAD') return
  const [origin, site] = [req.header('origin'), req.header('sec-fetch-site')]
  if (origin !== undefined && origins.has(origin.toLowerCase())) return
  // Browsers send `Sec-Fetch-Site` only over HTTPS and to loopback. Other clients send neither header.
  const isOwn = site
    ? site === 'same-origin' || site === 'none'
    : origin === undefined || URL.parse(origin)?.host === new URL(req.url).host
  if (!isOwn)
    throw refusal('origin_not_allowed', "This request comes from another site, which is not among Millrace's origins.")
}

function toCaller(identity: Identity | null | undefined): Caller {
  if (!identity) throw new Problem(401, 'not_signed_in', 'Sign in first.')
  const [user, tenant, scopes] = [toId(identity.user), toId(identity.tenant ?? ''), identity.scopes ?? []]
  // An empty or malformed id could give several people the same history.
  if (!user || tenant === undefined || !Array.isArray(scopes)) {
    throw new TypeError(
      'authenticate must give a user, and may give a tenant, as an integer or text of at most 512 bytes, and scopes as a list',
    )
  }
  return { user, tenant, scopes, ...toProfile(identity), expiresAt: Number.MAX_SAFE_INTEGER }
}
