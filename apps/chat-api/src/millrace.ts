import {
  Chat,
  checkListening,
  checkToolCounts,
  createAnswerMetrics,
  Documents,
  type FunctionTool,
  Identity,
  openDatabase,
  waitWhile,
  yieldNow,
} from '@millrace/engine'
import type { Logger, Metrics, Tracing } from '@millrace/service'
import type { Hono } from 'hono'
import type { ApiSettings } from './config.ts'
import { type Connected, Connections, requireFit } from './connections.ts'
import { addRoutes, type Host } from './http/app.ts'
import { BodyReader } from './http/body.ts'
import { Streams } from './http/streams.ts'

export interface Parts {
  /** The app to which the routes are added. */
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
/** A reload waits this long for new tool servers. One that takes longer joins later. */
const CONNECTING_MS = 10_000

/** From the start of a shutdown until the last stream is cut. */
export function longestShutdownMs({ graceMs }: ApiSettings): number {
  return Math.max(graceMs, USUAL_GRACE_MS) + LAST_READERS_MS
}

export interface OpenMillrace {
  /** Swaps in other settings, all or none, and leaves running answers alone. Calls must not overlap. */
  reload(settings: ApiSettings): Promise<void>
  /** `beforeStoreCloses` runs once every stream has been cut, while requests that are under way can still be served. */
  close(beforeStoreCloses?: () => Promise<unknown>): Promise<void>
}

/** Starts an engine and gives an app its routes, for the server and the library alike. */
export async function openMillrace({
  app,
  host,
  settings,
  functions,
  logger,
  metrics,
  tracing,
}: Parts): Promise<OpenMillrace> {
  requireFit(settings, functions)
  const opened: { close(): Promise<void> }[] = []
  const keep = <Part extends (typeof opened)[number]>(part: Part): Part => {
    opened.push(part)
    return part
  }
  const closeOpened = (): Promise<unknown> => Promise.all(opened.toReversed().map((part) => part.close()))
  let chat: Chat
  let connections: Connections
  let current: Connected
  try {
    const database = keep(await openDatabase(settings.store, (message) => logger.warn(message)))
    const documents = keep(
      new Documents(settings.tools, { database, dataDir: settings.store.MILLRACE_DATA_DIR, logger }),
    )
    const identity = new Identity(database, settings.identity)
    connections = keep(new Connections({ functions, documents, identity, logger }))
    current = connections.open(settings)
    const telemetry = { logger, metrics: createAnswerMetrics(metrics.registry), tracing }
    chat = keep(await Chat.open(database, current.settings, telemetry, documents))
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
  void warnOfToolCounts(current, logger)
  const closing = new AbortController()

  async function reload(config: ApiSettings): Promise<void> {
    requireFit(config, functions)
    await yieldNow()
    closing.signal.throwIfAborted()
    const old = current
    const next = connections.open(config, old)
    try {
      let isConnecting = next.settings.tools !== old.settings.tools
      void next.settings.tools.ready.then(() => {
        isConnecting = false
      })
      await waitWhile(() => isConnecting, CONNECTING_MS, closing.signal)
      closing.signal.throwIfAborted()
      // The last step that can refuse, and the first that changes anything.
      chat.documents.configure(config.tools)
    } catch (error) {
      await connections.release(next, old)
      throw error
    }
    current = next
    chat
      .swapSettings(next.settings)
      .then(() => connections.release(old, next))
      .catch((err) => logger.error({ err }, 'the connections of the old settings could not be closed'))
    streams.retime()
    void warnOfToolCounts(next, logger)
  }

  const close: OpenMillrace['close'] = async (beforeStoreCloses) => {
    closing.abort()
    const deadline = performance.now() + longestShutdownMs(current.config)
    const noticedAt = performance.now() + NOTICE_MS
    const hasOtherInstances = await chat.drain(current.config.graceMs)
    // Many clients cannot resume a POST, so their replies follow the new writers for as long as there is time.
    // A question that is still arriving gets its refusal, with which a relay takes it elsewhere.
    const isNeeded = (): boolean =>
      performance.now() < noticedAt || bodies.isBusy || streams.all().some(({ isPost }) => isPost)
    if (hasOtherInstances) await waitWhile(isNeeded, deadline - performance.now())
    streams.close()
    await beforeStoreCloses?.()
    await closeOpened()
    logger.info({ instanceId: chat.instanceId }, 'stopped')
  }
  return { reload, close }
}

async function warnOfToolCounts({ config, settings }: Connected, logger: Logger): Promise<void> {
  const { models, tools, assistants } = settings
  await tools.ready
  const faults = checkToolCounts(
    config.tools,
    models,
    (caller, assistant) => tools.toolsFor(caller, assistant).length,
    assistants,
  )
  if (faults.length > 0) logger.warn({ faults }, 'too many tools')
}
