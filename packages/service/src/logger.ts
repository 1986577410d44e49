import pino, { type Logger } from 'pino'
import { z } from 'zod'
import type { RawSettings } from './settings.ts'

export type { Logger }

const levels = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const
const logEnv = z.object({ MILLRACE_LOG_LEVEL: z.string().toLowerCase().pipe(z.enum(levels)).default('info') })

const deepestCause = 4
/** A log reader that stalls must not stall streams or fill memory: past this many waiting bytes, lines are dropped. */
const largestBacklog = 16 * 1024 * 1024
const lastLinesMs = 500

let unwritten = ''

function writeLines(): void {
  if (unwritten && process.stdout.writableLength < largestBacklog) process.stdout.write(unwritten)
  unwritten = ''
}

// Not pino's own destination, which at exit retries for ever on a pipe whose reader has stalled or died.
let output: pino.DestinationStream = {
  // The lines of one turn of the event loop leave in one write.
  write(line) {
    if (!unwritten) setImmediate(writeLines)
    unwritten += line
  },
}

/** Replaces standard output, for the loggers that are created after it. */
export function sendLogsTo(destination: pino.DestinationStream): void {
  output = destination
}

function ignore(): void {}

/** Gives the lines that are waiting a moment to leave. */
export function flushLogs(): Promise<unknown> {
  writeLines()
  return new Promise((resolve) => {
    process.stdout.write('', resolve)
    setTimeout(resolve, lastLinesMs)
  })
}

/** JSON lines on standard output. Pass an error as `err` or `error`. */
export function createLogger(name: string, raw: RawSettings): Logger {
  process.stdout.off('error', ignore).on('error', ignore)
  process.off('exit', writeLines).on('exit', writeLines)
  return logTo(output, name, raw)
}

/** The same lines, sent to a destination of the caller's. It leaves the process alone. */
export function logTo(destination: pino.DestinationStream, name: string, raw: RawSettings): Logger {
  return pino(
    {
      level: raw.env(logEnv).MILLRACE_LOG_LEVEL,
      base: { name },
      formatters: { level: (level) => ({ level }) },
      serializers: { err: describeError, error: describeError },
    },
    destination,
  )
}

/** Only named fields are kept: libraries hang rows, query parameters, headers and token claims on their errors. */
export function describeError(error: unknown, depth = 0): object {
  if (!(error instanceof Error)) return { type: typeof error }
  const { code, status } = error as { code?: unknown; status?: unknown }
  return {
    type: error.name,
    // A parser's message quotes its input.
    message: error instanceof SyntaxError ? 'could not be parsed' : withoutCredentials(error.message).slice(0, 500),
    code: typeof code === 'object' ? undefined : code,
    status: typeof status === 'number' ? status : undefined,
    stack: error.stack?.slice(error.stack.indexOf(error.message) + error.message.length).match(/(?<=^ +)at .*/gm),
    cause: error.cause !== undefined && depth < deepestCause ? describeError(error.cause, depth + 1) : undefined,
  }
}

function withoutCredentials(message: string): string {
  return message.slice(0, 2000).replace(/(?<=:\/\/)[^\s/]+(?=@)|(?<=Bearer )\S+|\beyJ[\w.-]+|\bsk-[\w*-]+/g, '[hidden]')
}
