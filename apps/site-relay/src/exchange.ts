import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http'
import type { Readable } from 'node:stream'
import { type Logger, Problem } from '@millrace/service'
import { type Dispatcher, errors } from 'undici'
import { failureFields } from './failure-fields.ts'
import { headersForClient } from './headers.ts'
import { ReplyWriter } from './reply-writer.ts'
import type { RelaySettings } from './settings.ts'
import { hasBody, upload } from './upload.ts'
import type { Lane, Upstream, Upstreams } from './upstreams.ts'

export interface ExchangeServices {
  settings: RelaySettings
  upstreams: Upstreams
  logger: Logger
}

const clientLeft = new Error('the client left')

/** One request on its way to an upstream, and the reply on its way back. */
export class Exchange implements Dispatcher.DispatchHandler {
  /** Resolves when the client's reply closes. Rejects with a `Problem` for a failure before the reply's headers. */
  readonly finished: Promise<void>
  readonly #services: ExchangeServices
  readonly #request: IncomingMessage
  readonly #response: ServerResponse
  readonly #headers: IncomingHttpHeaders
  readonly #refuse: (problem: Problem) => void
  readonly #tried: Upstream[] = []
  #lane: Lane | undefined
  /** Set while an attempt has a connection, which is from when the upstream may have seen the request. */
  #controller: Dispatcher.DispatchController | undefined
  #writer: ReplyWriter | undefined
  #mayRepeat: boolean
  #isClosed = false

  constructor(
    services: ExchangeServices,
    request: IncomingMessage,
    response: ServerResponse,
    headers: IncomingHttpHeaders,
  ) {
    const { promise, resolve, reject } = Promise.withResolvers<void>()
    this.finished = promise
    this.#refuse = reject
    this.#services = services
    this.#request = request
    this.#response = response
    this.#headers = headers
    this.#mayRepeat = request.method === 'GET' && !hasBody(request)
    response.on('close', () => {
      this.#isClosed = true
      this.#writer?.dispose()
      this.#controller?.abort(clientLeft)
      resolve()
    })
    this.#send(services.upstreams.choose(this.#tried) as Upstream)
  }

  #send(upstream: Upstream): void {
    const { settings, upstreams } = this.#services
    const request = this.#request
    const method = request.method ?? 'GET'
    // A reply that is not a stream has no headers until the whole answer is there.
    const mayWaitForAnswer = method === 'POST' && request.headers.accept !== 'text/event-stream'
    const giveUp = (problem: Problem): void => this.#controller?.abort(problem)
    const body = hasBody(request) ? upload(request, this.#response, settings, giveUp) : null
    this.#tried.push(upstream)
    this.#lane = upstreams.lane()
    this.#lane.open++
    this.#lane.dispatcher.dispatch(
      {
        origin: upstream.origin,
        path: upstream.prefix + request.url,
        method,
        headers: this.#headers,
        // undici takes any async iterable, though its types do not say so.
        body: body as Readable | null,
        headersTimeout: (mayWaitForAnswer ? settings.upstreamAnswerSeconds : settings.upstreamSilenceSeconds) * 1000,
        bodyTimeout: settings.upstreamSilenceSeconds * 1000,
      },
      this,
    )
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller
    if (this.#isClosed) controller.abort(clientLeft)
  }

  onResponseStart(controller: Dispatcher.DispatchController, status: number, headers: IncomingHttpHeaders): void {
    if (status < 200) return
    if (status === 503) void this.#services.upstreams.doubt(this.#tried.at(-1) as Upstream)
    const writer = new ReplyWriter(this.#response, controller, this.#services.settings.stalledReaderSeconds * 1000)
    writer.start(status, headersForClient(headers, this.#response.getHeader('vary')))
    this.#writer = writer
  }

  // After a forward proxy's 407, undici reports the failure and then still delivers that attempt's body and end.
  onResponseData(controller: Dispatcher.DispatchController, chunk: Buffer): void {
    if (controller === this.#controller) this.#writer?.write(chunk)
  }

  onResponseEnd(controller: Dispatcher.DispatchController): void {
    if (controller !== this.#controller) return
    this.#endAttempt()
    this.#writer?.end()
  }

  onResponseError(_: Dispatcher.DispatchController, error: Error): void {
    const wasSent = this.#controller !== undefined
    this.#endAttempt()
    if (this.#isClosed || this.#request.socket?.destroyed) return
    if (this.#writer) {
      this.#warn(error)
      this.#writer.abort()
    } else if (error instanceof Problem) {
      this.#refuse(error)
    } else {
      this.#failOver(error, wasSent)
    }
  }

  #failOver(error: Error, wasSent: boolean): void {
    const { upstreams } = this.#services
    const failed = this.#tried.at(-1) as Upstream
    const isTimeout = error instanceof errors.HeadersTimeoutError || error instanceof errors.ConnectTimeoutError
    let next: Upstream | undefined
    if (!wasSent) {
      // A request that undici will not send says nothing about the upstream.
      if (!(error instanceof errors.InvalidArgumentError)) upstreams.setHealth(failed, false, error)
      next = upstreams.choose(this.#tried)
    } else if (this.#mayRepeat && !isTimeout) {
      this.#mayRepeat = false
      next = upstreams.choose(this.#tried) ?? failed
    }
    if (next) {
      this.#send(next)
      return
    }
    this.#warn(error)
    this.#refuse(
      isTimeout
        ? new Problem(504, 'upstream_timeout', 'The chat API did not reply in time.')
        : new Problem(502, 'upstream_failed', 'The chat API could not be reached, or did not reply.'),
    )
  }

  #endAttempt(): void {
    if (this.#lane) this.#lane.open--
    this.#lane = undefined
    this.#controller = undefined
  }

  #warn(err: Error): void {
    const requestId = this.#headers['x-request-id']
    this.#services.logger.warn(
      { requestId, upstream: this.#tried.at(-1)?.origin, ...failureFields(err) },
      'upstream failed',
    )
  }
}
