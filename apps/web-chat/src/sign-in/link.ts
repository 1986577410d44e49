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

export function restoreFromLink(linkToken: string | null): SignInState {
  if (linkToken) localStorage.setItem(STORAGE_KEY, linkToken)
  reloadOnUserChange(STORAGE_KEY)
  const token = localStorage.getItem(STORAGE_KEY)
  if (!token) return {}
  return {
    account: {
      token: async () => token,
      async signOut() {
        localStorage.removeItem(STORAGE_KEY)
        location.replace(home)
      },
    },
  }
}
