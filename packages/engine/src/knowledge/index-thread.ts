import { extname } from 'node:path'
import { Worker } from 'node:worker_threads'
import { waitAtMost } from '../yield.ts'
import type { WorkerParts, WorkerReply, WorkerRequest, WorkerSettings } from './index-worker.ts'

/** The worker is a `.ts` file beside this one in the source, and a `.js` file beside the bundle. */
const WORKER_URL = new URL(`./index-worker${extname(import.meta.url)}`, import.meta.url)
/** Indexing makes much short-lived garbage, for which V8 would otherwise keep a large nursery. */
const HEAP = { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 4096 }
const CLOSE_MS = 5000

type Remote<Part> = {
  [Name in keyof Part]: Part[Name] extends (...parameters: infer Given) => infer Result
    ? (...parameters: Given) => Promise<Awaited<Result>>
    : never
}

/** The index and the folders, on a thread of their own so that neither searching nor a slow disk holds up a stream. */
export class IndexThread {
  readonly index = this.#remote('index')
  readonly folders = this.#remote('folders')
  readonly #worker: Worker
  readonly #calls = new Map<number, PromiseWithResolvers<unknown>>()
  #nextId = 0
  #hasEnded = false

  constructor(settings: WorkerSettings, onFailure: (error: unknown) => void) {
    this.#worker = new Worker(WORKER_URL, { workerData: settings, resourceLimits: HEAP })
      .on('message', ({ id, result, error }: WorkerReply) => {
        if (error) this.#calls.get(id)?.reject(error)
        else this.#calls.get(id)?.resolve(result)
        this.#calls.delete(id)
      })
      .on('error', onFailure)
      .on('exit', () => {
        this.#hasEnded = true
        for (const call of this.#calls.values()) call.reject(new Error('The index has ended.'))
      })
  }

  async close(): Promise<void> {
    const closing = this.#remote('file').close()
    await waitAtMost(CLOSE_MS, closing).catch(() => {})
    await this.#worker.terminate()
  }

  #remote<Name extends keyof WorkerParts>(part: Name): Remote<WorkerParts[Name]> {
    const call = async (method: string, parameters: unknown[]): Promise<unknown> => {
      if (this.#hasEnded) throw new Error('The index has ended.')
      const request: WorkerRequest = { id: this.#nextId++, part, method, parameters }
      const reply = Promise.withResolvers()
      this.#calls.set(request.id, reply)
      this.#worker.postMessage(request)
      return reply.promise
    }
    const get =
      (_: unknown, method: string) =>
      (...parameters: unknown[]) =>
        call(method, parameters)
    return new Proxy({}, { get }) as Remote<WorkerParts[Name]>
  }
}
