import type { Change } from '@millrace/protocol'
import type { Cluster, Notice } from './database.ts'

/** Undefined means that changes may have been missed. */
type ChangeListener = (change: Change | undefined) => void

/** Brings each notice to the listeners of every instance, this one included. */
export class Notices {
  readonly #cluster: Cluster | undefined
  readonly #listeners: ((notice: Notice) => void)[] = []
  readonly #watchers = new Map<string, Set<ChangeListener>>()

  constructor(cluster: Cluster | undefined) {
    this.#cluster = cluster
    cluster?.listen((notice) => this.#deliver(notice))
  }

  subscribe(listener: (notice: Notice) => void): void {
    this.#listeners.push(listener)
  }

  /** Reports one owner's changes until the returned function is called. */
  watch(owner: string, listener: ChangeListener): () => void {
    const own = this.#watchers.get(owner) ?? new Set()
    this.#watchers.set(owner, own.add(listener))
    return () => {
      if (own.delete(listener) && own.size === 0) this.#watchers.delete(owner)
    }
  }

  publish(notice: Notice): void {
    this.#deliver(notice)
    this.#cluster?.broadcast(notice)
  }

  announce(owner: string, change: Change): void {
    this.publish({ kind: 'changed', owner, change })
  }

  #deliver(notice: Notice): void {
    for (const listener of this.#listeners) listener(notice)
    if (notice.kind === 'changed') for (const watcher of this.#watchers.get(notice.owner) ?? []) watcher(notice.change)
    if (notice.kind === 'erased') for (const watcher of this.#watchers.get(notice.owner) ?? []) watcher(undefined)
    if (notice.kind === 'missed')
      for (const own of this.#watchers.values()) for (const watcher of own) watcher(undefined)
  }
}
