import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import * as oidc from 'openid-client'
import { oneLine } from '../terminal/printable.ts'
import type { Tokens } from './issuer.ts'

export interface FlowOptions {
  device?: boolean
  browser?: boolean
  port?: number
}

type Parameters = Record<string, string>

const BROWSER_MINUTES = 10

/** The device flow works over SSH too, so it comes first where the issuer allows it for this client. */
export async function runFlow(
  issuer: oidc.Configuration,
  parameters: Parameters,
  options: FlowOptions,
): Promise<Tokens> {
  const hasDeviceFlow = issuer.serverMetadata().device_authorization_endpoint !== undefined
  if (options.device && !hasDeviceFlow) throw new Error('the issuer has no device flow')
  if (hasDeviceFlow && !options.browser && !options.port) {
    const { prompt: _, ...rest } = parameters
    const begun = await oidc.initiateDeviceAuthorization(issuer, rest).catch((error) => {
      const isRefusal = error instanceof oidc.ResponseBodyError || error instanceof oidc.WWWAuthenticateChallengeError
      if (options.device || !isRefusal) throw error
    })
    if (begun) return finishOnDevice(issuer, begun)
  }
  return signInByLoopback(issuer, parameters, options.port ?? 0)
}

/** RFC 8628. */
function finishOnDevice(issuer: oidc.Configuration, begun: oidc.DeviceAuthorizationResponse): Promise<Tokens> {
  const address = oneLine(begun.verification_uri_complete ?? begun.verification_uri)
  console.error(`To sign in, open this on any device:\n${address}\nThe code is ${oneLine(begun.user_code)}`)
  return oidc.pollDeviceAuthorizationGrant(issuer, begun)
}

/** RFC 8252, section 7.3: the code flow with PKCE, back to a port of this machine. */
async function signInByLoopback(issuer: oidc.Configuration, parameters: Parameters, port: number): Promise<Tokens> {
  const verifier = oidc.randomPKCECodeVerifier()
  const state = oidc.randomState()
  const server = createServer().listen(port, '127.0.0.1')
  await once(server, 'listening')
  const home = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`
  const { promise: returned, resolve, reject } = Promise.withResolvers<URL>()
  const timer = setTimeout(
    reject,
    BROWSER_MINUTES * 60_000,
    new Error(`nobody signed in for ${BROWSER_MINUTES} minutes`),
  )
  server.on('request', (request, response) => {
    const url = URL.parse(request.url ?? '', home)
    // Any page and any program on this machine can reach the port.
    if (url?.searchParams.get('state') !== state) return void response.writeHead(404).end()
    response.on('close', () => resolve(new URL(url.search, home)))
    response.writeHead(200, { 'Content-Type': 'text/plain', 'Cache-Control': 'no-store' })
    response.end('You can close this page, and go back to the terminal.')
  })
  try {
    const address = oidc.buildAuthorizationUrl(issuer, {
      ...parameters,
      redirect_uri: home,
      state,
      code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    })
    console.error(`To sign in, open this in a browser on this machine:\n${address}`)
    return await oidc.authorizationCodeGrant(issuer, await returned, {
      pkceCodeVerifier: verifier,
      expectedState: state,
    })
  } finally {
    clearTimeout(timer)
    server.close()
    server.closeAllConnections()
  }
}
