import { z } from 'zod'
import { accessShape } from '../../access.ts'
import { isJsonObject } from '../json.ts'

/** `fetch` itself gives up after five minutes of silence. */
export const timeoutSchema = z.number().positive().max(300)

const approvalSchema = z.enum(['writes', 'always', 'never'])
const names = z.array(z.string()).optional()

const urlSchema = z
  .url({ protocol: /^https?$/, error: "must be the server's http:// or https:// address" })
  .refine((url) => !URL.parse(url)?.username && !URL.parse(url)?.password, 'must not hold a password; use "headers"')

const headersSchema = z.record(
  z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, 'is not a header name'),
  z
    .union([z.string(), z.number(), z.boolean()])
    .transform((value) => String(value).trim())
    .refine((value) => /^[\t -~]*$/.test(value), 'must be one line of ASCII'),
)

const toolRuleSchema = z.strictObject({ approval: approvalSchema.optional(), ...accessShape })

/** Strict, because a mistyped `tenants` or `approval` would open the server to everyone. */
const serverSchema = z.strictObject({
  url: urlSchema,
  headers: headersSchema.default({}),
  approval: approvalSchema.default('writes'),
  ...accessShape,
  tools: z.record(z.string(), toolRuleSchema).default({}),
  includeTools: names,
  excludeTools: names,
  timeoutSeconds: timeoutSchema.optional(),
  maxCallSeconds: z.number().positive().max(86_400).optional(),
  connectTimeoutSeconds: timeoutSchema.optional(),
})

export type ServerSettings = z.output<typeof serverSchema> & { name: string }

/** Labels, and one person's standing approvals, which must not become everyone's. */
const IGNORED = new Set(['name', 'description', 'env', 'autoApprove', 'alwaysAllow', 'trust'])

const flag = z.boolean('must be true or false').nullish()
/** Other clients' settings that become ours. */
const foreignSchema = z.object({
  disabled: flag,
  enabled: flag,
  timeout: z.number().nullish(),
  disabledTools: names.nullable(),
})

/** Reads other clients' names for our settings. Where an entry has both names, every restriction holds. */
function translate(entry: unknown, context: z.RefinementCtx): unknown {
  if (typeof entry === 'string') return { url: entry }
  if (!isJsonObject(entry)) return entry
  const { type, transport, transportType, command, disabled, enabled, timeout, ...others } = entry
  const { serverUrl, httpUrl, disabledTools, ...rest } = others
  if (disabled === true || enabled === false) return null
  const kind = type ?? transport ?? transportType ?? (command ? 'stdio' : 'http')
  if (!/http|remote/i.test(JSON.stringify(kind))) {
    context.addIssue(`uses ${JSON.stringify(kind)}, but only streamable HTTP servers are supported; give its "url"`)
  }
  for (const issue of foreignSchema.safeParse(entry).error?.issues ?? []) context.addIssue({ ...issue })
  const server = Object.fromEntries(Object.entries(rest).filter(([key]) => !IGNORED.has(key)))

  const urls = new Set([server.url, serverUrl, httpUrl].filter(Boolean))
  if (urls.size > 1) context.addIssue('has two addresses; keep one of "url", "serverUrl" and "httpUrl"')
  if (urls.size > 0) [server.url] = urls
  if (Array.isArray(disabledTools)) server.excludeTools = [server.excludeTools ?? [], disabledTools].flat()
  // Some clients count `timeout` in seconds and others in milliseconds, with values that do not overlap in practice.
  if (typeof timeout === 'number') server.timeoutSeconds ??= Math.min(300, timeout < 1000 ? timeout : timeout / 1000)

  const { tools, includeTools = tools } = server
  if (!Array.isArray(tools)) return server
  if (tools.includes('*')) return { ...server, tools: {} }
  const inBoth = Array.isArray(includeTools) ? includeTools.filter((name) => tools.includes(name)) : includeTools
  return { ...server, includeTools: inBoth, tools: {} }
}

export const serversSchema = z
  .record(z.string(), z.preprocess(translate, serverSchema.nullable()))
  .transform((servers): ServerSettings[] =>
    Object.entries(servers).flatMap(([name, server]) => (server ? { ...server, name } : [])),
  )
