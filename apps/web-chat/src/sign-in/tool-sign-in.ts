import type { ChatStore } from '@millrace/protocol/store'
import { home } from './account.ts'

// The page that a tool server's sign-in returns to has no token. It hands its query to the chat, which has one.

const NAME = 'tool-sign-in'

/** Takes the query from the address bar, and keeps it while the user first signs in to the chat itself. */
export function keepToolSignIn(): void {
  const callback = new URLSearchParams(location.hash.slice(1)).get(NAME)
  if (callback === null) return
  sessionStorage.setItem(`millrace.${NAME}`, callback)
  history.replaceState(null, '', home)
}

/** Finishes the sign-in that came in the address bar, and each one that another tab announces. */
export function finishToolSignIns(store: ChatStore): void {
  const { client } = store
  const channel = new BroadcastChannel(`millrace.${NAME}`)
  channel.onmessage = async ({ data: { callback } }) => {
    // Every open tab tries, and only one of them can succeed.
    if (callback && (await client.finishSignIn(callback).catch(() => false)))
      channel.postMessage({ finished: callback })
  }
  const kept = sessionStorage.getItem(`millrace.${NAME}`)
  sessionStorage.removeItem(`millrace.${NAME}`)
  if (kept) void store.attempt(client.finishSignIn(kept))
}
