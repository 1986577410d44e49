import { yieldNow } from '@millrace/engine'
import {
  type Auth,
  countRefusal,
  createApp,
  createAuth,
  createLogger,
  createMetrics,
  createTracing,
  KeySets,
  type Logger,
  listen,
  type RawSettings,
  routeFetchThroughProxy,
} from '@millrace/service'
import type { Hono } from 'hono'
import { readApiSettings } from './config.ts'
import type { Host } from './http/app.ts'
import { nodeTransport } from './http/transport.ts'
import { webChatRoutes } from './http/web-chat.ts'
import { longestShutdownMs, openMillrace } from './millrace.ts'

const NAME = 'millrace-api'
const LAST_BYTES_MS = 1000

export interface Api {
  url: string
  logger: Logger
  /** Takes all of these settings, or rejects and takes none. */
  reload(raw: RawSettings): Promise<void>
  /** How long `close` may take. */
  shutdownMs(): number
  close(): Promise<void>
}

/** Millrace as a server of its own: the library, with a listener, bearer tokens, an access log and the web chat. */
export async function startApi(raw: RawSettings): Promise<Api> {
  routeFetchThroughProxy(raw)
  const logger = createLogger(NAME, raw)
  const keySets = new KeySets()
  const readAuth = (from: RawSettings): Auth => createAuth(from, logger, { keySets })
  let auth = readAuth(raw)
  let settings = readApiSettings(raw)
  const metrics = createMetrics()
  const tracing = await createTracing(NAME, raw, logger)
  const app = createApp(raw, { logger, metrics, tracing })
  const host: Host = {
    transport: nodeTransport,
    identify: (c) => auth.authenticate(c.env.incoming),
    findVoucher: (caller) => auth.findVoucher(caller),
    trace: (c) => ({ requestId: c.get('requestId'), traceparent: c.get('span')?.traceparent }),
    record: (c, outcome) =>
      'caller' in outcome ? c.set('caller', outcome.caller) : countRefusal(c, metrics, outcome.refusal),
  }
  const millrace = await openMillrace({
    app: app as unknown as Hono,
    host,
    settings,
    functions: [],
    logger,
    metrics,
    tracing,
  })
  app.route(
    '/',
    webChatRoutes(() => settings.web),
  )
  const listener = await listen(app, raw, { defaultPort: 8787, logger, metrics })
  return {
    url: listener.url,
    logger,
    async reload(next) {
      const nextAuth = readAuth(next)
      await yieldNow()
      const nextSettings = readApiSettings(next)
      await yieldNow()
      await millrace.reload(nextSettings)
      auth = nextAuth
      settings = nextSettings
    },
    shutdownMs: () => longestShutdownMs(settings),
    close: () => millrace.close(() => Promise.all([listener.close(LAST_BYTES_MS), tracing?.close()])),
  }
}
