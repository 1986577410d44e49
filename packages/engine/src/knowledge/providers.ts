import type { EmbeddingCreateParams } from 'openai/resources/embeddings'
import type { Dispatcher } from 'undici'
import { z } from 'zod'
import { Endpoint } from '../model/wire/endpoint.ts'
import { parseJson } from '../model/wire/json.ts'
import type { SearchSettings, ServiceSettings } from './settings.ts'

const MOST_REPLY_BYTES = 16 * 1024 * 1024
/** For a batch of passages, which nobody waits for. */
const BATCH_MS = 120_000
/** After a provider has let a search wait in vain, the next ones do without it for this long. */
const REST_MS = 10_000

const floats = z.union([
  z.array(z.number()).transform((values) => Float32Array.from(values)),
  z.base64().transform((text) => new Float32Array(new Uint8Array(Buffer.from(text, 'base64')).buffer)),
])
const embeddingsSchema = z.object({ data: z.array(z.object({ index: z.int().optional(), embedding: floats })) })

const scoresSchema = z.array(z.object({ index: z.int(), relevance_score: z.number() }))
/** Cohere, Jina, vLLM and llama.cpp say `results`, and Voyage says `data`. */
const rerankSchema = z.union([
  z.object({ results: scoresSchema }).transform(({ results }) => results),
  z.object({ data: scoresSchema }).transform(({ data }) => data),
])

/** Its message never quotes the provider, whose reply may quote a document or a query. */
export class ServiceError extends Error {
  readonly status: number | undefined

  constructor(message: string, status?: number) {
    super(message)
    this.status = status
  }
}

/** One route of a provider that takes and gives JSON. */
class Service {
  readonly #endpoint: Endpoint
  readonly #timeoutMs: number
  #restsUntil = 0

  constructor(dispatcher: Dispatcher, { provider, timeoutSeconds }: ServiceSettings, path: string) {
    this.#endpoint = new Endpoint(dispatcher, provider, path)
    this.#timeoutMs = Math.ceil(timeoutSeconds * 1000)
  }

  /** For a search, which somebody is waiting for. */
  async ask<Reply>(body: object, schema: z.ZodType<Reply>, signal: AbortSignal): Promise<Reply> {
    if (performance.now() < this.#restsUntil) throw new ServiceError('it gave no answer in time a moment ago')
    const timeout = AbortSignal.timeout(this.#timeoutMs)
    try {
      return await this.post(body, schema, AbortSignal.any([signal, timeout]))
    } finally {
      if (timeout.aborted) this.#restsUntil = performance.now() + REST_MS
    }
  }

  async post<Reply>(body: object, schema: z.ZodType<Reply>, signal: AbortSignal): Promise<Reply> {
    const { promise, resolve, reject } = Promise.withResolvers<number>()
    const chunks: Buffer[] = []
    let [status, size] = [0, 0]
    let request: Dispatcher.DispatchController | undefined
    const abort = (): void => {
      reject(new ServiceError('it gave no answer in time'))
      request?.abort(signal.reason)
    }
    signal.throwIfAborted()
    signal.addEventListener('abort', abort)
    this.#endpoint.post(body, [], {
      onRequestStart(controller) {
        request = controller
        if (signal.aborted) abort()
      },
      onResponseStart(_, code) {
        status = code
      },
      onResponseData(controller, chunk) {
        size += chunk.length
        if (size > MOST_REPLY_BYTES) controller.abort(new RangeError())
        else chunks.push(chunk)
      },
      onResponseEnd: () => resolve(status),
      onResponseError: (_, error) =>
        reject(new ServiceError(`the connection failed (${(error as { code?: string }).code ?? error.name})`)),
    })
    await promise.finally(() => signal.removeEventListener('abort', abort))
    if (status !== 200) throw new ServiceError(`it answered with HTTP ${status}`, status)
    const reply = schema.safeParse(parseJson(Buffer.concat(chunks).toString()))
    if (!reply.success) throw new ServiceError('its reply is not what this route gives')
    return reply.data
  }
}

export class Embeddings {
  /** Vectors compare only with those of the same name. */
  readonly name: string
  readonly #settings: NonNullable<SearchSettings['embeddings']>
  readonly #service: Service

  constructor(dispatcher: Dispatcher, settings: NonNullable<SearchSettings['embeddings']>) {
    this.name = JSON.stringify([settings.provider.name, settings.model, settings.passagePrefix])
    this.#settings = settings
    this.#service = new Service(dispatcher, settings, '/embeddings')
  }

  async ofQuery(query: string, signal: AbortSignal): Promise<Float32Array> {
    const reply = await this.#service.ask(this.#body([this.#settings.queryPrefix + query]), embeddingsSchema, signal)
    return vectorsIn(reply, 1)[0] as Float32Array
  }

  async ofPassages(texts: string[], signal: AbortSignal): Promise<Float32Array[]> {
    const body = this.#body(texts.map((text) => this.#settings.passagePrefix + text))
    const deadline = AbortSignal.any([signal, AbortSignal.timeout(BATCH_MS)])
    return vectorsIn(await this.#service.post(body, embeddingsSchema, deadline), texts.length)
  }

  #body(input: string[]): EmbeddingCreateParams {
    return { model: this.#settings.model, input }
  }
}

function vectorsIn({ data }: z.output<typeof embeddingsSchema>, count: number): Float32Array[] {
  const vectors = data.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ embedding }) => embedding)
  if (vectors.length === count && vectors.every(({ length }) => length > 0 && length === vectors[0]?.length))
    return vectors
  throw new ServiceError('its reply does not have one vector for each text')
}

export class Reranker {
  readonly #model: string
  readonly #service: Service

  constructor(dispatcher: Dispatcher, settings: ServiceSettings) {
    this.#model = settings.model
    this.#service = new Service(dispatcher, settings, '/rerank')
  }

  /** A score for each text. Higher is better, on the model's own scale. */
  async score(query: string, documents: string[], signal: AbortSignal): Promise<number[]> {
    const body = { model: this.#model, query, documents, top_n: documents.length }
    const results = await this.#service.ask(body, rerankSchema, signal)
    if (results.length === 0) throw new ServiceError('its reply has no scores')
    const scores = new Map(results.map((result) => [result.index, result.relevance_score]))
    const least = Math.min(...scores.values())
    return documents.map((_, index) => scores.get(index) ?? least)
  }
}

/** A passage as the models of a search see it. */
export function passageInContext({ title, section, text }: { title: string; section: string; text: string }): string {
  return `${[title, section].filter(Boolean).join(' > ')}\n${text}`
}
