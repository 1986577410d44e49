import { type WebSignIn, webSignInSchema } from '@millrace/service'
import { isPrivateWay } from '../addresses.ts'
import { type Connection, createClient, describeFailure, findServer } from '../connection.ts'
import { type FlowOptions, runFlow } from '../login/flows.ts'
import { discover, explainIssuerFailure, revoke, type Tokens, withTokens } from '../login/issuer.ts'
import { LoginFile } from '../login/login-file.ts'
import { reasonOf } from '../reasons.ts'
import { oneLine } from '../terminal/printable.ts'

type Offer = NonNullable<WebSignIn['oidc']>

const OFFER_MS = 15_000

export async function login(options: FlowOptions & { url?: string; clientId?: string }): Promise<void> {
  const { url } = findServer(options.url)
  if (!isPrivateWay(new URL(url))) throw new Error(`Signing in needs HTTPS, which ${url} does not use.`)
  const offer = await fetchOffer(url)
  const registration = { issuer: offer.issuer, clientId: options.clientId ?? offer.commandClientId ?? offer.clientId }
  let tokens: Tokens
  try {
    tokens = await runFlow(await discover(registration), parametersOf(offer), options)
  } catch (error) {
    throw new Error(`Signing in at ${offer.issuer} failed: ${explainIssuerFailure(error)}`)
  }
  const signedIn = withTokens({ server: url, ...registration }, tokens)
  await requireAccepted({ url, token: async () => signedIn.accessToken })
  const file = new LoginFile(url, process.env)
  await file.locked(() => file.write(signedIn))

  const claims = tokens.claims()
  const who = claims && (claims.email ?? claims.preferred_username ?? claims.name ?? claims.sub)
  console.log(oneLine(`Signed in to ${url}${who ? ` as ${who}` : ''}.`))
  if (!signedIn.refreshToken)
    console.error('The issuer gave no refresh token, so this lasts only as long as its token.')
  if (process.env.MILLRACE_TOKEN?.trim()) console.error('MILLRACE_TOKEN is set, and is used in place of this sign-in.')
  if (findServer(undefined).url !== url) console.error(`Give other commands --url, or set MILLRACE_URL=${url}`)
}

export async function logout(options: { url?: string }): Promise<void> {
  const { url } = findServer(options.url)
  const file = new LoginFile(url, process.env)
  if (!file.exists()) return console.log(`You are not signed in to ${url}.`)
  const ended = await file.locked(() => {
    const stored = file.read()
    file.remove()
    return stored
  })
  console.log(`Signed out of ${url}.`)
  if (!ended) return
  await revoke(ended).catch((error) =>
    console.error(oneLine(`The tokens are deleted here, but were not revoked: ${explainIssuerFailure(error)}`)),
  )
}

/** A server tells the command what it tells its web chat. */
async function fetchOffer(url: string): Promise<Offer> {
  const response = await fetch(`${url}/app/config.json`, {
    redirect: 'manual',
    signal: AbortSignal.timeout(OFFER_MS),
  }).catch((error) => Promise.reject(new Error(`${url}: ${reasonOf(error)}`)))
  const { data } = webSignInSchema.safeParse(await response.json().catch(() => undefined))
  if (!response.ok || !data)
    throw new Error(`${url} does not say how to sign in (HTTP ${response.status}). Is it Millrace?`)
  if (!data.oidc)
    throw new Error(`${url} offers no sign-in. Set MILLRACE_TOKEN, or have MILLRACE_WEB_CLIENT_ID set there.`)
  return data.oidc
}

function parametersOf({ issuer, scope, parameters, preset }: Offer): Record<string, string> {
  // OpenID Connect Core, section 11, ties a refresh token to `consent`. Entra would ask for an administrator's approval.
  const needsConsent = scope.includes('offline_access') && !preset && !/microsoft|windows\.net|ciamlogin/.test(issuer)
  return { ...(needsConsent && { prompt: 'consent' }), ...parameters, scope }
}

async function requireAccepted(connection: Connection): Promise<void> {
  try {
    await createClient(connection).listAssistants()
  } catch (error) {
    throw new Error(`The issuer gave a token, but it does not open the server. ${describeFailure(error, connection)}`)
  }
}
