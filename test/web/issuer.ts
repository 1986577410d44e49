import { text } from 'node:stream/consumers'
import { exportJWK, generateKeyPair } from 'jose'
import Provider from 'oidc-provider'
import { serve } from '../support/loopback.ts'

const DEVICE_GRANT = 'urn:ietf:params:oauth:grant-type:device_code'
const LOGIN_FORM = '<form method="post"><label>Login <input name="login"></label></form>'

/**
 * A real OIDC provider with public clients for the web chat and the command, and a login form that takes any name. `admit(url, options)` starts it
 * afresh for the chat at that address. `grants` lists the grant types that it has served, and `revoked` whose refresh
 * tokens it has revoked. `intercept(request, response)` may answer a request in its place, and then returns true.
 */
export async function startIssuer() {
  const { privateKey } = await generateKeyPair('RS256', { extractable: true })
  const key = await exportJWK(privateKey)
  const issuer = { grants: [], revoked: [], intercept: undefined, admit }
  let provider
  let handle
  const server = await serve((request, response) => {
    if (issuer.intercept?.(request, response)) return
    return request.url.startsWith('/interaction/') ? interact(provider, request, response) : handle(request, response)
  })

  function admit(url, { tokenSeconds = 600, signOutPage = false, deviceFlow = false } = {}) {
    Object.assign(issuer, { grants: [], revoked: [], intercept: undefined })
    provider = new Provider(server.url, {
      jwks: { keys: [key] },
      clients: [
        {
          client_id: 'web-chat',
          token_endpoint_auth_method: 'none',
          grant_types: ['authorization_code', 'refresh_token'],
          redirect_uris: [`${url}/`],
          post_logout_redirect_uris: [`${url}/`],
        },
        {
          client_id: 'command',
          application_type: 'native',
          token_endpoint_auth_method: 'none',
          grant_types: ['authorization_code', 'refresh_token', ...(deviceFlow ? [DEVICE_GRANT] : [])],
          redirect_uris: ['http://127.0.0.1/'],
        },
      ],
      claims: { profile: ['name'] },
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, name: sub }) }),
      clientBasedCORS: (_, origin) => origin === url,
      pkce: { required: () => true },
      ttl: { AccessToken: tokenSeconds, Grant: 600, IdToken: 600, Interaction: 600, RefreshToken: 600, Session: 600 },
      features: {
        devInteractions: { enabled: false },
        deviceFlow: { enabled: deviceFlow },
        revocation: { enabled: true },
        rpInitiatedLogout: {
          enabled: signOutPage,
          logoutSource(context, form) {
            context.body = `${form}<button form="op.logoutForm" name="logout" value="yes">End the session</button>`
          },
        },
        resourceIndicators: {
          useGrantedResource: () => true,
          getResourceServerInfo: () => ({ audience: 'millrace', scope: '', accessTokenFormat: 'jwt' }),
        },
      },
    })
    provider.on('grant.success', ({ oidc }) => issuer.grants.push(oidc.params.grant_type))
    provider.on('refresh_token.destroyed', ({ accountId }) => issuer.revoked.push(accountId))
    handle = provider.callback()
  }

  admit(server.url)
  const env = {
    MILLRACE_AUTH_ISSUER: server.url,
    MILLRACE_AUTH_SECRET: '',
    MILLRACE_WEB_CLIENT_ID: 'web-chat',
    MILLRACE_WEB_AUTH_PARAMETERS: 'resource=urn:millrace',
  }
  return Object.assign(issuer, server, { env })
}

/** Asks for a login where the provider wants one, and consents without asking. */
async function interact(provider, request, response) {
  const { prompt, params, session } = await provider.interactionDetails(request, response)
  if (prompt.name === 'consent') {
    const grant = new provider.Grant({ accountId: session.accountId, clientId: params.client_id })
    grant.addOIDCScope(params.scope)
    return provider.interactionFinished(request, response, { consent: { grantId: await grant.save() } })
  }
  if (request.method === 'GET') return response.writeHead(200, { 'content-type': 'text/html' }).end(LOGIN_FORM)
  const accountId = new URLSearchParams(await text(request)).get('login')
  await provider.interactionFinished(request, response, { login: { accountId } })
}

export async function signIn(chat, login) {
  await chat.button('Sign in').click()
  await chat.page.getByLabel('Login').fill(login)
  await chat.page.keyboard.press('Enter')
  await chat.box.waitFor()
}

export async function signOut(chat) {
  await chat.page.getByRole('button', { name: 'Settings and usage' }).click()
  await chat.button('Sign out').click()
}
