import { hash } from 'node:crypto'
import { once } from 'node:events'
import { extname } from 'node:path'
import { Worker } from 'node:worker_threads'
import { cut, wellFormed } from '@millrace/protocol'
import { LRUCache } from 'lru-cache'
import { KeyedSemaphore } from '../semaphore.ts'
import type { CheckRequest } from './schema-worker.ts'

/** The worker is a `.ts` file beside this one in the source, and a `.js` file beside the bundle. */
const WORKER_URL = new URL(`./schema-worker${extname(import.meta.url)}`, import.meta.url)
const HEAP = { maxOldGenerationSizeMb: 512 }
const LONGEST_FAULT = 500

/** Checks JSON against callers' schemas on a thread of its own, so that no schema or pattern holds up a stream. */
export class SchemaChecker {
  /** Each caller has one check in the queue at a time, so slow ones cannot crowd out other callers'. */
  readonly #callers = new KeyedSemaphore(1)
  readonly #queue = new KeyedSemaphore(1)
  /** The hashes of schemas that compile. An agent sends the same ones in each round. */
  readonly #usable = new LRUCache<string, true>({ max: 10_000 })
  #worker: Worker | undefined
  readonly #closed = new AbortController()

  /**
   * What is wrong with the text, or with no text, with the schema. Undefined if nothing is.
   *
   * @example
   * await checker.findFault(owner, { type: 'object' }, '[]') // 'it must be object'
   */
  async findFault(owner: string, schema: object, text?: string): Promise<string | undefined> {
    const request = { schema: JSON.stringify(schema), text }
    const key = hash('sha256', owner + request.schema, 'base64')
    if (text === undefined && this.#usable.get(key)) return undefined
    const fault = await this.#callers.use(owner, () => this.#queue.use('', () => this.#ask(request)))
    if (!fault) this.#usable.set(key, true)
    return fault && wellFormed(cut(fault, LONGEST_FAULT))
  }

  async close(): Promise<void> {
    this.#closed.abort()
    await this.#worker?.terminate()
  }

  async #ask(request: CheckRequest): Promise<string | undefined> {
    const { signal } = this.#closed
    signal.throwIfAborted()
    this.#worker ??= new Worker(WORKER_URL, { resourceLimits: HEAP }).on('error', () => {
      this.#worker = undefined
    })
    this.#worker.postMessage(request)
    try {
      return (await once(this.#worker, 'message', { signal }))[0]
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error
      return 'checking it takes too much memory'
    }
  }
}
