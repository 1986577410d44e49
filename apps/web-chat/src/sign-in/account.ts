import { MillraceError } from '@millrace/protocol/client'

export interface Account {
  /** The same for each of one person's tokens. What the browser keeps for a person is kept under it. */
  id: string
  name?: string
  /** Called for every request. Throws `signedOut()` when the user has to sign in again. */
  token(refused?: string): Promise<string>
  signOut(): Promise<void>
}

export interface SignInState {
  account?: Account
  /** Leaves for the issuer's page. Absent where users sign in with a link. */
  signIn?: () => Promise<void>
  problem?: string
}

/** The chat's own address, wherever a proxy has put it. */
export const home = new URL('.', location.href).href

export function signedOut(): MillraceError {
  return new MillraceError({ code: 'signed_out', message: 'Your sign-in has run out.', retryable: false })
}

/** Reloads when another tab signs in or out, so that no tab shows one user's chats under another's token. */
export function reloadOnUserChange(storageKey: string): void {
  addEventListener('storage', ({ key }) => {
    if (key === null || key === storageKey) location.reload()
  })
  // A page that Back restores from memory has missed such changes.
  addEventListener('pageshow', ({ persisted }) => persisted && location.reload())
}
