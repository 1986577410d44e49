import { randomUUID } from 'node:crypto'
import {
  auth,
  computeScopeUnion,
  discoverOAuthServerInfo,
  extractWWWAuthenticateParams,
  type FetchLike,
  IssuerMismatchError,
  type OAuthClientInformationMixed,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  OAuthError,
  type OAuthTokens,
  RegistrationRejectedError,
  refreshAuthorization,
  selectClientAuthMethod,
} from '@modelcontextprotocol/client'
import { LRUCache } from 'lru-cache'
import { ChatError } from '../../errors.ts'
import { Interruption, reasonFor } from './failure.ts'
import type { RemoteServerSettings } from './settings.ts'

/** A sign-in that has begun. Flows and grants are stored, so their shapes are a format. */
export interface Flow {
  serverUrl: string
  redirectUrl: string
  discovery?: OAuthDiscoveryState
  client?: OAuthClientInformationMixed | undefined
  resource?: string
  scope?: string | undefined
  codeVerifier?: string | undefined
}

/** One caller's tokens for one server, with all that renewing them takes. */
export interface Grant extends Flow {
  /** Differs for each sign-in, which may be to another account. */
  id: string
  renewals: number
  accessToken: string
  refreshToken: string | undefined
  renewAt: number | undefined
  /** What the next sign-in asks for, since the server has refused a request for lack of it. */
  wantedScope?: string | undefined
}

const REQUEST_MS = 10_000
/** An authorization server may forget a client, and then tells only the browser. */
const REGISTRATION_MS = 24 * 60 * 60 * 1000
const EARLY_RENEWAL_MS = 30_000
const CLIENT_REFUSALS = ['invalid_client', 'unauthorized_client']
/** Any other failure may pass, so the tokens are kept. */
const FINAL_REFUSALS = [...CLIENT_REFUSALS, 'invalid_grant', 'invalid_scope', 'access_denied']

