import type { Caller, Logger } from '@millrace/service'
import { mayUse } from '../access.ts'
import { checkFolders, openDocuments } from './documents/documents.ts'
import { SEARCH_DEFINITION } from './documents/search-tool.ts'
import type { McpServer } from './mcp/server.ts'
import type { ToolCheck, ToolSettings } from './settings.ts'
import type { Tool, ToolSource } from './tool.ts'
import { checkToolCounts, largestOffer, type ToolTaker } from './tool-count.ts'

export { readToolSettings, type ToolCheck, type ToolSettings } from './settings.ts'

/** Every configured folder and tool server, as one source. Throws a `SettingsError` for a folder that is missing. */
export function createToolbox(settings: ToolSettings, logger: Logger): ToolSource {
  const { folders, limits } = settings
  const sources = folders.length > 0 ? [openDocuments(folders, limits, logger)] : []
  const started = startServers(settings, logger).then((servers) => sources.push(...servers))
  return {
    ready: started.then(async () => {
      await Promise.all(sources.map((source) => source.ready))
    }),
    toolsFor: (caller) => ([] as Tool[]).concat(...sources.map((source) => source.toolsFor(caller))),
    async close() {
      await started
      await Promise.all(sources.map((source) => source.close()))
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
): Promise<ToolCheck[]> {
  const servers = await startServers(settings, logger)
  const statuses = servers.map(async (server) => {
    await server.ready
    const { status } = server
    await server.close()
    return status
  })
  const checks = (await Promise.all([checkFolders(settings.folders, logger), ...statuses])).flat()
  const toolsFor = (caller: Caller): Omit<Tool, 'call'>[] => [
    ...(settings.folders.some((folder) => mayUse(caller, folder)) ? [SEARCH_DEFINITION] : []),
    ...servers.flatMap((server) => server.toolsFor(caller)),
  ]
  const trials = tryModel ? models.map((model) => tryModel(model, largestOffer(settings, model, toolsFor))) : []
  const counts = checkToolCounts(settings, models, (caller) => toolsFor(caller).length)
  return [...(await Promise.all(trials)), ...checks, ...counts]
}

async function startServers({ servers, limits }: ToolSettings, logger: Logger): Promise<McpServer[]> {
  if (servers.length === 0) return []
  // The MCP client is large, so only those who use it pay for loading it.
  const { McpServer } = await import('./mcp/server.ts')
  return servers.map((server) => new McpServer(server, limits, logger.child({ toolServer: server.name })))
}
