import {
  Chat,
  checkAssistants,
  checkListening,
  checkToolCounts,
  createAnswerMetrics,
  createCatalog,
  createToolbox,
  Documents,
  type FunctionTool,
  Identity,
  openDatabase,
  requirePrices,
  waitWhile,
} from '@millrace/engine'
import type { Logger, Metrics, Tracing } from '@millrace/service'
import type { Hono } from 'hono'
import type { ApiSettings } from './config.ts'
import { addRoutes, type Host } from './http/app.ts'
import { BodyReader } from './http/body.ts'
import { Streams } from './http/streams.ts'

export interface Parts {
  /** Gets the routes. */
  app: Hono
  host: Host
  settings: ApiSettings
  functions: FunctionTool[]
  logger: Logger
  metrics: Metrics
  tracing?: Tracing | undefined
}

/** After the hand-over, replies to a POST follow the new writers for at least this long. */
const LAST_READERS_MS = 11_000
/** Time for a relay's health check to see the shutdown, so that no question meets a connection that is closing. */
const NOTICE_MS = 1500
const USUAL_GRACE_MS = 10_000

/** From the start of a shutdown until the last stream is cut. */
export function longestShutdownMs({ graceMs }: ApiSettings): number {
  return Math.max(graceMs, USUAL_GRACE_MS) + LAST_READERS_MS
}

/** `beforeStoreCloses` runs once every stream has been cut, while requests that are under way can still be served. */
export type Close = (beforeStoreCloses?: () => Promise<unknown>) => Promise<void>

/** Starts an engine and gives an app its routes, for the server and the library alike. */
export async function openMillrace({
  app,
  host,
  settings,
  functions,
  logger,
  metrics,
  tracing,
}: Parts): Promise<Close> {
  const opened: { close(): Promise<void> }[] = []
  const keep = <Part extends (typeof opened)[number]>(part: Part): Part => {
    opened.push(part)
    return part
  }
  const closeOpened = (): Promise<unknown> => Promise.all(opened.toReversed().map((part) => part.close()))
  let chat: Chat
  try {
    const { assistants, admin, keys, limits, budgets, retentionMs } = settings
    const { models } = keep(createCatalog(settings.models))
    requirePrices(budgets, models)
    checkAssistants(assistants, models, settings.tools, functions)
    for (const { capacity } of models) capacity.server?.discover()
    const database = keep(await openDatabase(settings.store, (message) => logger.warn(message)))
    const documents = keep(
      new Documents(settings.tools, { database, dataDir: settings.store.MILLRACE_DATA_DIR, logger }),
    )
    const identity = new Identity(database, settings.identity)
    const tools = keep(createToolbox(settings.tools, logger, functions, documents, identity))
    const telemetry = { logger, metrics: createAnswerMetrics(metrics.registry), tracing }
    chat = keep(
      await Chat.open(
        database,
        { models, tools, identity, assistants, admin, keys, limits, budgets, retentionMs },
        telemetry,
        documents,
      ),
    )
  } catch (error) {
    await closeOpened()
    throw error
  }
  const streams = new Streams(host.transport, () => chat.settings.limits, metrics, logger)
  chat.blocks.enforceWith(() => streams.cutWhere(({ caller }) => chat.blocks.has(caller)))
  chat.keys.serveWith({
    findVoucher: host.findVoucher,
    enforce: () => streams.cutWhere(({ caller }) => chat.keys.refuses(caller)),
  })
  const bodies = new BodyReader(host.transport, () => chat.settings.limits)
  addRoutes(app, host, chat, streams, bodies, logger)

  const listening = checkListening(settings.store).catch(({ message }) => logger.error(message))
  keep({ close: () => listening })
  const { models, tools } = chat.settings
  void tools.ready.then(() => {
    const faults = checkToolCounts(
      settings.tools,
      models,
      (caller, assistant) => tools.toolsFor(caller, assistant).length,
      chat.settings.assistants,
    )
    if (faults.length > 0) logger.warn({ faults }, 'too many tools')
  })

  return async (beforeStoreCloses) => {
    const deadline = performance.now() + longestShutdownMs(settings)
    const noticedAt = performance.now() + NOTICE_MS
    const othersGoOn = await chat.drain(settings.graceMs)
    // Many clients cannot resume a POST, so their replies follow the new writers for as long as there is time.
    // A question that is still arriving gets its refusal, with which a relay takes it elsewhere.
    const isNeeded = (): boolean =>
      performance.now() < noticedAt || bodies.isBusy || streams.all().some(({ isPost }) => isPost)
    if (othersGoOn) await waitWhile(isNeeded, deadline - performance.now())
    streams.close()
    await beforeStoreCloses?.()
    await closeOpened()
    logger.info({ instanceId: chat.instanceId }, 'stopped')
  }
}
