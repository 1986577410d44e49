import type { Database } from '../store/database.ts'
import { listGrants } from '../store/grants.ts'
import type { ToolSettings } from '../tools/settings.ts'
import { Identity } from './identity.ts'
import type { IdentitySettings } from './settings.ts'

/** Asked for only where the user has signed in somewhere, since it may need variables that only the API has. */
export type ReadSignInSettings = () => { identity: IdentitySettings; tools: ToolSettings }

/** `Grants.revoke` for all of a user's sign-ins, in a program that has no tool servers running. */
export async function revokeBesideApi(database: Database, read: ReadSignInSettings, owner: string): Promise<string[]> {
  if ((await listGrants(database.sql, owner)).length === 0) return []
  const { identity, tools } = read()
  const { Authorizer } = await import('../tools/mcp/authorizer.ts')
  const { boundedFetch } = await import('../tools/mcp/http.ts')
  const dispatcher = tools.connect()
  const fetch = boundedFetch(tools.limits.maxResponseBytes, dispatcher)
  const authorizers = tools.servers.flatMap((server) =>
    server.transport === 'http' && server.identity === 'oauth' && identity.secret ? new Authorizer(server, fetch) : [],
  )
  return new Identity(database, identity).grants.revoke(owner, authorizers).finally(() => dispatcher.close())
}
