import { randomKey } from '../../client/client.ts'
import type { Lock } from '../client-tools.ts'

const RENEW_MS = 10_000
/** Only a tab that crashes lets its lease run out. A hidden tab's timers may fire just once a minute. */
const LEASE_MS = 90_000
/** Ample for one tab's write to local storage to reach the others. */
const SETTLE_MS = 250

/** Makes tabs take turns. Browsers have Web Locks only on HTTPS and localhost. */
export const lockAcrossTabs: Lock = (name, signal, work) =>
  navigator.locks ? navigator.locks.request(name, { signal }, work) : lease(`millrace.lock/${name}`, signal, work)

/** Fischer's lock: a tab that finds it free writes its name, and has it if that is still there after a pause. */
async function lease(key: string, signal: AbortSignal, work: () => Promise<void>): Promise<void> {
  const self = randomKey()
  const holder = (): string | undefined => {
    const [name, until] = localStorage.getItem(key)?.split(' ') ?? []
    return Number(until) > Date.now() ? name : undefined
  }
  const claim = (): void => {
    if ((holder() ?? self) === self) localStorage.setItem(key, `${self} ${Date.now() + LEASE_MS}`)
  }
  const release = (): void => {
    if (holder() === self) localStorage.removeItem(key)
  }
  const renewing = setInterval(() => holder() === self && claim(), RENEW_MS)
  addEventListener('pagehide', release)
  try {
    do {
      claim()
      await new Promise((resolve) => setTimeout(resolve, SETTLE_MS))
      signal.throwIfAborted()
    } while (holder() !== self)
    await work()
  } finally {
    clearInterval(renewing)
    removeEventListener('pagehide', release)
    release()
  }
}
