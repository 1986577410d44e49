import { createDispatcher, type RawSettings } from '@millrace/service'
import type { Dispatcher } from 'undici'
import { z } from 'zod'
import { type KnowledgeSettings, readCollections, readSearchSettings } from '../knowledge/settings.ts'
import { type ServerSettings, serversSchema, timeoutSchema } from './mcp/settings.ts'

const limitsSchema = z.strictObject({
  maxResultLength: z.int().min(1000).default(32_000),
  maxResponseBytes: z
    .int()
    .min(1024)
    .default(8 * 1024 * 1024),
  timeoutSeconds: timeoutSchema.default(60),
  maxCallSeconds: z.number().positive().max(86_400).default(600),
  connectTimeoutSeconds: timeoutSchema.default(5),
  callerConnections: z.int().min(1).max(100_000).default(1000),
})

export type ToolLimits = z.output<typeof limitsSchema>

export interface ToolSettings extends KnowledgeSettings {
  servers: ServerSettings[]
  limits: ToolLimits
  /** Makes the dispatcher for requests to tool servers, which honours the proxy settings. */
  connect(): Dispatcher
}

/** The outcome of trying one folder or tool server. */
export interface ToolCheck {
  name: string
  ok: boolean
  detail: string
  fix?: string
}

export function readToolSettings(raw: RawSettings): ToolSettings {
  const inherited = raw.env(z.object({ PATH: z.string().exactOptional(), HOME: z.string().exactOptional() }))
  const servers = raw.section('mcpServers', serversSchema.prefault({}))
  return {
    collections: readCollections(raw),
    search: readSearchSettings(raw),
    servers: servers.map((server) =>
      server.transport === 'stdio' ? { ...server, env: { ...inherited, ...server.env } } : server,
    ),
    limits: raw.section('tools', limitsSchema.prefault({})),
    connect: () => createDispatcher(raw),
  }
}
