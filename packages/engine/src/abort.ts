import { addAbortListener } from 'node:events'

/** Stops waiting when the signal aborts. The work itself goes on, since others may be waiting for it too. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(signal.reason))
    work.then(resolve, reject).finally(() => listener[Symbol.dispose]())
  })
}