/** MCP's authorization flow for one server, through the official client. It stores nothing of a caller's. */
export class Authorizer {
  readonly server: string
  readonly url: string
  readonly #settings: RemoteServerSettings
  readonly #fetch: FetchLike
  /** The clients that were registered, by issuer and scope. */
  readonly #clients = new LRUCache<string, OAuthClientInformationMixed>({
    max: 20,
    ttl: REGISTRATION_MS,
    ttlResolution: 0,
  })

  constructor(settings: RemoteServerSettings, fetch: FetchLike) {
    this.server = settings.name
    this.url = settings.url
    this.#settings = settings
    this.#fetch = async (url, init) =>
      fetch(this.#requireSafe(url), { redirect: 'manual', ...init, signal: AbortSignal.timeout(REQUEST_MS) })
  }

  /** Gives the address for the user's browser. */
  async begin(redirectUrl: string, state: string, wantedScope?: string): Promise<{ url: string; flow: Flow }> {
    try {
      const { scope: challenged, resourceMetadataUrl } = await this.#challenge()
      const scope = computeScopeUnion(this.#settings.oauth?.scope ?? challenged, wantedScope)
      const flow: Flow = { serverUrl: this.url, redirectUrl, scope }
      let url = ''
      const provider = this.#provider(flow, {
        state: () => state,
        redirectToAuthorization: (address) => {
          url = this.#requireSafe(address).href
          flow.scope = address.searchParams.get('scope') ?? undefined
        },
      })
      await auth(provider, {
        serverUrl: this.url,
        fetchFn: this.#fetch,
        ...(scope && { scope }),
        ...(resourceMetadataUrl && { resourceMetadataUrl }),
      })
      return { url, flow }
    } catch (error) {
      throw this.#failure(error)
    }
  }

  /** Exchanges the code that the browser came back with. Gives nothing if the user was not let in, or declined. */
  async finish(flow: Flow, callback: URLSearchParams): Promise<Grant | undefined> {
    const [authorizationCode, iss] = [callback.get('code'), callback.get('iss')]
    if (callback.has('error')) return undefined
    if (!authorizationCode) throw this.#failure(new Interruption('what was pasted has no code'))
    let grant: Grant | undefined
    let refusal: unknown
    const provider = this.#provider(flow, {
      saveTokens: (tokens) => {
        grant = withTokens({ ...flow, codeVerifier: undefined, id: randomUUID(), renewals: 0 }, tokens)
      },
      // The client would now send the code again, which a server must take for theft.
      invalidateCredentials: (what) => {
        if (what === 'client') this.#clients.clear()
        refusal = new Interruption(`the authorization server refused the ${what === 'client' ? 'client' : 'code'}`)
        throw refusal
      },
    })
    await auth(provider, { serverUrl: this.url, fetchFn: this.#fetch, authorizationCode, ...(iss && { iss }) }).catch(
      (error) => Promise.reject(this.#failure(refusal ?? error)),
    )
    return grant
  }

  /** Gives nothing where only a new sign-in can help. */
  async renew(grant: Grant): Promise<Grant | undefined> {
    const { refreshToken, discovery, resource } = grant
    const clientInformation = this.#clientOf(grant)
    if (!refreshToken || !discovery || !clientInformation) return undefined
    const { authorizationServerUrl, authorizationServerMetadata: metadata } = discovery
    try {
      const options = { clientInformation, refreshToken, fetchFn: this.#fetch }
      const tokens = await refreshAuthorization(authorizationServerUrl, {
        ...options,
        ...(metadata && { metadata }),
        ...(resource && { resource }),
      })
      return withTokens({ ...grant, renewals: grant.renewals + 1 }, tokens)
    } catch (error) {
      if (!(error instanceof OAuthError && FINAL_REFUSALS.includes(error.code))) throw error
      if (CLIENT_REFUSALS.includes(error.code)) this.#clients.clear()
      return undefined
    }
  }

  /** RFC 7009, where the issuer has it. True if it confirms. Never rejects, since the tokens are forgotten either way. */
  async revoke(grant: Grant): Promise<boolean> {
    const metadata = grant.discovery?.authorizationServerMetadata
    const endpoint = metadata && 'revocation_endpoint' in metadata && metadata.revocation_endpoint
    const client = this.#clientOf(grant)
    if (typeof endpoint !== 'string' || !client) return false
    const { client_id, client_secret } = client
    const isBasic =
      client_secret &&
      selectClientAuthMethod(client, metadata?.token_endpoint_auth_methods_supported ?? []) === 'client_secret_basic'
    const headers = isBasic
      ? { authorization: `Basic ${Buffer.from(`${client_id}:${client_secret}`).toString('base64')}` }
      : {}
    const token = grant.refreshToken ?? grant.accessToken
    const body = new URLSearchParams({ token, ...(!isBasic && { client_id, ...(client_secret && { client_secret }) }) })
    const response = await this.#fetch(endpoint, { method: 'POST', headers, body }).catch(() => undefined)
    await response?.body?.cancel().catch(() => {})
    return response?.ok === true
  }

  /** Says where users sign in, or throws why they could not. It registers nothing. */
  async check(): Promise<string> {
    const { resourceMetadataUrl } = await this.#challenge()
    const { authorizationServerUrl, authorizationServerMetadata: metadata } = await discoverOAuthServerInfo(this.url, {
      fetchFn: this.#fetch,
      ...(resourceMetadataUrl && { resourceMetadataUrl }),
    })
    if (!metadata) throw new Interruption('it names no authorization server that publishes its metadata')
    if (!metadata.registration_endpoint && !this.#settings.oauth?.clientId) throw new Interruption(NEEDS_CLIENT)
    return `users sign in at ${authorizationServerUrl}`
  }

  /** What the server says to a request with no token. */
  async #challenge(): Promise<ReturnType<typeof extractWWWAuthenticateParams>> {
    return extractWWWAuthenticateParams(await knock(this.#settings, this.#fetch))
  }

  /** Lets the official client read and fill in a flow. */
  #provider(flow: Flow, steps: Partial<OAuthClientProvider>): OAuthClientProvider {
    const key = (): string => JSON.stringify([flow.discovery?.authorizationServerUrl, flow.scope])
    return {
      redirectUrl: flow.redirectUrl,
      clientMetadata: {
        client_name: 'Millrace',
        redirect_uris: [flow.redirectUrl],
        grant_types: ['authorization_code', 'refresh_token'],
        response_types: ['code'],
      },
      clientInformation: (context) => {
        const { clientId } = this.#settings.oauth ?? {}
        flow.client ??= clientId ? { client_id: clientId } : this.#clients.get(key())
        const client = this.#clientOf(flow)
        const metadata = flow.discovery?.authorizationServerMetadata
        if (!client && metadata && !metadata.registration_endpoint) throw new Interruption(NEEDS_CLIENT)
        return client && { ...client, ...context }
      },
      saveClientInformation: (client) => {
        flow.client = client
        const lifetimeMs = (client.client_secret_expires_at || Infinity) * 1000 - Date.now()
        this.#clients.set(key(), client, { ttl: Math.max(1, Math.floor(Math.min(REGISTRATION_MS, lifetimeMs / 2))) })
      },
      discoveryState: () => flow.discovery,
      saveDiscoveryState: (discovery) => void Object.assign(flow, { discovery }),
      saveResourceUrl: (resource) => void Object.assign(flow, { resource }),
      codeVerifier: () => flow.codeVerifier ?? '',
      saveCodeVerifier: (codeVerifier) => void Object.assign(flow, { codeVerifier }),
      tokens: () => undefined,
      saveTokens() {},
      redirectToAuthorization() {},
      ...steps,
    }
  }

  /** The operator's secret is not stored, so that it can be changed. */
  #clientOf({ client }: Flow): OAuthClientInformationMixed | undefined {
    const { clientId, clientSecret } = this.#settings.oauth ?? {}
    return client && clientSecret && client.client_id === clientId ? { ...client, client_secret: clientSecret } : client
  }

  /** The server names these addresses, and must not lead from HTTPS to plain HTTP, or a browser to a script. */
  #requireSafe(address: string | URL): URL {
    const url = new URL(address)
    if (url.protocol === 'https:' || url.protocol === new URL(this.url).protocol) return url
    throw new Interruption('the server named an address that is not HTTPS')
  }

  #failure(error: unknown): ChatError {
    return new ChatError('sign_in_failed', `Signing in to ${this.server} failed: ${explain(error)}.`)
  }
}

