import { type Dispatcher, errors, request } from 'undici'
import { waitAtMost } from '../yield.ts'
import type { ProviderSettings } from './provider-settings.ts'
import { type Fields, fieldsOf, listOf, parseJson, textOf } from './wire/json.ts'

export type ServerKind = 'llamacpp' | 'ollama' | 'vllm'

/** No server has a smaller window by default, so a prompt below this need not wait to learn it. */
const SURELY_FITS_TOKENS = 1500
const OLLAMA_DEFAULT_TOKENS = 4096
const ASK_TIMEOUT_MS = 5000
const UNKNOWN_SERVER_WAIT_MS = 500
const ASK_AGAIN_MS = 30_000

/** The requests that were sent to each provider just now, by path. */
const justAsked = new WeakMap<ProviderSettings, Map<string, Promise<Fields | undefined>>>()

/**
 * Asks a self-hosted server for the context window that it gives a model. Nothing here fails: a server that does not
 * tell leaves `tokens` undefined, and is not asked again.
 */
export class ServerWindow {
  tokens: number | undefined
  /** Stands in where Ollama was asked in every way, and did not tell. */
  assumedTokens: number | undefined
  readonly #provider: ProviderSettings
  readonly #model: string
  readonly #dispatcher: Dispatcher
  #kinds: ServerKind[]
  #wasReached = false
  #asking: Promise<void> | undefined
  #askedAt = 0

  constructor(provider: ProviderSettings, model: string, dispatcher: Dispatcher) {
    this.#provider = provider
    this.#model = model
    this.#dispatcher = dispatcher
    this.#kinds = provider.serverKinds
  }

  /** Ollama cuts a prompt that is too long, where other servers refuse it. Its cloud models have their whole window. */
  get truncates(): boolean {
    return this.#kinds.length === 1 && this.#kinds[0] === 'ollama' && !/[:-]cloud$/.test(this.#model)
  }

  /** Asks in the background, if there is something to learn. Ollama tells only of a model that is loaded. */
  discover(): void {
    // The server may have been restarted with another window.
    const isStale = this.tokens === undefined ? this.truncates : performance.now() - this.#askedAt > ASK_AGAIN_MS
    if (!this.#wasReached || isStale) void this.#ask()
  }

  /** Resolves once a prompt of this size cannot be cut in silence. Only Ollama makes it wait for long. */
  async confirm(promptTokens: number, signal: AbortSignal): Promise<void> {
    this.discover()
    if (promptTokens <= SURELY_FITS_TOKENS || this.tokens !== undefined) return
    const patience = this.#askedAt + UNKNOWN_SERVER_WAIT_MS - performance.now()
    if (!this.#wasReached && patience > 0) await waitAtMost(patience, Promise.resolve(this.#asking))
    if (!this.truncates) return
    await this.#asking
    if (this.tokens !== undefined) return
    // With no prompt, this only loads the model, which the question would have to wait for in any case.
    await this.#fetch('/api/generate', { model: this.#model, stream: false }, this.#provider.firstTokenMs, signal)
    await this.#asking
    await this.#ask()
    if (this.tokens === undefined && !signal.aborted) this.assumedTokens = OLLAMA_DEFAULT_TOKENS
  }

  /**
   * Whether this is a llama.cpp that knows `continue_final_message`, as it does since May 2026. Such a build refuses
   * that flag beside `add_generation_prompt`. Older ones ignore both, and may start afresh with no sign.
   */
  async canContinue(): Promise<boolean> {
    if (!this.#kinds.includes('llamacpp')) return false
    this.discover()
    await this.#asking
    if (this.#kinds.join() !== 'llamacpp') return false
    const messages = [
      { role: 'user', content: 'Count.' },
      { role: 'assistant', content: 'One,' },
    ]
    const probe = { model: this.#model, messages, continue_final_message: true, add_generation_prompt: true }
    const reply = await this.#fetch('/apply-template', probe)
    return reply !== undefined && reply.prompt === undefined
  }

  #ask(): Promise<void> {
    if (this.#asking) return this.#asking
    this.#askedAt = performance.now()
    this.#asking = this.#askEachKind().finally(() => {
      this.#asking = undefined
    })
    return this.#asking
  }

  async #askEachKind(): Promise<void> {
    const replies = await Promise.all(this.#kinds.map((kind) => this.#askAs(kind)))
    const told = replies.find((reply) => reply?.isOfKind)
    this.#wasReached = replies.every(Boolean) || told !== undefined
    this.tokens = told?.tokens
    if (!told) return
    this.#kinds = [told.kind]
    if (told.tokens) this.assumedTokens = undefined
  }

  /** Undefined where the server could not be reached. */
  async #askAs(kind: ServerKind) {
    const { path, read } = routes[kind]
    const body = await this.#fetchOnce(path)
    if (!body) return undefined
    const value = read(body, this.#model)
    const tokens = typeof value === 'number' && Number.isInteger(value) && value > 0 ? value : undefined
    return { kind, tokens, isOfKind: tokens !== undefined || (kind === 'ollama' && Array.isArray(body.models)) }
  }

  /** At a start or a reload, all of a provider's models ask at once, and share one reply. A later ask gets its own. */
  #fetchOnce(path: string): Promise<Fields | undefined> {
    const replies = justAsked.get(this.#provider) ?? new Map<string, Promise<Fields | undefined>>()
    const reply = replies.get(path) ?? this.#fetch(path)
    justAsked.set(this.#provider, replies.set(path, reply))
    queueMicrotask(() => replies.delete(path))
    return reply
  }

  async #fetch(
    path: string,
    json?: object,
    timeoutMs = ASK_TIMEOUT_MS,
    signal?: AbortSignal,
  ): Promise<Fields | undefined> {
    const { baseUrl, apiKey, headers } = this.#provider
    const url = new URL(baseUrl)
    url.pathname = url.pathname.replace(/(\/v1)?\/?$/, path)
    try {
      const { statusCode, body } = await request(url, {
        dispatcher: this.#dispatcher,
        headers: { ...(apiKey && { authorization: `Bearer ${apiKey}` }), ...headers },
        ...(json && { method: 'POST', body: JSON.stringify(json) }),
        reset: true,
        headersTimeout: timeoutMs,
        bodyTimeout: timeoutMs,
        signal,
      })
      const text = await body.text()
      // A server that is still starting, or its proxy, answers so.
      if (statusCode === 502 || statusCode === 503) return undefined
      return statusCode === 200 ? fieldsOf(parseJson(text)) : {}
    } catch (error) {
      // A server that takes the request and says nothing has no such route.
      return error instanceof errors.HeadersTimeoutError ? {} : undefined
    }
  }
}

const routes: Record<ServerKind, { path: string; read(body: Fields, model: string): unknown }> = {
  llamacpp: { path: '/props', read: (body) => fieldsOf(body.default_generation_settings).n_ctx },
  ollama: {
    path: '/api/ps',
    read: (body, model) => entryOf(body.models, 'name', model, `${model}:latest`)?.context_length,
  },
  vllm: { path: '/v1/models', read: (body, model) => entryOf(body.data, 'id', model)?.max_model_len },
}

function entryOf(list: unknown, field: string, ...names: string[]): Fields | undefined {
  const wanted = names.map((name) => name.toLowerCase())
  return listOf(list)
    .map(fieldsOf)
    .find((entry) => wanted.includes(textOf(entry[field]).toLowerCase()))
}
