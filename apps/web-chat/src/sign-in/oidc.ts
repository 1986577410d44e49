import { del, get, keys, set } from 'idb-keyval'
import { ErrorResponse, OidcClient, type StateStore, type User, UserManager } from 'oidc-client-ts'
import { type Account, home, reloadOnUserChange, type SignInState, signedOut } from './account.ts'

export interface OidcSettings {
  issuer: string
  clientId: string
  scope: string
  parameters: Record<string, string>
  preset?: string
}

const RENEW_BEFORE_SECONDS = 10
const RENEWAL_MS = 10_000
const SIGN_OUT_STEP_MS = 3000
const LOCK = 'millrace.token'
const USER_KEY = 'millrace.user'
/** Set from a sign-out until the next sign-in. It outranks any token that a renewal in flight stores afterwards. */
const SIGNED_OUT_KEY = 'millrace.signed-out'
/** The refusals that only a new sign-in cures. Any other failure of the issuer's may pass. */
const GRANT_IS_OVER = /^(invalid_(grant|client|scope)|unauthorized_client|\w+_required)$/

/** All tabs share the tokens. Local storage would not do: a tab may read a refresh token that another has just spent. */
const userStore: StateStore = {
  set,
  get: async (key) => (await get(key)) ?? null,
  remove: (key) => del(key).then(() => null),
  getAllKeys: keys,
}

/** The authorization code flow with PKCE. */
export async function restoreFromOidc(settings: OidcSettings): Promise<SignInState> {
  if (!isSecureContext) return { problem: 'Signing in needs HTTPS. Open this page at its https:// address.' }
  const { prompt: _, ...extraQueryParams } = settings.parameters
  const users = new UserManager({
    authority: settings.issuer,
    client_id: settings.clientId,
    redirect_uri: home,
    post_logout_redirect_uri: home,
    scope: settings.scope,
    extraQueryParams,
    userStore,
    automaticSilentRenew: false,
    requestTimeoutInSeconds: RENEWAL_MS / 1000,
  })
  const signIn = (): Promise<void> => users.signinRedirect({ state: location.hash, prompt: promptFor(settings) })

  const problem = await finishSignIn(users)
  if (hasSignedOut()) await users.removeUser()
  const user = await users.getUser()
  localStorage.setItem(USER_KEY, user?.profile.sub ?? '')
  reloadOnUserChange(USER_KEY)
  if (!user) return { signIn, problem }
  const { sub, name, preferred_username: login, email } = user.profile
  const account: Account = {
    id: JSON.stringify([settings.issuer, sub]),
    name: name ?? login ?? email,
    token: (refused) => accessToken(users, sub, refused),
    signOut: () => signOut(users, settings),
  }
  return { account, signIn }
}

function hasSignedOut(): boolean {
  return localStorage.getItem(SIGNED_OUT_KEY) !== null
}

function promptFor({ issuer, scope, parameters, preset }: OidcSettings): string | undefined {
  // OpenID Connect Core, section 11, ties a refresh token to `consent`. The issuers that have a preset give one without,
  // and Entra would ask for an administrator's approval.
  const needsConsent = scope.includes('offline_access') && !preset && !/microsoft|windows\.net|ciamlogin/.test(issuer)
  const usual = parameters.prompt ?? (needsConsent ? 'consent' : '')
  if (!hasSignedOut()) return usual || undefined
  // The issuer's own session may have outlived the sign-out, and must not let the next person in.
  return usual.includes('consent') ? 'login consent' : 'login'
}

/** Redeems the code, if the issuer has just sent the user back. Resolves with what went wrong, if anything did. */
async function finishSignIn(users: UserManager): Promise<string | undefined> {
  const { href, search } = location
  if (!new URLSearchParams(search).has('state')) return
  history.replaceState(null, '', home)
  try {
    const { state } = await users.signinRedirectCallback(href)
    localStorage.removeItem(SIGNED_OUT_KEY)
    history.replaceState(null, '', `${home}${state}`)
  } catch (error) {
    return `Signing in failed: ${(error as Error).message}`
  }
}

/** A token that still holds is given at once, so a slow renewal holds up nobody who has one. */
async function accessToken(users: UserManager, subject: string, refused?: string): Promise<string> {
  async function currentUser(): Promise<User> {
    const user = await users.getUser()
    if (user?.profile.sub !== subject || hasSignedOut()) throw signedOut()
    return user
  }
  const seen = await currentUser()
  async function renewOnce(): Promise<string> {
    const user = await currentUser()
    return user.access_token !== seen.access_token && !user.expired ? user.access_token : renew(users, user)
  }
  // One tab at a time: an issuer that rotates refresh tokens revokes them all when one is used twice.
  if (seen.access_token === refused || seen.expired) {
    return await navigator.locks.request(LOCK, { signal: AbortSignal.timeout(RENEWAL_MS) }, renewOnce)
  }
  if ((seen.expires_in ?? Number.POSITIVE_INFINITY) < RENEW_BEFORE_SECONDS) {
    // If this fails, the next call after the token has run out tries again, and reports it.
    navigator.locks.request(LOCK, { ifAvailable: true }, (lock) => lock && renewOnce()).catch(() => {})
  }
  return seen.access_token
}

async function renew(users: UserManager, user: User): Promise<string> {
  if (!user.refresh_token) throw signedOut()
  const renewed = await within(RENEWAL_MS, users.signinSilent()).catch((error) => {
    if (!(error instanceof ErrorResponse && GRANT_IS_OVER.test(error.error ?? ''))) throw error
  })
  if (!renewed) throw signedOut()
  return renewed.access_token
}

/** Signs out here first, and waits for no renewal. What needs the issuer is then done as far as it can be. */
async function signOut(users: UserManager, settings: OidcSettings): Promise<void> {
  localStorage.setItem(SIGNED_OUT_KEY, 'yes')
  const user = await users.getUser()
  await users.removeUser()
  localStorage.setItem(USER_KEY, '')
  // A new client reads the issuer's metadata again, which shows whether it is up.
  const issuer = new OidcClient({ authority: settings.issuer, client_id: settings.clientId, redirect_uri: home })
  const page = await within(SIGN_OUT_STEP_MS, signOutPage(issuer, settings, user)).catch(() => home)
  if (user?.refresh_token) {
    await within(SIGN_OUT_STEP_MS, issuer.revokeToken(user.refresh_token, 'refresh_token')).catch(console.warn)
  }
  location.replace(page)
}

/** Rejects where the issuer has none. */
async function signOutPage(issuer: OidcClient, { preset, clientId }: OidcSettings, user: User | null): Promise<string> {
  if (preset === 'cognito') {
    const query = new URLSearchParams({ client_id: clientId, logout_uri: home })
    return new URL(`/logout?${query}`, await issuer.metadataService.getAuthorizationEndpoint()).href
  }
  return (await issuer.createSignoutRequest({ id_token_hint: user?.id_token, post_logout_redirect_uri: home })).url
}

/** The library's own time limit ends with a reply's headers, so a body that stalls would be awaited for ever. */
function within<Value>(milliseconds: number, work: Promise<Value>): Promise<Value> {
  const late = new Promise<never>((_, reject) =>
    setTimeout(reject, milliseconds, new Error('The issuer did not reply.')),
  )
  return Promise.race([work, late])
}
