import {
  createApp,
  createAuth,
  createLogger,
  createMetrics,
  createTracing,
  KeySets,
  type Logger,
  listen,
  listenEnv,
  Problem,
  type RawSettings,
  routeFetchThroughProxy,
} from '@millrace/service'
import { createClientFinder } from './client.ts'
import { createForwarder, type ForwarderServices } from './forward.ts'
import { LinkWatch } from './link-watch.ts'
import { readRelaySettings } from './settings.ts'
import { createSiteSigner } from './site-signer.ts'
import { plainPathOf } from './target.ts'
import { createTlsServerFactory } from './tls.ts'
import { Upstreams } from './upstreams.ts'

export interface Relay {
  url: string
  logger: Logger
  /** Checks these settings, and gives the function that swaps them in, which cannot fail. */
  prepareReload(raw: RawSettings): () => void
  /** How long `close` may take. */
  shutdownMs(): number
  /** Drains: stops accepting, lets open replies end for `drainSeconds`, and aborts the rest. */
  close(): Promise<void>
}

/** What a reload replaces. */
type Rules = Pick<ForwarderServices, 'settings' | 'auth' | 'signForSite' | 'findClient'>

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
  const keySets = new KeySets()
  function readRules(from: RawSettings): Rules {
    const auth = createAuth(from, logger, {
      acceptSites: false,
      keySets,
      fetchApiKeys: () => upstreams.fetchSigningKeys(),
    })
    const settings = readRelaySettings(from)
    const signForSite = settings.site && createSiteSigner(...settings.site)
    if (settings.ignoresListedUpstreams)
      logger.warn('relay.upstreams is not used: it needs a restart without MILLRACE_UPSTREAM_URL')
    return { settings, auth, signForSite, findClient: createClientFinder(settings.trustedProxies) }
  }
  const rules = readRules(raw)
  const { settings } = rules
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
    const links = new LinkWatch(upstreams, () => services.settings.resumeSeconds)
    let services: ForwarderServices = { ...rules, upstreams, links, copyRoom: { usedBytes: 0 }, logger }
    let isClosing = false
    app.all(
      '*',
      createForwarder(() => services, metrics),
    )
    routeFetchThroughProxy(raw)
    const listener = await listen(app, raw, { defaultPort: 8788, logger, metrics, createServer })
    upstreams.watchHealth()
    return {
      url: listener.url,
      logger,
      prepareReload(next) {
        const nextRules = readRules(next)
        return () => {
          if (isClosing) return
          services = { ...services, ...nextRules }
          upstreams.configure(services.settings)
          upstreams.watchHealth()
        }
      },
      shutdownMs: () => Math.max(services.settings.drainSeconds + 2, 22) * 1000,
      async close() {
        isClosing = true
        logger.info('draining')
        await listener.close(services.settings.drainSeconds * 1000)
        await links.close()
        await Promise.all([upstreams.close(), tracing?.close()])
        logger.info('stopped')
      },
    }
  }
}
