import type { IncomingHttpHeaders, IncomingMessage } from 'node:http'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import { type Auth, type Metrics, type ServiceEnv, WEB_SIGN_IN_HEADER } from '@millrace/service'
import type { Context } from 'hono'
import { createCaps } from './caps.ts'
import type { Client } from './client.ts'
import { Exchange, type ExchangeServices } from './exchange.ts'
import { headersForUpstream } from './headers.ts'
import type { SiteSigner } from './site-signer.ts'
import { needsToken } from './target.ts'
import { checkBodySize } from './upload.ts'

export interface ForwarderServices extends ExchangeServices {
  auth: Auth
  signForSite: SiteSigner | undefined
  findClient(request: IncomingMessage): Client
}

/** The relay's one handler: check the path, the token and the caps, then pipe. A request keeps the services that it met. */
export function createForwarder(
  current: () => ForwarderServices,
  metrics: Metrics,
): (c: Context<ServiceEnv>) => Promise<Response> {
  const { admitUser, admitAddress } = createCaps(() => current().settings, metrics)

  return async (c) => {
    const services = current()
    const { settings, auth, signForSite, findClient } = services
    const { incoming, outgoing } = c.env
    const client = findClient(incoming)
    const caller = needsToken(incoming) ? await auth.authenticate(incoming) : undefined
    if (caller) c.set('caller', caller)
    // A token from a cookie goes on as a header too, so the API needs no cookie of its own. A personal key goes
    // on unchanged, since it names its maker's site itself, and only the API knows whether it has been revoked.
    const token = caller && (signForSite && !caller.key ? await signForSite(caller) : auth.findToken(incoming))
    checkBodySize(Number(incoming.headers['content-length']), settings)
    if (incoming.socket.destroyed) return RESPONSE_ALREADY_SENT

    const headers = upstreamHeaders(c, client, token)
    if (!caller && settings.webSignIn) headers[WEB_SIGN_IN_HEADER] = settings.webSignIn

    // No id holds a control character, so no two callers share a key.
    const release = caller ? admitUser(`${caller.tenant}\n${caller.user}`) : admitAddress(client.address)
    try {
      await new Exchange(services, incoming, outgoing, headers).finished
      return RESPONSE_ALREADY_SENT
    } finally {
      release()
    }
  }
}

function upstreamHeaders(c: Context<ServiceEnv>, client: Client, token: string | undefined): IncomingHttpHeaders {
  const given = c.env.incoming.headers
  const headers = headersForUpstream(given)
  if (token) headers.authorization = `Bearer ${token}`
  headers['x-request-id'] = c.get('requestId')
  headers['x-forwarded-for'] = client.address
  headers['x-forwarded-proto'] = client.protocol
  headers['x-forwarded-host'] = given[':authority'] ?? given.host
  const span = c.get('span')
  if (span) headers.traceparent = span.traceparent
  return headers
}
