import { z } from 'zod'
import type { Dialect } from './dialects.ts'

export type ApiName = 'chat' | 'responses'

export const addressSchema = z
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

const ENDPOINT = /\/(chat\/completions|responses)$/
/** Other routes that people copy from a provider's manual: OpenAI's and Anthropic's. */
const OTHER_ROUTE = /(?<=\/v1)\/(models|completions|messages)$/

/**
 * The API's base, from an address as people paste it. A bare host gets the dialect's `basePath`. The address of an
 * endpoint is taken at its word, and also tells which API is meant. The query stays, for Azure's `api-version`.
 */
export function locateApi(
  address: URL,
  { basePath, nativePath }: Dialect,
): { baseUrl: string; api: ApiName | undefined } {
  const path = address.pathname.replace(/\/+$/, '')
  const endpoint = ENDPOINT.exec(path)?.[1]
  let base = path.replace(endpoint ? ENDPOINT : OTHER_ROUTE, '')
  if (!endpoint && (`${basePath}/`.startsWith(`${base}/`) || nativePath?.test(base))) base = basePath
  return {
    baseUrl: address.origin + base + address.search,
    api: endpoint === undefined ? undefined : endpoint === 'responses' ? 'responses' : 'chat',
  }
}
