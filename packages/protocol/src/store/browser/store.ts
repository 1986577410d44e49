import { ChatStore, type ChatStoreOptions } from '../chat-store.ts'
import { lockAcrossTabs } from './lock.ts'
import { paced } from './pace.ts'
import { browserStorage } from './storage.ts'
import { uploadWithProgress } from './upload.ts'

export interface BrowserStoreOptions extends ChatStoreOptions {
  /** Names the signed-in person. What is unsent is kept under it, and what another left in this browser is erased. */
  owner: string
  /** Stores of different scopes share nothing, and erase nothing of each other's. */
  scope?: string
}

/**
 * A store for a page. It keeps what is unsent across reloads, shows a growing answer at the pace that the device can
 * paint, reports upload progress, and follows the page's visibility and the device's network.
 *
 * @example
 * const store = createBrowserStore({ url: 'https://chat.example.com', token: getToken, owner: user.id })
 */
export function createBrowserStore(options: BrowserStoreOptions): ChatStore {
  const store = new ChatStore({
    storage: options.storage ?? browserStorage(options.owner, options.scope),
    pace: paced,
    lock: lockAcrossTabs,
    // A caller's own `fetch` must see every request.
    ...(!options.fetch && { upload: uploadWithProgress }),
    ...options,
  })
  function reconnect(): void {
    store.connection.online.value = navigator.onLine
    // HTTP/1.1 gives a browser six connections for all of its tabs, so a hidden tab holds none.
    store.setActive(!document.hidden)
  }
  for (const type of ['online', 'offline']) addEventListener(type, reconnect, { signal: store.closed })
  document.addEventListener('visibilitychange', reconnect, { signal: store.closed })
  if (document.hidden || !navigator.onLine) reconnect()
  return store
}
