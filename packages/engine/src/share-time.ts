import { setImmediate as nextTurn } from 'node:timers/promises'

const SLICE_MS = 4

let sliceStart: number | undefined

function startSlice(): void {
  if (sliceStart === undefined) {
    setImmediate(() => {
      sliceStart = undefined
    })
  }
  sliceStart = performance.now()
}

/**
 * Await this between the steps of work that may be large: it lets other streams go on once the work has had its share.
 * SQLite answers without the event loop turning, so awaiting a query does not. Never call it inside a transaction.
 */
export async function shareTime(): Promise<void> {
  if (sliceStart === undefined) return startSlice()
  if (performance.now() - sliceStart < SLICE_MS) return
  // One turn to read the waiting tokens, and one to commit and send them.
  await nextTurn()
  await nextTurn()
  startSlice()
}
