import { setTimeout as sleep } from 'node:timers/promises'
import type { Caller, Logger } from '@millrace/service'
import { isOpenTo, mayUse } from '../access.ts'
import type { Identity } from '../identity/identity.ts'
import { checkDocuments } from '../knowledge/check.ts'
import { searchDefinition } from '../knowledge/search-tool.ts'
import { type FunctionTool, functionSource } from './functions.ts'
import type { PersonalServer } from './mcp/personal-server.ts'
import type { McpServer } from './mcp/server.ts'
import type { RemoteServerSettings, ServerSettings } from './mcp/settings.ts'
import type { ToolCheck, ToolSettings } from './settings.ts'
import type { PersonalTools, Selection, Tool, Toolbox, ToolSource } from './tool.ts'
import { checkToolCounts, largestOffer, type Narrowing, type ToolTaker } from './tool-count.ts'

export { readToolSettings, type ToolCheck, type ToolSettings } from './settings.ts'

/** A server that takes longer to come up joins later, so that it cannot keep the whole API from being ready. */
const LONGEST_WAIT_MS = 10_000

/** The documents, the functions and every tool server, as one source. The documents outlive it, so it does not close them. */
export function createToolbox(
  settings: ToolSettings,
  logger: Logger,
  functions: FunctionTool[] = [],
  documents?: ToolSource,
  identity?: Identity,
): Toolbox {
  const own = functionSource(functions, settings, logger)
  const sources = documents ? [documents, own] : [own]
  const started = startServers(settings, logger, identity)
  const closed = new AbortController()
  let servers: (McpServer | PersonalServer)[] = []
  const connected = started.then(({ all, personal }) => {
    servers = [...all, ...personal]
    sources.push(...all)
    return Promise.race([
      Promise.all(all.map(({ ready }) => ready)),
      sleep(LONGEST_WAIT_MS, undefined, { ref: false, signal: closed.signal }).catch(() => {}),
    ])
  })
  return {
    ready: Promise.all([documents?.ready, connected]).then(() => {}),
    toolsFor: (caller, selection) =>
      ([] as Tool[]).concat(...sources.map((source) => source.toolsFor(caller, selection))),
    unusableFor: (caller, selection) => sources.flatMap((source) => source.unusableFor(caller, selection)),
    serversOf: (tenant) =>
      settings.servers.flatMap((entry) => {
        const { ok = false, detail = 'not tried yet' } = servers.find(({ name }) => name === entry.name)?.status ?? {}
        return isOpenTo(tenant, entry) ? { name: entry.name, ok, detail } : []
      }),
    personal: settings.servers.some(hasIdentity) ? personalTools(started) : undefined,
    async close() {
      closed.abort()
      await (await started).close()
    },
  }
}

/**
 * Indexes each folder and connects to each tool server, once, and counts the tools for `models`. `tryModel` is given
 * each of them with the most tools that any of its callers is offered. Never rejects.
 */
export async function checkTools<Model extends ToolTaker>(
  settings: ToolSettings,
  logger: Logger,
  models: Model[] = [],
  tryModel?: (model: Model, tools: Omit<Tool, 'call'>[]) => Promise<ToolCheck>,
  assistants: Narrowing[] = [{}],
): Promise<ToolCheck[]> {
  const servers = await startServers(settings, logger)
  const statuses = servers.all.map((server) => server.ready.then(() => server.status))
  const checks = (await Promise.all([checkDocuments(settings, logger), ...statuses, ...servers.checkPersonal()])).flat()
  await servers.close()
  const toolsFor = (caller: Caller, selection: Selection): Omit<Tool, 'call'>[] => [
    ...(settings.collections.some(
      (collection) => mayUse(caller, collection) && (selection.documents?.includes(collection.name) ?? true),
    )
      ? [searchDefinition(settings)]
      : []),
    ...servers.all.flatMap((server) => server.toolsFor(caller, selection)),
  ]
  const trials = tryModel
    ? models.map((model) => tryModel(model, largestOffer(settings, model, toolsFor, assistants)))
    : []
  const counts = checkToolCounts(
    settings,
    models,
    (caller, selection) => toolsFor(caller, selection).length,
    assistants,
  )
  return [
    ...(await Promise.all(trials)),
    ...checks,
    ...counts,
    ...assistants.flatMap((assistant) => checkSelection(assistant, servers.all)),
  ]
}

/** A fault for an assistant that names a tool which its server does not have. */
function checkSelection({ name, tools = [] }: Narrowing, servers: McpServer[]): ToolCheck[] {
  const missing = tools.filter((tool) => servers.some((server) => server.lacks(tool)))
  if (missing.length === 0) return []
  return [{ name: `assistant ${name}`, ok: false, detail: `names tools that are not offered: ${missing.join(', ')}` }]
}

interface Servers {
  /** The servers whose one connection all callers share. */
  all: McpServer[]
  personal: PersonalServer[]
  checkPersonal(): Promise<ToolCheck>[]
  close(): Promise<void>
}

async function startServers(
  { servers, limits, connect }: ToolSettings,
  logger: Logger,
  identity?: Identity,
): Promise<Servers> {
  if (servers.length === 0) return { all: [], personal: [], checkPersonal: () => [], close: async () => {} }
  // The MCP client is large, so only those who use it pay for loading it.
  const { sharedServer } = await import('./mcp/server.ts')
  const { PersonalServer, checkPersonalServer } = await import('./mcp/personal-server.ts')
  const dispatcher = connect()
  const loggerOf = ({ name }: ServerSettings): Logger => logger.child({ toolServer: name })
  const all = servers.flatMap((server) =>
    hasIdentity(server) ? [] : sharedServer(server, limits, dispatcher, loggerOf(server)),
  )
  const told = servers.filter(hasIdentity)
  const personal = identity
    ? told.map((server) => new PersonalServer(server, limits, dispatcher, identity, loggerOf(server)))
    : []
  if (told.some((server) => server.identity === 'signed'))
    await identity?.keys.ensure().catch((err) => logger.warn({ err }, 'the signing key could not be read'))
  return {
    all,
    personal,
    checkPersonal: () => told.map((server) => checkPersonalServer(server, limits, dispatcher)),
    async close() {
      await Promise.all([...all, ...personal].map((server) => server.close()))
      await dispatcher.destroy()
    },
  }
}

function hasIdentity(server: ServerSettings): server is RemoteServerSettings & { identity: string } {
  return server.transport === 'http' && server.identity !== undefined
}

function personalTools(started: Promise<Servers>): PersonalTools {
  const serversFor = async (caller: Caller, selection?: Selection): Promise<PersonalServer[]> =>
    (await started).personal.filter((server) => server.isFor(caller, selection))
  const authorizersOf = (servers: PersonalServer[]) => servers.flatMap(({ authorizer }) => authorizer ?? [])
  return {
    async toolsFor(caller, selection) {
      const servers = await serversFor(caller, selection)
      return (await Promise.all(servers.map((server) => server.toolsFor(caller, selection)))).flat()
    },
    authorizersFor: async (caller) => authorizersOf(await serversFor(caller)),
    authorizers: async () => authorizersOf((await started).personal),
  }
}
