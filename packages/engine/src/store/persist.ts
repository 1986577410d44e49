import { setTimeout as sleep } from 'node:timers/promises'
import { StoreError } from './database.ts'

const FIRST_PAUSE_MS = 50
const LONGEST_PAUSE_MS = 1000

/** Repeats `work` for as long as the store fails, or until the signal aborts. The work must be safe to repeat. */
export async function persist<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    try {
      return await work()
    } catch (error) {
      if (!(error instanceof StoreError)) throw error
    }
    await sleep(pause)
    signal?.throwIfAborted()
  }
}
