import { issueToken, readSettings } from '@millrace/service'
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
  const request = { user, tenant, scopes: scope, groups: group, lifetimeSeconds: hours * 3600 }
  console.log(await issueToken(readSettings(env), request))
}
