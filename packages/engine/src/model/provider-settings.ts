import { SettingsError } from '@millrace/service'
import { z } from 'zod'
import { type Dialect, dialectAt, dialectNames, dialects } from './dialects.ts'
import type { ServerKind } from './server-window.ts'

export interface ProviderSettings {
  name: string
  baseUrl: string
  apiKey: string | undefined
  headers: Record<string, string>
  api: ApiName
  dialect: Dialect
  /** The kinds of self-hosted server that this may be, each of which can be asked for its context window. */
  serverKinds: ServerKind[]
  firstTokenMs: number
  stallMs: number
}

export type ApiName = z.output<typeof apiSchema>

const addressSchema = z
  .string()
  .trim()
  .transform((text, context) => {
    const url = URL.parse(text)
    if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
      context.addIssue('must be an address that starts with http:// or https://')
    } else if (url.username || url.password) {
      context.addIssue('must not hold a user name or password: give the key in its own setting')
    }
    return url ?? z.NEVER
  })

const seconds = z.coerce.number('must be a number of seconds').positive().max(86_400)
const headerValue = z
  .string()
  .trim()
  .regex(/^[ -~]*$/, 'must be one line of plain ASCII')

export const apiSchema = z.enum(['chat', 'responses', 'messages'])

export const providerSchema = z.strictObject({
  url: addressSchema.optional(),
  apiKey: headerValue.transform((key) => key.replace(/^Bearer +/i, '') || undefined).optional(),
  headers: z.record(z.string().regex(/^[\w-]+$/, "must be a header's name"), headerValue).optional(),
  api: apiSchema.optional(),
  dialect: z.enum(dialectNames).optional(),
  maxTokensField: z.enum(['max_tokens', 'max_completion_tokens']).optional(),
  streamUsage: z.boolean().optional(),
  firstTokenSeconds: seconds.optional(),
  stallSeconds: seconds.optional(),
})

export type ProviderInput = z.output<typeof providerSchema>

/** Fills in what the address implies. `labels` are the names under which the operator would set each field. */
export function resolveProvider(
  name: string,
  input: ProviderInput,
  labels: { url: string; apiKey: string },
): ProviderSettings {
  const namesake: Dialect = dialects[input.dialect ?? dialectNames.find((known) => known === name) ?? 'generic']
  const address = input.url ?? URL.parse(namesake.url ?? '')
  if (!address) throw new SettingsError(`${labels.url}: is required`)
  const host: Dialect = dialects[dialectAt(address)]
  if (host.url && !input.apiKey && !input.headers) {
    throw new SettingsError(`${labels.apiKey}: is required for ${address.host}`)
  }
  const dialect = input.dialect ? dialects[input.dialect] : host
  const { baseUrl, api } = locateApi(address, host)
  return {
    name,
    baseUrl,
    apiKey: input.apiKey,
    headers: input.headers ?? {},
    api: input.api ?? api ?? defaultApi(host, baseUrl),
    serverKinds: serverKindsOf(dialect, address),
    dialect: {
      ...dialect,
      maxTokensField: input.maxTokensField ?? dialect.maxTokensField,
      streamUsage: input.streamUsage ?? dialect.streamUsage,
    },
    firstTokenMs: (input.firstTokenSeconds ?? 300) * 1000,
    stallMs: (input.stallSeconds ?? 120) * 1000,
  }
}

/** OpenAI's current models take tools only through Responses. An Azure deployment's own address has no such route. */
function defaultApi(host: Dialect, baseUrl: string): ApiName {
  if (host === dialects.anthropic) return 'messages'
  const isAzureV1 = host === dialects.azure && new URL(baseUrl).pathname === host.basePath
  return host === dialects.openai || isAzureV1 ? 'responses' : 'chat'
}

function serverKindsOf(dialect: Dialect, { hostname }: URL): ServerKind[] {
  if (hostname === 'ollama.com') return []
  const kinds: ServerKind[] = ['llamacpp', 'ollama', 'vllm']
  return dialect === dialects.generic ? kinds : kinds.filter((kind) => dialects[kind] === dialect)
}

const ENDPOINT = /\/(chat\/completions|responses|messages)$/
/** Other routes that people copy from a provider's manual. */
const OTHER_ROUTE = /(?<=\/v1)\/(models|completions)$/

/**
 * The API's base, from an address as people paste it. A bare host gets the dialect's `basePath`. The address of an
 * endpoint is taken at its word, and also tells which API is meant. The query stays, for Azure's `api-version`.
 */
function locateApi(address: URL, { basePath, nativePath }: Dialect): { baseUrl: string; api: ApiName | undefined } {
  const path = address.pathname.replace(/\/+$/, '')
  const endpoint = ENDPOINT.exec(path)?.[1]
  let base = path.replace(endpoint ? ENDPOINT : OTHER_ROUTE, '')
  if (!endpoint && (`${basePath}/`.startsWith(`${base}/`) || nativePath?.test(base))) base = basePath
  return {
    baseUrl: address.origin + base + address.search,
    api: endpoint?.replace('/completions', '') as ApiName | undefined,
  }
}
