import { Backoff } from './backoff.ts'
import { ConnectionError, MillraceError, parseJson, RefusalError } from './errors.ts'

export interface ClientOptions {
  /** The address of the API or a relay, without `/v1`. */
  url: string | URL
  /** A function is called for every attempt. After a 401 it is called once more, and given the refused token. */
  token: string | ((refused?: string) => string | Promise<string>)
  /** Further attempts at a request that failed for a passing reason. Default 3. */
  retries?: number
  /** Attempts in a row to resume a stream, which take about three minutes. Default 30. */
  resumeRetries?: number
  /** A connection that is silent for this long counts as cut. Default 40 s: over two heartbeats. */
  silenceMs?: number
  fetch?: typeof fetch
}

export interface CallOptions {
  signal?: AbortSignal
}

export interface Call extends CallOptions {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'
  /** Below `/v1/`. */
  path: string
  headers?: Record<string, string>
  /** JSON, unless it is a `Blob`. */
  body?: unknown
}

export interface Reply {
  status: number
  mediaType: string
  chunks: AsyncGenerator<Uint8Array<ArrayBuffer>>
  close(): void
}

/** An upload is given time as if the link were this slow, since nothing comes back until it is complete. */
const UPLOAD_BYTES_PER_MS = 20

/** Makes requests: tokens, silence, and the turning of every failure into a typed error. */
export class Transport {
  readonly retries: number
  readonly resumeRetries: number
  readonly #base: URL
  readonly #token: ClientOptions['token']
  readonly #silenceMs: number
  readonly #fetch: typeof fetch | undefined

  constructor({ url, token, retries = 3, resumeRetries = 30, silenceMs = 40_000, fetch }: ClientOptions) {
    if (!/^\s*https?:/i.test(String(url))) throw new TypeError('url must start with http:// or https://')
    this.#base = new URL(url)
    this.#base.pathname = this.#base.pathname.replace(/(\/v1)?\/*$/, '/v1/')
    this.#token = token
    this.#silenceMs = silenceMs
    this.#fetch = fetch
    this.retries = retries
    this.resumeRetries = resumeRetries
  }

  url(path: string): URL {
    return new URL(path, this.#base)
  }

  async json<Value>(call: Call): Promise<Value> {
    return parseJson(await (await this.read(call)).text())
  }

  /** The whole reply, with retries: every route is safe to repeat. */
  async read(call: Call): Promise<Blob> {
    const backoff = new Backoff(this.retries)
    for (;;) {
      try {
        return await collect(await this.open(call))
      } catch (failure) {
        const erasedByEarlierAttempt = call.method === 'DELETE' && backoff.failures > 0 && hasStatus(failure, 404)
        if (erasedByEarlierAttempt) return new Blob([])
        await backoff.wait(failure, call.signal)
      }
    }
  }

  /** The reply as it arrives. A cut ends the stream with an error. */
  async stream(call: Call): Promise<ReadableStream<Uint8Array>> {
    const { chunks, close } = await this.open(call)
    return new ReadableStream({
      async pull(controller) {
        const { done, value } = await chunks.next()
        if (done) controller.close()
        else controller.enqueue(value)
      },
      cancel: close,
    })
  }

  /** One attempt, and a second at once if a refused token can be replaced. */
  async open(call: Call): Promise<Reply> {
    const token = await this.#getToken()
    try {
      return await this.#send(call, token)
    } catch (failure) {
      const replacement = hasStatus(failure, 401) ? await this.#getToken(token) : token
      if (replacement === token) throw failure
      return this.#send(call, replacement)
    }
  }

  async #getToken(refused?: string): Promise<string> {
    let token = this.#token
    try {
      if (typeof token === 'function') token = await token(refused)
    } catch (cause) {
      throw cause instanceof MillraceError ? cause : new ConnectionError('token_unavailable', cause)
    }
    // Checked here because `Headers` would quote the token in its own error.
    if (typeof token === 'string' && /^[!-~]+$/.test(token.trim())) return token.trim()
    const message = 'The token is empty, or holds characters that no token has.'
    throw new MillraceError({ code: 'invalid_token', message, retryable: false })
  }

  async #send(call: Call, token: string): Promise<Reply> {
    const body = call.body === undefined || call.body instanceof Blob ? call.body : JSON.stringify(call.body)
    const size = typeof body === 'string' ? body.length : (body?.size ?? 0)
    const headers = new Headers({ accept: 'application/json', ...call.headers, authorization: `Bearer ${token}` })
    if (body) headers.set('content-type', body instanceof Blob ? 'application/octet-stream' : 'application/json')
    const connection = new AbortController()
    const signal = call.signal ? AbortSignal.any([call.signal, connection.signal]) : connection.signal
    const silenceMs = this.#silenceMs

    // The timer runs only while waiting for the network, so a slow reader is never taken for a dead server.
    async function watch<Value>(step: Promise<Value>, fault: 'unreachable' | 'cut', extraMs = 0): Promise<Value> {
      const timer = setTimeout(() => connection.abort(), Math.min(silenceMs + extraMs, 2 ** 31 - 1))
      try {
        return await step
      } catch (cause) {
        throw new ConnectionError(connection.signal.aborted ? 'silent' : fault, cause)
      } finally {
        clearTimeout(timer)
      }
    }

    async function* readChunks(response: Response): Reply['chunks'] {
      const reader = response.body?.getReader()
      while (reader) {
        const { done, value } = await watch(reader.read(), 'cut')
        if (done) return
        yield value
      }
    }

    // Firefox's cache would hold a request back for as long as another tab has a stream open at the same address.
    const init = { method: call.method, headers, body, signal, cache: 'no-store' } as const
    const sent = (this.#fetch ?? fetch)(this.url(call.path), init)
    const response = await watch(sent, 'unreachable', size / UPLOAD_BYTES_PER_MS)
    const reply: Reply = {
      status: response.status,
      mediaType: (response.headers.get('content-type') ?? '').replace(/\s*;.*/, '').toLowerCase(),
      chunks: readChunks(response),
      close: () => connection.abort(),
    }
    if (response.ok) return reply
    throw new RefusalError(response, await (await collect(reply)).text())
  }
}

async function collect({ chunks, mediaType }: Reply): Promise<Blob> {
  const parts = []
  for await (const chunk of chunks) parts.push(chunk)
  return new Blob(parts, { type: mediaType })
}

function hasStatus(failure: unknown, status: number): boolean {
  return failure instanceof RefusalError && failure.status === status
}
