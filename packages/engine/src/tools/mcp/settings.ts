import { z } from 'zod'
import { accessShape } from '../../access.ts'
import { isJsonObject } from '../json.ts'
import { toolName } from './tool-name.ts'

/** `fetch` itself gives up after five minutes of silence. */
export const timeoutSchema = z.number().positive().max(300)

const approvalSchema = z.enum(['writes', 'always', 'never'])
const names = z.array(z.string()).optional()
/** Names are matched exactly, so a pattern such as `delete_*` would restrict nothing. */
const restrictedName = z.string().refine((name) => !name.includes('*'), 'cannot be a pattern; name each tool')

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

/** A decimal such as 1.10 has lost its spelling by the time it is a number. */
const word = z
  .union([z.string(), z.int(), z.boolean()], 'must be text; put it in quotes')
  .transform(String)
  .refine((value) => !value.includes('\0'), 'must not hold a NUL')

const toolRuleSchema = z.strictObject({ approval: approvalSchema.optional(), ...accessShape })

const commonShape = {
  approval: approvalSchema.default('writes'),
  ...accessShape,
  tools: z.record(restrictedName, toolRuleSchema).default({}),
  includeTools: names,
  excludeTools: z.array(restrictedName).optional(),
  timeoutSeconds: timeoutSchema.optional(),
  maxCallSeconds: z.number().positive().max(86_400).optional(),
}

/** Strict, because a mistyped `tenants` or `approval` would open the server to everyone. */
const remoteSchema = z
  .strictObject({
    transport: z.literal('http'),
    url: urlSchema,
    headers: headersSchema.default({}),
    identity: z.enum(['signed', 'oauth']).optional(),
    oauth: z
      .strictObject({ clientId: word.optional(), clientSecret: word.optional(), scope: word.optional() })
      .optional(),
    ...commonShape,
    connectTimeoutSeconds: timeoutSchema.optional(),
  })
  .superRefine(({ identity, oauth, headers }, context) => {
    const refuse = (key: string, message: string): void => context.addIssue({ code: 'custom', path: [key], message })
    if (oauth && identity !== 'oauth') refuse('oauth', 'needs "identity: oauth"')
    if (oauth?.clientSecret && !oauth.clientId) refuse('oauth', 'has a clientSecret, and so needs a clientId')
    if (identity === 'oauth' && Object.keys(headers).some((name) => /^authorization$/i.test(name)))
      refuse('headers', "must not have Authorization, which carries each caller's own token")
  })

const localSchema = z.strictObject({
  transport: z.literal('stdio'),
  command: z.string('must name a program').regex(/^[^\0]+$/, 'must name a program'),
  args: z.array(word).default([]),
  env: z.record(z.string().regex(/^[^=\0]+$/, "is not a variable's name"), word).default({}),
  cwd: z.string().min(1).optional(),
  shared: z.literal(
    true,
    'must be true: a local server is written for one user, and here all its callers share its data',
  ),
  ...commonShape,
  // `npx` and `uvx` may download the server first.
  connectTimeoutSeconds: timeoutSchema.default(60),
})

export type RemoteServerSettings = z.output<typeof remoteSchema> & { name: string }
export type LocalServerSettings = z.output<typeof localSchema> & { name: string }
export type ServerSettings = RemoteServerSettings | LocalServerSettings

/** Other clients' settings that we ignore: labels, and one person's approvals, which must not apply to everyone. */
const IGNORED = new Set(['name', 'description', 'autoApprove', 'alwaysAllow', 'trust'])

const flag = z.boolean('must be true or false').nullish()
/** Other clients' settings that become ours. */
const foreignSchema = z.object({
  disabled: flag,
  enabled: flag,
  timeout: z.number().nullish(),
  disabledTools: z.array(restrictedName).nullish(),
})

/** Reads other clients' names for our settings. Where an entry has both names, every restriction holds. */
function translate(entry: unknown, context: z.RefinementCtx): unknown {
  if (typeof entry === 'string') return { transport: 'http', url: entry }
  if (!isJsonObject(entry)) return entry
  const { type, transport, transportType, command, env, disabled, enabled, timeout, ...others } = entry
  const { serverUrl, httpUrl, disabledTools, ...rest } = others
  if (disabled === true || enabled === false) return null
  const kind = JSON.stringify(type ?? transport ?? transportType ?? (command ? 'stdio' : 'http'))
  const isLocal = /stdio|local/i.test(kind)
  if (!isLocal && !/http|remote/i.test(kind)) {
    context.addIssue(`uses ${kind}, but only streamable HTTP and stdio are supported; give its "url" or "command"`)
  }
  for (const issue of foreignSchema.safeParse(entry).error?.issues ?? []) context.addIssue({ ...issue })
  const server = Object.fromEntries(Object.entries(rest).filter(([key]) => !IGNORED.has(key)))
  Object.assign(server, isLocal ? { transport: 'stdio', command, env } : { transport: 'http' })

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

/** With a rule under each of a tool's two names, one could lift the other's restriction. */
function refuseDoubleRules(servers: ServerSettings[], context: z.RefinementCtx): void {
  for (const { name: server, tools } of servers) {
    for (const name of Object.keys(tools)) {
      const fullName = toolName(server, name)
      if (!Object.hasOwn(tools, fullName)) continue
      const message = `names the same tool as "${name}"; keep one of the two`
      context.addIssue({ code: 'custom', path: [server, 'tools', fullName], message })
    }
  }
}

export const serversSchema = z
  .record(
    z.string(),
    z.preprocess(translate, z.discriminatedUnion('transport', [remoteSchema, localSchema]).nullable()),
  )
  .transform((servers): ServerSettings[] =>
    Object.entries(servers).flatMap(([name, server]) => (server ? { ...server, name } : [])),
  )
  .superRefine(refuseDoubleRules, { when: ({ issues }) => issues.length === 0 })
