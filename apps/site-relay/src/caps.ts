import { counted, type Metrics, Problem } from '@millrace/service'
import { LRUCache } from 'lru-cache'
import type { RelaySettings } from './settings.ts'

/** A quiet client may spend this many seconds' worth of requests at once. */
const burstSeconds = 10
const rememberedClients = 50_000

/** A token bucket. */
class Allowance {
  #left = Number.POSITIVE_INFINITY
  #countedAt = 0

  /** Spends one request and returns 0, or returns the seconds until there is one to spend. */
  spend(now: number, perSecond: number): number {
    const earned = ((now - this.#countedAt) / 1000) * perSecond
    this.#left = Math.min(this.#left + earned, Math.max(1, perSecond * burstSeconds))
    this.#countedAt = now
    if (this.#left < 1) return (1 - this.#left) / perSecond
    this.#left -= 1
    return 0
  }
}

/** Takes a place for one request of a client, and returns what gives it back; or throws a `Problem`. */
export type Admit = (client: string) => () => void

export interface Caps {
  admitUser: Admit
  admitAddress: Admit
}

/** Every request in flight counts as a stream: the relay cannot know beforehand which reply will be long. */
export function createCaps(currentSettings: () => RelaySettings, metrics: Metrics): Caps {
  let openInAll = 0

  function createAdmit(kind: 'User' | 'Address'): Admit {
    const open = new Map<string, number>()
    const allowances = new LRUCache<string, Allowance>({ max: rememberedClients })
    // One for users and one for addresses, so that requests without a token cannot use up the users' share.
    const shared = new Allowance()

    function count(client: string, change: number): void {
      const streams = (open.get(client) ?? 0) + change
      if (streams > 0) open.set(client, streams)
      else open.delete(client)
      openInAll += change
      metrics.openStreams.set(openInAll)
    }

    // A client's own caps come first, so what a noisy one is refused costs the others nothing.
    return (client) => {
      const settings = currentSettings()
      const maxStreams = settings[`maxStreamsPer${kind}`]
      const perSecond = settings[`requestsPerSecondPer${kind}`]
      if ((open.get(client) ?? 0) >= maxStreams) {
        throw new Problem(429, 'too_many_streams', `At most ${counted(maxStreams, 'request')} may be open at once.`)
      }
      let allowance = allowances.get(client)
      if (!allowance) {
        allowance = new Allowance()
        allowances.set(client, allowance)
      }
      const now = performance.now()
      const retryAfterSeconds = allowance.spend(now, perSecond)
      if (retryAfterSeconds > 0) {
        throw new Problem(429, 'rate_limited', `The limit is ${counted(perSecond, 'request')} a second.`, {
          retryAfterSeconds,
        })
      }
      if (openInAll >= settings.maxStreams || shared.spend(now, settings.requestsPerSecond) > 0) {
        throw new Problem(503, 'overloaded', 'The relay is at its limit. Try again shortly.')
      }
      count(client, 1)
      return () => count(client, -1)
    }
  }

  return { admitUser: createAdmit('User'), admitAddress: createAdmit('Address') }
}
