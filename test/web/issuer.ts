import { exportJWK, generateKeyPair } from 'jose'
import Provider from 'oidc-provider'
import { serve } from '../support/loopback.ts'

/**
 * A real OIDC provider with one public client, at which `ada` signs in without being asked anything. Its tokens last
 * `tokenSeconds`. `admit(url)` registers the chat's address, and `grants` lists the grant types that it has served.
 */
export async function startIssuer(tokenSeconds) {
  const { privateKey } = await generateKeyPair('RS256', { extractable: true })
  const key = await exportJWK(privateKey)
  const grants = []
  let provider
  let handle
  const server = await serve((request, response) =>
    request.url.startsWith('/interaction/') ? consent(provider, request, response) : handle(request, response),
  )

  function admit(url) {
    provider = new Provider(server.url, {
      jwks: { keys: [key] },
      clients: [
        {
          client_id: 'web-chat',
          token_endpoint_auth_method: 'none',
          grant_types: ['authorization_code', 'refresh_token'],
          redirect_uris: [`${url}/`],
        },
      ],
      claims: { profile: ['name'] },
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, name: 'Ada' }) }),
      clientBasedCORS: (_, origin) => origin === url,
      pkce: { required: () => true },
      ttl: { AccessToken: tokenSeconds, Grant: 600, IdToken: 600, Interaction: 600, RefreshToken: 600, Session: 600 },
      features: {
        devInteractions: { enabled: false },
        rpInitiatedLogout: { enabled: false },
        resourceIndicators: {
          useGrantedResource: () => true,
          getResourceServerInfo: () => ({ audience: 'millrace', scope: '', accessTokenFormat: 'jwt' }),
        },
      },
    })
    provider.on('grant.success', ({ oidc }) => grants.push(oidc.params.grant_type))
    handle = provider.callback()
  }

  admit(server.url)
  const env = {
    MILLRACE_AUTH_ISSUER: server.url,
    MILLRACE_AUTH_SECRET: '',
    MILLRACE_WEB_CLIENT_ID: 'web-chat',
    MILLRACE_WEB_AUTH_PARAMETERS: 'resource=urn:millrace&prompt=consent',
  }
  return { ...server, env, admit, grants }
}

async function consent(provider, request, response) {
  const { params } = await provider.interactionDetails(request, response)
  const grant = new provider.Grant({ accountId: 'ada', clientId: params.client_id })
  grant.addOIDCScope(params.scope)
  const result = { login: { accountId: 'ada' }, consent: { grantId: await grant.save() } }
  await provider.interactionFinished(request, response, result)
}
