import type { RawSettings } from '@millrace/service'
import { z } from 'zod'
import { documentsSchema, type FolderSettings, foldersOf } from './documents/settings.ts'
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
})

export type ToolLimits = z.output<typeof limitsSchema>

export interface ToolSettings {
  folders: FolderSettings[]
  servers: ServerSettings[]
  limits: ToolLimits
}

/** The outcome of trying one folder or tool server. */
export interface ToolCheck {
  name: string
  ok: boolean
  detail: string
  fix?: string
}

export function readToolSettings(raw: RawSettings): ToolSettings {
  const env = raw.env(z.object({ MILLRACE_KNOWLEDGE_DIR: z.string().optional() }))
  return {
    folders: foldersOf(raw.section('documents', documentsSchema.prefault([])), env.MILLRACE_KNOWLEDGE_DIR),
    servers: raw.section('mcpServers', serversSchema.prefault({})),
    limits: raw.section('tools', limitsSchema.prefault({})),
  }
}
