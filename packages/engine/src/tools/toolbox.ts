import { setTimeout as sleep } from 'node:timers/promises'
import type { Caller, Logger } from '@millrace/service'
import { isOpenTo, mayUse } from '../access.ts'
import { checkDocuments } from '../knowledge/check.ts'
import { searchDefinition } from '../knowledge/search-tool.ts'
import { type FunctionTool, functionSource } from './functions.ts'
import type { McpServer } from './mcp/server.ts'
import type { ToolCheck, ToolSettings } from './settings.ts'
import type { Selection, Tool, Toolbox, ToolSource } from './tool.ts'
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
): Toolbox {
  const own = functionSource(functions, settings, logger)
  const sources = documents ? [documents, own] : [own]
  const started = startServers(settings, logger)
  const closed = new AbortController()
  let servers: McpServer[] = []
  const connected = started.then(({ all }) => {
    servers = all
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
      settings.servers.flatMap((server, index) => {
        const { ok = false, detail = 'not tried yet' } = servers[index]?.status ?? {}
        return isOpenTo(tenant, server) ? { name: server.name, ok, detail } : []
      }),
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
  const checks = (await Promise.all([checkDocuments(settings, logger), ...statuses])).flat()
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
  all: McpServer[]
  close(): Promise<void>
}

async function startServers({ servers, limits, connect }: ToolSettings, logger: Logger): Promise<Servers> {
  if (servers.length === 0) return { all: [], close: async () => {} }
  // The MCP client is large, so only those who use it pay for loading it.
  const { McpServer } = await import('./mcp/server.ts')
  const dispatcher = connect()
  const all = servers.map(
    (server) => new McpServer(server, limits, dispatcher, logger.child({ toolServer: server.name })),
  )
  return {
    all,
    async close() {
      await Promise.all(all.map((server) => server.close()))
      await dispatcher.destroy()
    },
  }
}
