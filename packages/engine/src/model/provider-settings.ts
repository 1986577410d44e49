import { SettingsError } from '@millrace/service'
import { z } from 'zod'
import { type ApiName, addressSchema, locateApi } from './address.ts'
import { type Dialect, dialectAt, dialectNames, dialects } from './dialects.ts'

export interface ProviderSettings {
  name: string
  baseUrl: string
  apiKey: string | undefined
  headers: Record<string, string>
  api: ApiName
  dialect: Dialect
  firstTokenMs: number
  stallMs: number
}

const seconds = z.coerce.number('must be a number of seconds').positive().max(86_400)
const headerValue = z
  .string()
  .trim()
  .regex(/^[ -~]*$/, 'must be one line of plain ASCII')

export const apiSchema = z.enum(['chat', 'responses'])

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
    api: input.api ?? api ?? (host === dialects.openai ? 'responses' : 'chat'),
    dialect: {
      ...dialect,
      maxTokensField: input.maxTokensField ?? dialect.maxTokensField,
      streamUsage: input.streamUsage ?? dialect.streamUsage,
    },
    firstTokenMs: (input.firstTokenSeconds ?? 300) * 1000,
    stallMs: (input.stallSeconds ?? 120) * 1000,
  }
}
