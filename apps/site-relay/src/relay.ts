import {
  createApp,
  createAuth,
  createLogger,
  createMetrics,
  createTracing,
  listen,
  listenEnv,
  Problem,
  type RawSettings,
  routeFetchThroughProxy,
} from '@millrace/service'
import { createForwarder } from './forward.ts'
import { LinkWatch } from './link-watch.ts'
import { readRelaySettings } from './settings.ts'
import { createSiteSigner } from './site-signer.ts'
import { plainPathOf } from './target.ts'
import { createTlsServerFactory } from './tls.ts'
import { Upstreams } from './upstreams.ts'

export interface Relay {
  url: string
  /** How long `close` may take. */
  shutdownMs: number
  /** Drains: stops accepting, lets open replies end for `drainSeconds`, and aborts the rest. */
  close(): Promise<void>
}

const name = 'millrace-relay'

/** Throws a `SettingsError` for the first setting that is wrong. It opens no port and sends no request. */
export async function checkRelaySettings(raw: RawSettings): Promise<void> {
  await prepareRelay(raw)
}

export async function startRelay(raw: RawSettings): Promise<Relay> {
  return (await prepareRelay(raw))()
}

/** Reads every setting, and returns the function that starts the relay. */
async function prepareRelay(raw: RawSettings): Promise<() => Promise<Relay>> {
  const logger = createLogger(name, raw)
  const auth = createAuth(raw, logger, { acceptSites: false, fetchApiKeys: () => upstreams.fetchSigningKeys() })
  const settings = readRelaySettings(raw)
  const signForSite = settings.site && createSiteSigner(...settings.site)
  const createServer = settings.tls && createTlsServerFactory(...settings.tls, logger)
  const upstreams = new Upstreams(raw, settings, logger)
  const metrics = createMetrics()
  const tracing = await createTracing(name, raw, logger)
  raw.env(listenEnv)

  const app = createApp(raw, { logger, metrics, tracing, ownRequestIds: true })
  app.on('GET', ['/healthz', '/readyz'], async (c) => {
    if (plainPathOf(c.env.incoming.url) === '/healthz') return c.json({ status: 'ok' })
    if (await upstreams.isAnyReady()) return c.json({ status: 'ready' })
    throw new Problem(503, 'upstream_unavailable', 'No chat API is ready.')
  })

  return async () => {
    const links = new LinkWatch(upstreams, settings.resumeSeconds)
    const copyRoom = { usedBytes: 0 }
    app.all('*', createForwarder({ settings, auth, signForSite, upstreams, links, copyRoom, metrics, logger }))
    routeFetchThroughProxy(raw)
    const listener = await listen(app, raw, { defaultPort: 8788, logger, metrics, createServer })
    upstreams.watchHealth()
    return {
      url: listener.url,
      shutdownMs: Math.max(settings.drainSeconds + 2, 22) * 1000,
      async close() {
        logger.info('draining')
        await listener.close(settings.drainSeconds * 1000)
        await links.close()
        await Promise.all([upstreams.close(), tracing?.close()])
        logger.info('stopped')
      },
    }
  }
}
