import { type ChildProcess, fork } from 'node:child_process'
import { constants, setPriority } from 'node:os'
import { extname } from 'node:path'
import { KeyedSemaphore } from '../../semaphore.ts'
import type { Block, Reading } from './blocks.ts'
import { MB, READING_LIMITS, type ReadingLimits, tooLarge, UnreadableFile } from './limits.ts'
import type { Job, NamedFile, PassedLimit, Report } from './reading-process.ts'

/** A `.ts` file beside this one in the source, and a `.js` file beside the bundle. */
const ENTRY = new URL(`./reading-process${extname(import.meta.url)}`, import.meta.url)
const IDLE_MS = 10_000
/** A process keeps the memory that a large file took, which would count against the next file. */
const REUSE_BYTES = 5 * MB

/**
 * Reads files in child processes of low priority, which start on demand and end when idle. A file that loops or swells
 * costs its own process and nothing else.
 *
 *     const readers = new ReaderPool()
 *     const { title, blocks } = await readers.read(bytes, 'handbook.docx', signal)
 *     await readers.close()
 */
export class ReaderPool {
  readonly #limits: ReadingLimits
  readonly #turns: KeyedSemaphore
  readonly #closing = new AbortController()
  readonly #exits = new Map<ChildProcess, Promise<unknown>>()
  readonly #idle = new Map<ChildProcess, NodeJS.Timeout>()

  constructor({ processes = 1, limits = {} }: { processes?: number; limits?: Partial<ReadingLimits> } = {}) {
    this.#limits = { ...READING_LIMITS, ...limits }
    this.#turns = new KeyedSemaphore(processes)
  }

  /** Throws `UnreadableFile` where the file is at fault. After any other error it is worth reading again. */
  async read(bytes: Uint8Array, name: string, signal?: AbortSignal): Promise<Reading> {
    const readings: Reading[] = []
    await this.#readInto(readings, [{ bytes, name }], signal)
    return readings[0] as Reading
  }

  /**
   * Reads small files in one exchange, under one file's limits, since waking a process takes longer than reading one.
   * It gives the readings up to the first failure. `read` tells the cause of that.
   */
  async readSeveral(files: NamedFile[], signal?: AbortSignal): Promise<Reading[]> {
    const readings: Reading[] = []
    await this.#readInto(readings, files, signal).catch(() => {})
    return [...readings]
  }

  async close(): Promise<void> {
    this.#closing.abort(new Error('The readers are closed.'))
    for (const child of this.#exits.keys()) this.#end(child)
    await Promise.all(this.#exits.values())
  }

  async #readInto(readings: Reading[], files: NamedFile[], signal?: AbortSignal): Promise<void> {
    const limits = { ...this.#limits, characters: Math.floor(this.#limits.characters / files.length) }
    const size = files.reduce((sum, { bytes }) => sum + bytes.length, 0)
    if (size > limits.fileBytes) throw tooLarge(`is larger than ${limits.fileBytes / MB} MB`)
    const ended = AbortSignal.any(signal ? [signal, this.#closing.signal] : [this.#closing.signal])
    const release = await this.#turns.take('', 1, ended)
    try {
      ended.throwIfAborted()
      const seconds = limits.seconds + limits.secondsPerMb * Math.round(size / MB)
      await this.#run({ files, limits, seconds }, readings, ended)
    } finally {
      release()
    }
  }

  async #run(job: Job, readings: Reading[], signal: AbortSignal): Promise<void> {
    const [child = this.#start()] = this.#idle.keys()
    this.#wake(child)
    const { promise, resolve, reject } = Promise.withResolvers<void>()
    const blocks: Block[] = []
    let printed = ''
    const onPrint = (data: Buffer): void => {
      printed = (printed + data).slice(-20)
    }
    const onReport = (report: Report): void => {
      if ('kind' in report) reject(new UnreadableFile(report.kind, report.reason))
      else blocks.push(...report.blocks)
      if ('title' in report && readings.push({ ...report, blocks: blocks.splice(0) }) === job.files.length) resolve()
    }
    const onClose = (code: number | null, killedBy: string | null): void => {
      const passed = (limit: PassedLimit): boolean => printed.endsWith(limit)
      if (passed('time')) reject(tooLarge(`takes more than ${job.seconds} seconds to read`))
      // V8 aborts when its heap is full.
      else if (passed('memory') || killedBy === 'SIGABRT') {
        reject(tooLarge(`needs more than ${job.limits.memoryBytes / MB} MB of memory to read`))
      } else reject(new Error(`The reading process ended with ${killedBy ?? `code ${code}`}.`))
    }
    const onAbort = (): void => reject(signal.reason)
    signal.addEventListener('abort', onAbort)
    child.stdout?.on('data', onPrint)
    child.on('message', onReport).on('close', onClose).on('error', reject)
    try {
      child.send(job, () => {})
      await promise
      if (job.files.some(({ bytes }) => bytes.length > REUSE_BYTES) || signal.aborted) this.#end(child)
      else
        this.#idle.set(
          child,
          setTimeout(() => this.#end(child), IDLE_MS),
        )
    } catch (error) {
      // A library that failed halfway cannot be trusted with another file.
      this.#end(child)
      throw error
    } finally {
      signal.removeEventListener('abort', onAbort)
      child.stdout?.off('data', onPrint)
      child.off('message', onReport).off('close', onClose).off('error', reject)
    }
  }

  #start(): ChildProcess {
    const heapMb = Math.ceil((this.#limits.memoryBytes / MB) * 0.75)
    const child = fork(ENTRY, {
      // It parses what strangers send, so it gets none of the server's keys.
      env: {},
      execArgv: [`--max-old-space-size=${heapMb}`],
      serialization: 'advanced',
      stdio: ['ignore', 'pipe', 'ignore', 'ipc'],
    })
    const exit = new Promise((resolve) => child.on('close', resolve).on('error', resolve)).then(() => {
      this.#wake(child)
      this.#exits.delete(child)
    })
    this.#exits.set(child, exit)
    try {
      if (child.pid) setPriority(child.pid, constants.priority.PRIORITY_BELOW_NORMAL)
    } catch {
      // The server already runs at a lower priority, which the process inherits.
    }
    return child
  }

  #wake(child: ChildProcess): void {
    clearTimeout(this.#idle.get(child))
    this.#idle.delete(child)
  }

  #end(child: ChildProcess): void {
    this.#wake(child)
    child.kill('SIGKILL')
  }
}
