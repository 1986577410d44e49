import { once } from 'node:events'
import { extname } from 'node:path'
import { Worker } from 'node:worker_threads'
import { parseConfigFile, type Sections } from './config-file.ts'
import type { Parsed } from './config-worker.ts'
import { readSettingFile, SettingsError } from './settings-error.ts'

/** The worker is a `.ts` file beside this one in the source, and a `.js` file beside the bundle. */
const WORKER_URL = new URL(`./config-worker${extname(import.meta.url)}`, import.meta.url)
/** A shorter file is parsed in a few milliseconds, which is less than a thread takes to start. */
const LONG_BYTES = 16 * 1024

let ahead: { path: string; bytes: Buffer; parsed: Parsed } | undefined

export function readConfigFile(path: string): Sections {
  const bytes = readSettingFile('MILLRACE_CONFIG', path)
  if (ahead?.path !== path || !ahead.bytes.equals(bytes)) return parseConfigFile(path, bytes)
  if ('fault' in ahead.parsed) throw new SettingsError(ahead.parsed.fault)
  return ahead.parsed.sections
}

/**
 * Parses a long file on another thread, so that no stream waits for it. While `work` runs, `readConfigFile` gives that
 * result, unless the file has changed again.
 */
export async function withConfigParsed(path: string | undefined, work: () => Promise<void>): Promise<void> {
  // Whatever goes wrong here, `readConfigFile` then does the parsing itself, and reports what is wrong with the file.
  ahead = path ? await parseOnThread(path).catch(() => undefined) : undefined
  try {
    await work()
  } finally {
    ahead = undefined
  }
}

async function parseOnThread(path: string): Promise<typeof ahead> {
  const bytes = readSettingFile('MILLRACE_CONFIG', path)
  if (bytes.length < LONG_BYTES) return undefined
  const [parsed] = await once(new Worker(WORKER_URL, { workerData: { path, bytes } }), 'message')
  return { path, bytes, parsed }
}
