import { describeError, flushLogs } from './logger.ts'
import { SettingsError } from './settings-error.ts'

export type Shutdown = () => Promise<void> | void

/** Inside the 30 s that Kubernetes allows before it kills a process. */
const hardExitMs = 24_000

/** Starts a program, and ends the process: after a start that fails, or after the shutdown that a signal asks for. */
export function runProgram(main: () => Promise<Shutdown>): void {
  let isStopping = false
  function stop(): void {
    // Wrappers and process groups often deliver one signal twice.
    if (isStopping) return
    isStopping = true
    setTimeout(() => fail('The shutdown took too long'), hardExitMs)
    started
      .then((shutdown) => shutdown())
      .then(flushLogs)
      .then(() => process.exit(0), failWith)
  }
  process.on('SIGTERM', stop).on('SIGINT', stop)
  const started = Promise.resolve().then(main).catch(failWith)
}

function failWith(error: unknown): never {
  fail(error instanceof SettingsError ? error.message : JSON.stringify({ level: 'fatal', err: describeError(error) }))
}

function fail(line: string): never {
  console.error(line)
  process.exit(1)
}
