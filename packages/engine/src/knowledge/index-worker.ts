import { parentPort, workerData } from 'node:worker_threads'
import type { WatchedFolder } from './folders/folders.ts'
import { FolderScanner } from './folders/scanner.ts'
import { SearchIndex } from './index/search-index.ts'
import { SegmentFile } from './index/segment-file.ts'

export interface WorkerSettings {
  dataDir: string
  folders: WatchedFolder[]
}

export interface WorkerParts {
  file: SegmentFile
  index: SearchIndex
  folders: FolderScanner
}

export type WorkerRequest = { id: number; part: keyof WorkerParts; method: string; parameters: unknown[] }
export type WorkerReply = { id: number; result?: unknown; error?: unknown }

const settings = workerData as WorkerSettings
const file = new SegmentFile(settings.dataDir)
const parts: WorkerParts = { file, index: new SearchIndex(file), folders: new FolderScanner(settings.folders) }

parentPort?.on('message', async ({ id, part, method, parameters }: WorkerRequest) => {
  const reply: WorkerReply = { id }
  try {
    reply.result = await Reflect.get(parts[part], method).apply(parts[part], parameters)
  } catch (error) {
    reply.error = error
  }
  parentPort?.postMessage(reply)
})
