import { home, reloadOnUserChange, type SignInState } from './account.ts'

const STORAGE_KEY = 'millrace.token'

export function tokenIn(hash: string): string | null {
  return new URLSearchParams(hash.slice(1)).get('token')
}

/** The token of a `#token=…` link. It is taken out of the address bar and the tab's history. */
export function takeLinkToken(): string | null {
  const token = tokenIn(location.hash)
  if (token !== null) history.replaceState(null, '', home)
  return token
}

/** Which claims name the caller is the server's setting, so all count but those that differ from token to token. */
function holderOf(token: string): string {
  try {
    const { exp, iat, nbf, jti, ...claims } = JSON.parse(
      atob(token.split('.')[1]?.replaceAll('-', '+').replaceAll('_', '/') ?? ''),
    )
    return JSON.stringify(claims)
  } catch {
    return ''
  }
}

export function restoreFromLink(linkToken: string | null): SignInState {
  if (linkToken) localStorage.setItem(STORAGE_KEY, linkToken)
  reloadOnUserChange(STORAGE_KEY)
  const token = localStorage.getItem(STORAGE_KEY)
  if (!token) return {}
  return {
    account: {
      id: holderOf(token),
      token: async () => token,
      async signOut() {
        localStorage.removeItem(STORAGE_KEY)
        location.replace(home)
      },
    },
  }
}
