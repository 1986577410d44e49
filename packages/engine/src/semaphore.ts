type Release = () => void

interface Share {
  used: number
  waiting: Set<{ amount: number; resolve(release: Release): void }>
}

/**
 * Gives each key the same amount of something scarce. Work past it waits for that key's earlier work, in order, and
 * holds up no other key.
 *
 *     const connections = new KeyedSemaphore(3)
 *     await connections.use(owner, () => runQuery())
 */
export class KeyedSemaphore {
  /** A change holds for what is granted from then on. */
  capacity: number
  readonly #shares = new Map<string, Share>()

  constructor(capacity: number) {
    this.capacity = capacity
  }

  async use<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const release = await this.take(key)
    try {
      return await work()
    } finally {
      release()
    }
  }

  /** Gives the function that gives the amount back, or nothing if it would have to wait. */
  tryTake(key: string, amount = 1): Release | undefined {
    const share = this.#shares.get(key)
    return share && (share.waiting.size > 0 || !this.#fits(share, amount)) ? undefined : this.#grant(key, amount)
  }

  /** An amount above the capacity is granted when nothing else is in use. */
  async take(key: string, amount = 1, signal?: AbortSignal): Promise<Release> {
    signal?.throwIfAborted()
    const release = this.tryTake(key, amount)
    if (release) return release
    const { waiting } = this.#shares.get(key) as Share
    const { promise, resolve, reject } = Promise.withResolvers<Release>()
    const waiter = { amount, resolve }
    const giveUp = (): unknown => waiting.delete(waiter) && reject(signal?.reason)
    waiting.add(waiter)
    signal?.addEventListener('abort', giveUp)
    return promise.finally(() => signal?.removeEventListener('abort', giveUp))
  }

  #fits({ used }: Share, amount: number): boolean {
    return used === 0 || used + amount <= this.capacity
  }

  #grant(key: string, amount: number): Release {
    const share = this.#shares.get(key) ?? { used: 0, waiting: new Set() }
    this.#shares.set(key, share)
    share.used += amount
    return () => {
      share.used -= amount
      for (const waiter of share.waiting) {
        if (!this.#fits(share, waiter.amount)) break
        share.waiting.delete(waiter)
        waiter.resolve(this.#grant(key, waiter.amount))
      }
      if (share.used === 0 && this.#shares.get(key) === share) this.#shares.delete(key)
    }
  }
}
