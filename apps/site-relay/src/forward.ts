import type { IncomingHttpHeaders } from 'node:http'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import { type Auth, type Metrics, type ServiceEnv, WEB_SIGN_IN_HEADER } from '@millrace/service'
import type { Context } from 'hono'
import { createCaps } from './caps.ts'
import { type Client, createClientFinder } from './client.ts'
import { Exchange, type ExchangeServices } from './exchange.ts'
import { headersForUpstream } from './headers.ts'
import type { SiteSigner } from './site-signer.ts'
import { needsToken } from './target.ts'
import { checkBodySize } from './upload.ts'

interface ForwarderServices extends ExchangeServices {
  auth: Auth
  signForSite: SiteSigner | undefined
  metrics: Metrics
}

/** The relay's one handler: check the path, the token and the caps, then pipe. */
export function createForwarder(services: ForwarderServices): (c: Context<ServiceEnv>) => Promise<Response> {
  const { settings, auth, signForSite, metrics } = services
  const { admitUser, admitAddress } = createCaps(settings, metrics)
  const findClient = createClientFinder(settings.trustedProxies)

  return async (c) => {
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
