import { del, get, keys, set } from 'idb-keyval'
import { ErrorResponse, type StateStore, UserManager } from 'oidc-client-ts'
import { type Account, home, reloadOnUserChange, type SignInState, signedOut } from './account.ts'

export interface OidcSettings {
  issuer: string
  clientId: string
  scope: string
  parameters: Record<string, string>
}

const RENEW_BEFORE_SECONDS = 10
const LOCK = 'millrace.token'
const USER_KEY = 'millrace.user'

/** All tabs share the tokens. Local storage would not do: a tab may read a refresh token that another has just spent. */
const userStore: StateStore = {
  set,
  get: async (key) => (await get(key)) ?? null,
  remove: (key) => del(key).then(() => null),
  getAllKeys: keys,
}

/** The authorization code flow with PKCE. */
export async function restoreFromOidc({ issuer, clientId, scope, parameters }: OidcSettings): Promise<SignInState> {
  if (!isSecureContext) return { problem: 'Signing in needs HTTPS. Open this page at its https:// address.' }
  const users = new UserManager({
    authority: issuer,
    client_id: clientId,
    redirect_uri: home,
    post_logout_redirect_uri: home,
    scope,
    extraQueryParams: parameters,
    userStore,
    automaticSilentRenew: false,
    requestTimeoutInSeconds: 10,
  })
  const signIn = (): Promise<void> => users.signinRedirect({ state: location.hash })

  const problem = await finishSignIn(users)
  const user = await users.getUser()
  localStorage.setItem(USER_KEY, user?.profile.sub ?? '')
  reloadOnUserChange(USER_KEY)
  if (!user) return { signIn, problem }
  const account: Account = {
    name: user.profile.name ?? user.profile.preferred_username ?? user.profile.email,
    // One tab at a time: an issuer that rotates refresh tokens revokes them all when one is used twice.
    token: async (refused) => await navigator.locks.request(LOCK, () => freshToken(users, user.profile.sub, refused)),
    async signOut() {
      // Under the lock, so that a renewal in flight cannot sign the user back in.
      await navigator.locks.request(LOCK, () => users.removeUser())
      localStorage.setItem(USER_KEY, '')
      // Not every issuer has a sign-out page to go on to.
      await users.signoutRedirect({ id_token_hint: user.id_token }).catch(() => location.replace(home))
    },
  }
  return { account, signIn }
}

/** Redeems the code, if the issuer has just sent the user back. Resolves with what went wrong, if anything did. */
async function finishSignIn(users: UserManager): Promise<string | undefined> {
  const { href, search } = location
  if (!new URLSearchParams(search).has('state')) return
  history.replaceState(null, '', home)
  try {
    const { state } = await users.signinRedirectCallback(href)
    history.replaceState(null, '', `${home}${state}`)
  } catch (error) {
    return `Signing in failed: ${(error as Error).message}`
  }
}

async function freshToken(users: UserManager, subject: string, refused?: string): Promise<string> {
  const user = await users.getUser()
  if (user?.profile.sub !== subject) throw signedOut()
  const usable = user.access_token !== refused && !user.expired
  const endsSoon = (user.expires_in ?? Number.POSITIVE_INFINITY) < RENEW_BEFORE_SECONDS
  if (usable && !(endsSoon && user.refresh_token)) return user.access_token
  if (!user.refresh_token) throw signedOut()
  // An issuer that cannot be reached is no reason to sign out: the client tries again.
  const renewed = await users.signinSilent().catch((error) => {
    if (!(error instanceof ErrorResponse) || /server_error|unavailable/.test(error.error ?? '')) throw error
  })
  if (!renewed) throw signedOut()
  return renewed.access_token
}
