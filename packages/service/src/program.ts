import { setFlagsFromString } from 'node:v8'
import { describeError, flushLogs } from './logger.ts'
import { type Reloadable, reloadOnHangUp } from './reloading.ts'
import { SettingsError } from './settings-error.ts'

export interface Running extends Reloadable {
  /** How long `close` may take. */
  shutdownMs(): number
  close(): Promise<unknown>
}

/** With the usual shutdown of 21 s, the process is gone inside the 30 s that Kubernetes allows. */
const EXIT_MARGIN_MS = 3000

/** Starts a program, reloads it at SIGHUP, and ends the process: after a start that fails, or a shutdown by signal. */
export function runProgram(main: () => Promise<Running>): void {
  // After a few quiet seconds V8 would shrink the heap. That stalls open streams and drops most of the compiled code,
  // so the next rush of questions would cost twice as much.
  setFlagsFromString('--memory-reducer-gc-count=0')
  // V8 would allocate many of a question's objects straight into the old generation. Until a full collection they would
  // keep alive all that they refer to, long after the question has ended.
  setFlagsFromString('--no-allocation-site-pretenuring')
  let running: Running | undefined
  let isStopping = false
  function stop(): void {
    // Wrappers and process groups often deliver one signal twice.
    if (isStopping) return
    isStopping = true
    endReloading()
    // A start can wait for long, as for an upgrade of the store, and has nothing yet to hand over.
    setTimeout(() => fail('The shutdown took too long'), (running?.shutdownMs() ?? 0) + EXIT_MARGIN_MS)
    started
      .then(() => running?.close())
      .then(flushLogs)
      .then(() => process.exit(0), failWith)
  }
  process.on('SIGTERM', stop).on('SIGINT', stop)
  const started = Promise.resolve()
    .then(main)
    .then((program) => {
      running = program
      return program
    }, failWith)
  const endReloading = reloadOnHangUp(started, stop)
}

function failWith(error: unknown): never {
  fail(error instanceof SettingsError ? error.message : JSON.stringify({ level: 'fatal', err: describeError(error) }))
}

function fail(line: string): never {
  console.error(line)
  process.exit(1)
}
