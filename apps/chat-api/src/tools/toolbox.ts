import type { Logger } from '@millrace/service'
import { checkFolders, openDocuments } from './documents/documents.ts'
import type { McpServer } from './mcp/server.ts'
import type { ToolCheck, ToolSettings } from './settings.ts'
import type { Tool, ToolSource } from './tool.ts'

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

/** Indexes each folder and connects to each tool server, once. Never rejects. */
export async function checkTools(settings: ToolSettings, logger: Logger): Promise<ToolCheck[]> {
  const servers = (await startServers(settings, logger)).map(async (server) => {
    await server.ready
    const { status } = server
    await server.close()
    return status
  })
  return (await Promise.all([checkFolders(settings.folders, logger), ...servers])).flat()
}

async function startServers({ servers, limits }: ToolSettings, logger: Logger): Promise<McpServer[]> {
  if (servers.length === 0) return []
  // The MCP client is large, so only those who use it pay for loading it.
  const { McpServer } = await import('./mcp/server.ts')
  return servers.map((server) => new McpServer(server, limits, logger.child({ toolServer: server.name })))
}