const NEEDS_CLIENT = 'its authorization server registers no clients, so the entry needs oauth.clientId'

/** Asks for a server's tools as nobody, which opens no session. */
export async function knock({ url, headers }: RemoteServerSettings, fetch: FetchLike): Promise<Response> {
  const response = await fetch(url, {
    method: 'POST',
    headers: { ...headers, 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 0, method: 'tools/list' }),
    redirect: 'manual',
    signal: AbortSignal.timeout(REQUEST_MS),
  })
  await response.body?.cancel()
  return response
}

/** The client's own messages quote reply bodies, so none of them is passed on. */
export function explain(error: unknown): string {
  if (error instanceof IssuerMismatchError) return 'the reply is not from the expected issuer'
  if (error instanceof RegistrationRejectedError) return 'the authorization server refused to register Millrace'
  if (error instanceof OAuthError)
    return `the authorization server answered ${/^\w{1,40}$/.exec(error.code) ?? 'with an error'}`
  return reasonFor(error, 'the server does not follow the authorization flow of MCP')
}

function withTokens(grant: Flow & Pick<Grant, 'id' | 'renewals'>, tokens: OAuthTokens): Grant {
  const lifetimeMs = (tokens.expires_in ?? 0) * 1000
  const canRenew = lifetimeMs > 0 && tokens.refresh_token
  return {
    ...grant,
    scope: computeScopeUnion(grant.scope, tokens.scope),
    accessToken: tokens.access_token,
    refreshToken: tokens.refresh_token,
    renewAt: canRenew ? Date.now() + lifetimeMs - Math.min(EARLY_RENEWAL_MS, lifetimeMs / 2) : undefined,
  }
}
