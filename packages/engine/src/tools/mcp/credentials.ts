import type { Caller } from '@millrace/service'
import { computeScopeUnion, extractWWWAuthenticateParams, type FetchLike } from '@modelcontextprotocol/client'
import type { Identity } from '../../identity/identity.ts'
import { type Authorizer, explain, type Grant } from './authorizer.ts'
import { NotSent } from './failure.ts'
import { toolName } from './tool-name.ts'

// Each of these makes a `fetch` speak for one caller.

export const SIGN_IN = 'sign_in'

/** Adds `Millrace-Caller` to each request. */
export function withAssertion(fetch: FetchLike, identity: Identity, caller: Caller, audience: string): FetchLike {
  return async (url, init) => {
    const assertion = await identity.assert(caller, audience).catch(() => {
      throw new NotSent('the signing key could not be read')
    })
    return fetch(url, withHeader(init, 'millrace-caller', assertion))
  }
}

/** Adds the caller's token from one sign-in, and renews it. A request that is refused for its token has not run. */
export function withGrant(
  fetch: FetchLike,
  { grants }: Identity,
  caller: Caller,
  authorizer: Authorizer,
  grantId: string,
): FetchLike {
  const signInNeeded = (): NotSent =>
    new NotSent(`the user must sign in again, with ${toolName(authorizer.server, SIGN_IN)}`)

  async function usable(finding: Promise<Grant | undefined>): Promise<Grant> {
    const grant = await finding.catch((error) => {
      throw new NotSent(`the user's token could not be renewed, as ${explain(error)}`)
    })
    if (grant?.id !== grantId) throw signInNeeded()
    return grant
  }
  const renew = (seen: Grant): Promise<Grant> =>
    usable(grants.update(caller, authorizer, seen, (grant) => authorizer.renew(grant)))

  return async (url, init) => {
    const send = ({ accessToken }: Grant): Promise<Response> =>
      fetch(url, withHeader(init, 'authorization', `Bearer ${accessToken}`))
    let grant = await usable(grants.find(caller, authorizer))
    // Ending a session is not worth a renewal, whose outcome a shutdown could lose.
    if (init?.method === 'DELETE') return send(grant)
    if (Date.now() > (grant.renewAt ?? Infinity)) grant = await renew(grant)
    let response = await send(grant)
    if (response.status === 401) {
      await response.body?.cancel()
      grant = await renew(grant)
      response = await send(grant)
    }
    const wantedScope = response.status === 403 ? widerScope(grant, response) : undefined
    if (response.status !== 401 && !wantedScope) return response

    await response.body?.cancel()
    await grants.update(caller, authorizer, grant, async (stored) =>
      wantedScope ? { ...stored, wantedScope } : undefined,
    )
    throw signInNeeded()
  }
}

/** Asking again for a scope that the last sign-in asked for would go round in circles. */
function widerScope({ scope: asked, wantedScope }: Grant, response: Response): string | undefined {
  const { error, scope } = extractWWWAuthenticateParams(response)
  if (error !== 'insufficient_scope' || computeScopeUnion(asked, scope) === computeScopeUnion(asked)) return undefined
  return computeScopeUnion(asked, wantedScope, scope)
}

function withHeader(init: RequestInit | undefined, name: string, value: string): RequestInit {
  return { ...init, headers: { ...Object.fromEntries(new Headers(init?.headers)), [name]: value } }
}
