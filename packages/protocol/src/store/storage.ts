export interface TextStorage {
  keys(): string[]
  get(key: string): string | undefined
  /** Synchronous, so that a reload in the next moment loses nothing. Throws if there is no room. */
  set(key: string, value: string): void
  delete(key: string): void
}

/** Where one person's unsent work is kept between page loads. */
export interface ChatStorage {
  drafts: TextStorage
  /** Calls `show` when another window changes or sends a draft that this one shows too. */
  watchDrafts?(show: (key: string, value?: string) => void, until: AbortSignal): void
  /** May be shared by several stores: a question that two of them send is asked once. */
  outbox: TextStorage
  files: {
    get(id: string): Promise<Blob | undefined>
    set(id: string, content: Blob): Promise<void>
    delete(id: string): Promise<void>
  }
}

/**
 * Storage that lasts as long as the object does.
 *
 * @example
 * const storage = memoryStorage()
 * const store = new ChatStore({ url, token, storage })
 */
export function memoryStorage(): ChatStorage {
  const files = new Map<string, Blob>()
  return {
    drafts: textsInMemory(),
    outbox: textsInMemory(),
    files: {
      get: async (id) => files.get(id),
      set: async (id, content) => void files.set(id, content),
      delete: async (id) => void files.delete(id),
    },
  }
}

function textsInMemory(): TextStorage {
  const texts = new Map<string, string>()
  return {
    keys: () => [...texts.keys()],
    get: (key) => texts.get(key),
    set: (key, value) => void texts.set(key, value),
    delete: (key) => void texts.delete(key),
  }
}

export function readJson<Value>(storage: TextStorage, key: string): Value | undefined {
  const json = storage.get(key)
  return json === undefined ? undefined : JSON.parse(json)
}

export function readAll<Value>(storage: TextStorage, prefix: string): Value[] {
  return storage.keys().flatMap((key) => (key.startsWith(prefix) ? (readJson<Value>(storage, key) ?? []) : []))
}

/** `undefined` deletes. Says whether the value was kept. */
export function writeJson(storage: TextStorage, key: string, value: unknown): boolean {
  try {
    if (value === undefined) storage.delete(key)
    else storage.set(key, JSON.stringify(value))
    return true
  } catch {
    // An older value must not come back in place of this one.
    storage.delete(key)
    return false
  }
}
