/// <reference lib="dom" />
import { createStore, del, delMany, get, keys, set, type UseStore } from 'idb-keyval'
import { type ChatStorage, readJson, type TextStorage, writeJson } from '../storage.ts'
import { TabDrafts } from './tab-drafts.ts'

const PREFIX = 'millrace.unsent'

let database: UseStore | undefined

function fileStore(): UseStore {
  database ??= createStore('millrace.unsent', 'files')
  return database
}

function prefixOf(scope: string | undefined, owner?: string): string {
  const ofScope = scope === undefined ? `${PREFIX}/` : `${PREFIX}:${encodeURIComponent(scope)}/`
  return owner === undefined ? ofScope : `${ofScope}${encodeURIComponent(owner)}/`
}

/** Where this tab keeps the id of the chat that is open. */
export function lastChatIn(owner: string, scope: string): { get(): string | undefined; set(chatId: string): void } {
  const texts = textsIn(sessionStorage, prefixOf(scope, owner))
  return { get: () => readJson(texts, 'chat'), set: (chatId) => void writeJson(texts, 'chat', chatId) }
}

/** Keeps one person's unsent work in this browser, and erases anyone else's in the same scope. */
export function browserStorage(owner: string, scope?: string): ChatStorage {
  const own = prefixOf(scope, owner)
  // Another's keys are never read, so nothing depends on this.
  erase(prefixOf(scope), own).catch(() => {})
  const listed = `${own}drafts-of-tabs/`
  const drafts = new TabDrafts(textsIn(sessionStorage, `${own}drafts/`), textsIn(localStorage, listed))
  return {
    drafts,
    watchDrafts(show, signal) {
      const onStorage = (event: StorageEvent): void => {
        if (event.key?.startsWith(listed)) drafts.follow(event.key.slice(listed.length), event, show)
      }
      addEventListener('storage', onStorage, { signal })
    },
    outbox: textsIn(localStorage, `${own}outbox/`),
    files: {
      get: (id) => get(own + id, fileStore()),
      set: (id, content) => set(own + id, content, fileStore()),
      delete: (id) => del(own + id, fileStore()),
    },
  }
}

/**
 * Erases all drafts, chosen files and unsent questions that this browser keeps for this origin.
 *
 * @example
 * store.close()
 * await forgetUnsent() // when the user signs out
 */
export function forgetUnsent(): Promise<void> {
  return erase(PREFIX)
}

async function erase(prefix: string, own?: string): Promise<void> {
  const isOthers = (key: string): boolean => key.startsWith(prefix) && !(own && key.startsWith(own))
  for (const storage of [localStorage, sessionStorage]) {
    for (const key of Object.keys(storage).filter(isOthers)) storage.removeItem(key)
  }
  await delMany((await keys<string>(fileStore())).filter(isOthers), fileStore())
}

function textsIn(storage: Storage, prefix: string): TextStorage {
  return {
    keys: () => Object.keys(storage).flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : [])),
    get: (key) => storage.getItem(prefix + key) ?? undefined,
    set: (key, value) => storage.setItem(prefix + key, value),
    delete: (key) => storage.removeItem(prefix + key),
  }
}
