import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'

const SLICE_MS = 4
const POLL_MS = 50
const BATCH_BYTES = 256 * 1024
const LARGE_SIZE = 256 * 1024

/** When the work of this turn of the event loop began. Every engine in a process shares that one loop. */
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
export async function yieldIfBusy(): Promise<void> {
  if (sliceStart === undefined) return startSlice()
  if (performance.now() - sliceStart < SLICE_MS) return
  // One turn to read the waiting tokens, and one to commit and send them.
  await nextTurn()
  await nextTurn()
  startSlice()
}

/**
 * Lets other streams go on now. `yieldIfBusy` counts only from its first call in a turn, so it misses a long step
 * that ran before that call.
 */
export async function yieldNow(): Promise<void> {
  // One turn to end this one, one to read the waiting tokens, and one to commit and send them.
  for (let turn = 0; turn < 3; turn++) await nextTurn()
  startSlice()
}

/** Await this beside a step that takes `size` bytes, characters or tokens in one go. */
export function yieldIfLarge(size: number): Promise<void> | undefined {
  return size > LARGE_SIZE ? yieldNow() : undefined
}

/** Groups rows, in order, into batches that can be read or deleted without a stall. A large row is a batch of its own. */
export async function* inSmallBatches<Row extends { bytes: number }>(rows: Row[]): AsyncGenerator<Row[]> {
  for (let start = 0, end = 0; start < rows.length; start = end) {
    let bytes = (rows[end++] as Row).bytes
    for (let next = rows[end]; next && bytes + next.bytes <= BATCH_BYTES; next = rows[++end]) bytes += next.bytes
    await yieldIfBusy()
    yield rows.slice(start, end)
  }
}

/** For waits that are rare, such as those of starting and stopping: it polls. */
export async function waitWhile(condition: () => boolean, mostMs: number, signal?: AbortSignal): Promise<void> {
  const deadline = performance.now() + mostMs
  while (condition() && performance.now() < deadline && !signal?.aborted) await sleep(POLL_MS)
}

/** Gives the work's result, or undefined once `mostMs` have passed. Either way it leaves no timer behind. */
export function waitAtMost<Result>(mostMs: number, work: Promise<Result>): Promise<Result | undefined> {
  const late = Promise.withResolvers<undefined>()
  const timer = setTimeout(late.resolve, mostMs, undefined)
  return Promise.race([work, late.promise]).finally(() => clearTimeout(timer))
}
