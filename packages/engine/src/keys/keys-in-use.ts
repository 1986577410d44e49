import type { Caller } from '@millrace/service'
import type { Database } from '../store/database.ts'
import { findStoredKeys } from '../store/personal-keys.ts'
import { ownerOf } from '../store/usage.ts'

/**
 * The keys that this instance has found in the store, so that only a key's first request waits for the store. When
 * any key is revoked, the revision changes, and all of these are looked for again.
 */
export class KeysInUse {
  readonly #database: Database
  readonly #callers = new Map<string, Caller>()
  #revision: string | undefined
  #reviews = 0

  constructor(database: Database) {
    this.#database = database
  }

  get(id: string): Caller | undefined {
    return this.#callers.get(id)
  }

  /** Keeps the key if the store has it. */
  async add(id: string, caller: Caller): Promise<void> {
    // A separate share of the connections, so that whoever has a revoked key cannot use up its owner's.
    const { sql } = this.#database.forCaller(`keys of ${ownerOf(caller)}`)
    for (;;) {
      const reviews = this.#reviews
      if ((await findStoredKeys(sql, [id])).size === 0) return
      // A review that began meanwhile left this key out, and may be for its revocation.
      if (reviews === this.#reviews) break
    }
    this.#callers.set(id, caller)
  }

  /** Drops the keys that have been revoked, if the store's revision says that any were. */
  async review(revision: string | undefined): Promise<void> {
    if (revision === this.#revision) return
    this.#reviews++
    const ids = [...this.#callers.keys()]
    const stored = await findStoredKeys(this.#database.sql, ids)
    for (const id of ids) if (!stored.has(id)) this.#callers.delete(id)
    this.#revision = revision
  }
}
