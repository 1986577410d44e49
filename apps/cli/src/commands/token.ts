import { issueToken, readSettings, toId } from '@millrace/service'
import { LOCAL_USER, LocalSetup } from '../local-setup.ts'

export interface TokenOptions {
  user?: string
  tenant?: string
  scope?: string[]
  group?: string[]
  hours: number
}

export async function token({ user = LOCAL_USER, tenant, scope, group, hours }: TokenOptions): Promise<void> {
  const env = new LocalSetup(process.env).signingEnv()
  if (!env) {
    throw new Error(
      'There is no secret to sign with. Set MILLRACE_AUTH_SECRET, or run this where "millrace start" runs.',
    )
  }
  if (!toId(user) || toId(tenant ?? '') === undefined)
    throw new Error('--user and --tenant must be ids of at most 512 bytes, and --user must not be empty.')
  const [scopes, groups] = [scope?.flatMap(splitNames), group?.flatMap(splitNames)]
  const request = { user, tenant, scopes, groups, lifetimeSeconds: hours * 3600 }
  console.log(await issueToken(readSettings(env), request))
}

/** Commas separate names, except within a directory's, such as `CN=Sales,DC=acme`. */
function splitNames(text: string): string[] {
  return text.includes('=') ? [text] : text.split(/\s*,\s*/).filter(Boolean)
}
