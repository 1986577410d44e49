import { isatty } from 'node:tty'
import { withConfigParsed } from './config-reader.ts'
import type { Logger } from './logger.ts'
import { readSettingFile, SettingsError } from './settings-error.ts'

export interface Reloadable {
  logger: Logger
  /** Reads the settings again. Either all of them take effect, or it rejects and none does. */
  reload(): Promise<void>
}

/**
 * Reloads at each SIGHUP, one reload at a time. Signals that come during the start or a reload add up to one more, so
 * the last state of the file always wins. Gives the function that ends this, for a shutdown.
 *
 * A terminal that closes sends SIGHUP too. That calls `stop`, since nobody could see the program any more.
 */
export function reloadOnHangUp(started: Promise<Reloadable>, stop: () => void): () => void {
  const terminals = [1, 2].filter(isatty)
  let queue = started
  let isQueued = false
  let isEnded = false

  async function reload(program: Reloadable): Promise<Reloadable> {
    isQueued = false
    if (isEnded) return program
    // Whoever sent the signal looks for its outcome, at any log level.
    const logger = program.logger.child({}, { level: 'info' })
    try {
      const path = process.env.MILLRACE_CONFIG?.trim()
      await withConfigParsed(path, async () => {
        if (isEnded) return
        refuseEmptyFile(path)
        await program.reload()
        logger.info({ needsRestart: 'any change to an environment variable' }, 'settings reloaded')
      })
    } catch (err) {
      const cause = err instanceof SettingsError ? { cause: err.message } : { err }
      if (!isEnded) logger.error(cause, 'settings not reloaded; the old ones stay')
    }
    return program
  }

  process.on('SIGHUP', () => {
    if (!terminals.every(isatty)) return stop()
    if (!isQueued) queue = queue.then(reload)
    isQueued = true
  })
  return () => {
    isEnded = true
  }
}

/** A file is empty while it is being rewritten, or after the command that writes it has failed. */
function refuseEmptyFile(path: string | undefined): void {
  if (!path || readSettingFile('MILLRACE_CONFIG', path).toString().trim()) return
  throw new SettingsError(`MILLRACE_CONFIG: ${path} is empty; write {} to drop every setting`)
}
