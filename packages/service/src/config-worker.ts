import { parentPort, workerData } from 'node:worker_threads'
import { parseConfigFile, type Sections } from './config-file.ts'
import { SettingsError } from './settings-error.ts'

export type Parsed = { sections: Sections } | { fault: string }

const { path, bytes } = workerData as { path: string; bytes: Uint8Array }
try {
  parentPort?.postMessage({ sections: parseConfigFile(path, bytes) } satisfies Parsed)
} catch (error) {
  if (!(error instanceof SettingsError)) throw error
  parentPort?.postMessage({ fault: error.message } satisfies Parsed)
}
