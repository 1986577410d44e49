import { join } from 'node:path'
import { createAuth, createLogger, readSettings } from '@millrace/service'
import { vi } from 'vitest'
import { makeFolder } from '../support/folders.ts'

/** Settings from an environment and a config file, which is an object or the file's own text or bytes. */
export function settingsOf(env, config = {}) {
  const isRaw = typeof config === 'string' || Buffer.isBuffer(config)
  const folder = makeFolder({ config: isRaw ? config : JSON.stringify(config) })
  try {
    return readSettings({ MILLRACE_LOG_LEVEL: 'silent', MILLRACE_CONFIG: join(folder.path, 'config'), ...env })
  } finally {
    folder.close()
  }
}

/** A function from a token, or a request, to its caller or its problem. */
export function checkerOf(env, config, options) {
  const raw = settingsOf(env, config)
  const auth = createAuth(raw, createLogger('test', raw), options)
  return async (given) => {
    const request = await given
    const head = typeof request === 'string' ? { headers: { authorization: `Bearer ${request}` } } : request
    return auth.authenticate({ method: 'GET', url: '/', headers: {}, ...head }).catch((problem) => problem)
  }
}

/** Stops both clocks, and returns a function that moves them on. Undo it with `vi.restoreAllMocks`. */
export function stopClocks() {
  let [wall, steady] = [Date.now(), performance.now()]
  vi.spyOn(Date, 'now').mockImplementation(() => wall)
  vi.spyOn(performance, 'now').mockImplementation(() => steady)
  return (seconds) => {
    wall += seconds * 1000
    steady += seconds * 1000
  }
}
