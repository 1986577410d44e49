import { setTimeout } from 'node:timers/promises'
import { parentPort, workerData } from 'node:worker_threads'
import type { IndexedFolder } from './folders.ts'
import { Indexer, type ScanReport, type SearchOutcome } from './indexer.ts'

export interface SearchRequest {
  id: number
  query: string
  folders: number[]
}

export type WorkerMessage = { id: number; outcome: SearchOutcome } | { scan: ScanReport }

const SHORTEST_PAUSE_MS = 1000
/** Looking for changes takes at most a hundredth of one core. */
const PAUSE_PER_SCAN_MS = 100

const indexer = new Indexer(workerData as IndexedFolder[])
const send = (message: WorkerMessage): void => parentPort?.postMessage(message)

parentPort?.on('message', ({ id, query, folders }: SearchRequest) => {
  send({ id, outcome: indexer.search(query, folders) })
})

// Polling, unlike change events, also works on network drives and on folders mounted into containers.
send({ scan: await indexer.scan() })
for (let pause = 0; ; ) {
  await setTimeout(Math.max(SHORTEST_PAUSE_MS, pause))
  const start = performance.now()
  const scan = await indexer.scan()
  if (scan.changed) send({ scan })
  else pause = Math.min(60_000, (performance.now() - start) * PAUSE_PER_SCAN_MS)
}
