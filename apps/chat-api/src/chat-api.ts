import { requirePrices } from '@millrace/engine/src/answer/budget-settings.ts'
import { Budgets } from '@millrace/engine/src/answer/budgets.ts'
import { Desk } from '@millrace/engine/src/answer/desk.ts'
import { Keeper, waitWhile } from '@millrace/engine/src/answer/keeper.ts'
import { createAnswerMetrics } from '@millrace/engine/src/answer/metrics.ts'
import { ProviderHealth } from '@millrace/engine/src/answer/provider-health.ts'
import { Runs } from '@millrace/engine/src/answer/runs.ts'
import type { Services } from '@millrace/engine/src/answer/services.ts'
import { Audience } from '@millrace/engine/src/answer/stop.ts'
import { Logs } from '@millrace/engine/src/log/logs.ts'
import { createCatalog } from '@millrace/engine/src/model/catalog.ts'
import { keepHouse } from '@millrace/engine/src/sessions/housekeeping.ts'
import { Notices } from '@millrace/engine/src/store/notices.ts'
import { checkListening, openDatabase } from '@millrace/engine/src/store/open.ts'
import { checkToolCounts } from '@millrace/engine/src/tools/tool-count.ts'
import { createToolbox } from '@millrace/engine/src/tools/toolbox.ts'
import {
  createApp,
  createAuth,
  createLogger,
  createMetrics,
  createTracing,
  listen,
  type RawSettings,
  routeFetchThroughProxy,
} from '@millrace/service'
import { addRoutes } from './http/app.ts'
import { BodyReader } from './http/body.ts'
import { Streams } from './http/streams.ts'
import { webChatRoutes } from './http/web-chat.ts'
import { readApiSettings } from './settings.ts'

const NAME = 'millrace-api'
/** From the signal. It leaves time to close before the process is made to exit. */
const LAST_READER_MS = 21_000
const LAST_BYTES_MS = 1000

/** Wires the API together and starts it. */
export async function startApi(raw: RawSettings): Promise<{ url: string; close(): Promise<void> }> {
  routeFetchThroughProxy(raw)
  const logger = createLogger(NAME, raw)
  const auth = createAuth(raw, logger)
  const settings = readApiSettings(raw)
  const { limits } = settings
  const metrics = createMetrics()
  const tracing = await createTracing(NAME, raw, logger)
  const app = createApp(raw, { logger, metrics, tracing })
  const catalog = createCatalog(settings.models)
  requirePrices(settings.budgets, catalog.models)
  for (const { capacity } of catalog.models) capacity.server?.discover()

  const database = await openDatabase(settings.store)
  const notices = new Notices(database)
  const services: Services = {
    instanceId: database.instanceId,
    database,
    notices,
    logs: new Logs(database, notices),
    models: catalog.models,
    providerHealth: new ProviderHealth(),
    tools: createToolbox(settings.tools, logger),
    budgets: new Budgets(database, settings.budgets),
    limits,
    metrics: createAnswerMetrics(metrics.registry),
    logger,
    tracing,
  }
  const runs = new Runs(services)
  const keeper = new Keeper(services, runs)
  const streams = new Streams(limits, metrics)
  const desk = new Desk(services, runs, keeper)
  const bodies = new BodyReader(limits.bodyBytes)
  addRoutes(app, { ...services, desk, streams, bodies, audience: new Audience(services) }, auth)
  app.route('/', webChatRoutes(settings.webSignIn))

  const listener = await listen(app, raw, { defaultPort: 8787, logger, metrics })
  await keeper.start()
  checkListening(settings.store).catch(({ message }) => logger.error(message))
  void keepHouse(services, settings.retentionMs)
  void services.tools.ready.then(() => {
    const faults = checkToolCounts(settings.tools, catalog.models, (caller) => services.tools.toolsFor(caller).length)
    if (faults.length > 0) logger.warn({ faults }, 'too many tools')
  })

  async function close(): Promise<void> {
    const deadline = performance.now() + LAST_READER_MS
    const othersGoOn = await keeper.drain(settings.graceMs)
    // Many clients cannot resume a POST, so their replies follow the new writers for as long as there is time.
    const hasAskers = (): boolean => streams.all().some((stream) => stream.response.req.method === 'POST')
    if (othersGoOn) await waitWhile(hasAskers, deadline - performance.now())
    for (const stream of streams.all()) if (!stream.response.writableEnded) stream.cut()
    await listener.close(LAST_BYTES_MS)
    await Promise.all([catalog.close(), services.tools.close(), database.close(), tracing?.close()])
    logger.info({ instanceId: database.instanceId }, 'stopped')
  }
  return { url: listener.url, close }
}
