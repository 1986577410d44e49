import type { Caller, Logger } from '@millrace/service'
import { mayUse } from '../access.ts'
import { checkFolders, openDocuments } from './documents/documents.ts'
import type { McpServer } from './mcp/server.ts'
import type { ToolCheck, ToolSettings } from './settings.ts'
import type { Tool, ToolSource } from './tool.ts'
import { checkToolCounts, type ToolTaker } from './tool-count.ts'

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

/** Indexes each folder and connects to each tool server, once, and counts the tools for `models`. Never rejects. */
export async function checkTools(
  settings: ToolSettings,
  logger: Logger,
  models: ToolTaker[] = [],
): Promise<ToolCheck[]> {
  const servers = await startServers(settings, logger)
  const statuses = servers.map(async (server) => {
    await server.ready
    const { status } = server
    await server.close()
    return status
  })
  const checks = (await Promise.all([checkFolders(settings.folders, logger), ...statuses])).flat()
  const countFor = (caller: Caller): number => {
    const searchTools = settings.folders.some((folder) => mayUse(caller, folder)) ? 1 : 0
    return searchTools + servers.flatMap((server) => server.toolsFor(caller)).length
  }
  return [...checks, ...checkToolCounts(settings, models, countFor)]
}

async function startServers({ servers, limits }: ToolSettings, logger: Logger): Promise<McpServer[]> {
  if (servers.length === 0) return []
  // The MCP client is large, so only those who use it pay for loading it.
  const { McpServer } = await import('./mcp/server.ts')
  return servers.map((server) => new McpServer(server, limits, logger.child({ toolServer: server.name })))
}
