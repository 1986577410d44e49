import { httpUrl, type RawSettings, SettingsError } from '@millrace/service'
import { z } from 'zod'
import type { StoreSettings } from '../store/open.ts'
import type { ToolSettings } from '../tools/settings.ts'

export interface IdentitySettings {
  /** Where browsers reach the routes, with no `/v1` and no slash at its end. */
  publicUrl: string | undefined
  /** The secret key, or the folder that keeps one. PostgreSQL has no folder, so there it may be absent. */
  secret: { key: string } | { folder: string } | undefined
}

export const SECRET_KEY_ADVICE = 'give every instance the same one, from "openssl rand -base64 32"'

const identityEnv = z.object({
  MILLRACE_PUBLIC_URL: httpUrl
    .refine((url) => !/[?#]|\/\/[^/]*@/.test(url), 'must have no query, fragment or password')
    .transform((url) => new URL(url).href.replace(/(\/v1)?\/*$/, ''))
    .optional(),
  MILLRACE_SECRET_KEY: z.string().min(32, `must be 32 characters or longer; ${SECRET_KEY_ADVICE}`).optional(),
})

export function readIdentitySettings(raw: RawSettings, store: StoreSettings): IdentitySettings {
  const { MILLRACE_PUBLIC_URL: publicUrl, MILLRACE_SECRET_KEY: key } = raw.env(identityEnv)
  return { publicUrl, secret: key ? { key } : store.DATABASE_URL ? undefined : { folder: store.MILLRACE_DATA_DIR } }
}

/** Throws a `SettingsError` if personal keys or a tool server's `identity` need a variable that is not set. */
export function checkIdentitySettings(
  { publicUrl, secret }: IdentitySettings,
  { servers }: ToolSettings,
  hasKeys: boolean,
): void {
  if (hasKeys && !secret)
    throw new SettingsError(`MILLRACE_SECRET_KEY: is required, since keys is set; ${SECRET_KEY_ADVICE}`)
  for (const server of servers) {
    if (server.transport !== 'http' || !server.identity) continue
    const reason = `is required, since mcpServers.${server.name} has identity: ${server.identity}`
    if (!secret) throw new SettingsError(`MILLRACE_SECRET_KEY: ${reason}; ${SECRET_KEY_ADVICE}`)
    if (server.identity === 'oauth' && !publicUrl)
      throw new SettingsError(`MILLRACE_PUBLIC_URL: ${reason}; it is the address that browsers come back to`)
  }
}
