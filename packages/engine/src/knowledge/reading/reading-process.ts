// The entry of the process that reads files. Its main thread reads, and a second thread holds it to the limits.
import { writeSync } from 'node:fs'
import process from 'node:process'
import { isMainThread, parentPort, Worker } from 'node:worker_threads'
import { type Block, blockText, type Reading } from './blocks.ts'
import { type ReadingLimits, UnreadableFile, type UnreadableKind } from './limits.ts'

const WATCH_MS = 25
const SLICE_CHARACTERS = 200_000

export interface NamedFile {
  bytes: Uint8Array
  name: string
}

/** Its files are read in order, until one fails. */
export interface Job {
  files: NamedFile[]
  limits: ReadingLimits
  seconds: number
}

/** For each file: slices of blocks, and then one ending, which has the last slice. */
export type Report = { blocks: Block[] } | Reading | { kind: UnreadableKind; reason: string }

/** What the process prints before it kills itself. */
export type PassedLimit = 'time' | 'memory'

type Watch = { seconds: number; memoryBytes: number } | undefined

if (isMainThread) serve()
else watch()

function serve(): void {
  const watchdog = new Worker(new URL(import.meta.url))
  // A signal to the server's whole group must not fail a file: the server ends this process when it has drained.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {})
  process.on('disconnect', () => process.exit())
  process.on('message', async (job: Job) => {
    watchdog.postMessage({ seconds: job.seconds, memoryBytes: job.limits.memoryBytes } satisfies Watch)
    for (const file of job.files) {
      const ending = await read(file, job.limits)
      if (file === job.files.at(-1)) watchdog.postMessage(undefined)
      await send(ending)
      if ('kind' in ending) return
    }
  })
}

async function read({ bytes, name }: NamedFile, limits: ReadingLimits): Promise<Report> {
  const { readFile } = await import('./read-file.ts')
  try {
    const { blocks, ...rest } = await readFile(bytes, name, limits)
    let slice: Block[] = []
    let characters = 0
    for (const block of blocks) {
      slice.push(block)
      characters += blockText(block).length + 50
      if (characters < SLICE_CHARACTERS) continue
      await send({ blocks: slice })
      slice = []
      characters = 0
    }
    return { ...rest, blocks: slice }
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error
    return { kind: error.kind, reason: error.message }
  }
}

function send(report: Report): Promise<unknown> {
  return new Promise((resolve) => process.send?.(report, resolve))
}

function watch(): void {
  const secondsUsed = (): number => {
    const { user, system } = process.cpuUsage()
    return (user + system) / 1e6
  }
  const end = (limit: PassedLimit): void => {
    try {
      writeSync(1, limit)
    } finally {
      process.kill(process.pid, 'SIGKILL')
    }
  }
  let timer: NodeJS.Timeout | undefined
  parentPort?.on('message', (limits: Watch) => {
    clearInterval(timer)
    if (!limits) return
    const deadline = secondsUsed() + limits.seconds
    timer = setInterval(() => {
      if (process.memoryUsage.rss() > limits.memoryBytes) end('memory')
      else if (secondsUsed() > deadline) end('time')
    }, WATCH_MS)
  })
}
