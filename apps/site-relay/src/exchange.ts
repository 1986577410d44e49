import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http'
import type { Readable } from 'node:stream'
import { isAskingPath, type Logger, NOT_TAKEN, Problem, parseResumeTerms, RESUME_HEADER } from '@millrace/service'
import { type Dispatcher, errors } from 'undici'
import {
  clientLeft,
  gatewayFailed,
  isGatewayFailure,
  isTimeout,
  notTaken,
  resumeFailed,
  resumeRefused,
  silent,
} from './attempt-errors.ts'
import { BodyCopy, type CopyRoom } from './body-copy.ts'
import { failureFields } from './failure-fields.ts'
import { headersForClient } from './headers.ts'
import { isPassing, type LinkWatch, type Watched } from './link-watch.ts'
import { ReplyWriter } from './reply-writer.ts'
import { pauseMs, Resumption } from './resumption.ts'
import type { RelaySettings } from './settings.ts'
import { hasBody, upload } from './upload.ts'
import type { Lane, Upstream, Upstreams } from './upstreams.ts'

export interface ExchangeServices {
  settings: RelaySettings
  upstreams: Upstreams
  links: LinkWatch
  copyRoom: CopyRoom
  logger: Logger
}

const resumeTimeoutMs = 10_000

/** One request on its way to an upstream, and the reply on its way back, over as many connections as that takes. */
export class Exchange implements Dispatcher.DispatchHandler, Watched {
  /** Resolves when the client's reply closes. Rejects with a `Problem` for a failure before the reply's headers. */
  readonly finished: Promise<void>
  readonly #services: ExchangeServices
  readonly #request: IncomingMessage
  readonly #response: ServerResponse
  readonly #headers: IncomingHttpHeaders
  readonly #reject: (problem: Problem) => void
  #tried: Upstream[] = []
  #lane: Lane | undefined
  /** Set while an attempt has a connection, which is from when the upstream may have seen the request. */
  #controller: Dispatcher.DispatchController | undefined
  #writer: ReplyWriter | undefined
  /** Set for as long as the reply might be resumed. */
  #resumption: Resumption | undefined
  #unwatch: (() => void) | undefined
  #copy: BodyCopy | undefined
  #timer: NodeJS.Timeout | undefined
  /** `asking` and `resuming` wait for headers. */
  #phase: 'asking' | 'resuming' | 'passing' = 'asking'
  #resends = 0
  #resendUntil = Infinity
  #mayRepeat: boolean
  /** A question is sent again after one loss only, since it may be what breaks the upstream. */
  #wasLost = false
  /** Set once the upload has stalled, which can be between two attempts. */
  #stall: Problem | undefined
  #isEncoded = false
  #isPaused = false
  #isClosed = false

  constructor(
    services: ExchangeServices,
    request: IncomingMessage,
    response: ServerResponse,
    headers: IncomingHttpHeaders,
  ) {
    const { promise, resolve, reject } = Promise.withResolvers<void>()
    this.finished = promise
    this.#reject = reject
    this.#services = services
    this.#request = request
    this.#response = response
    this.#headers = headers
    this.#mayRepeat = request.method === 'GET' && !hasBody(request)
    const giveUp = (problem: Problem): void => {
      this.#stall = problem
      this.#controller?.abort(problem)
    }
    if (hasBody(request))
      this.#copy = new BodyCopy(services.copyRoom, upload(request, response, services.settings, giveUp))
    response.on('close', () => {
      this.#close()
      resolve()
    })
    this.#ask(services.upstreams.choose(this.#tried) as Upstream)
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller
    if (this.#isClosed) controller.abort(clientLeft)
    else if (this.#stall) controller.abort(this.#stall)
  }

  onResponseStart(controller: Dispatcher.DispatchController, status: number, headers: IncomingHttpHeaders): void {
    if (status < 200) return
    const upstream = this.#upstream
    const terms = parseResumeTerms(headers[RESUME_HEADER])
    if (terms) upstream.terms = terms
    upstream.idleLimit.replied(headers)
    if (status === 503) void this.#services.upstreams.doubt(upstream)
    const objection = this.#objectionTo(status, headers, terms !== undefined)
    if (objection) {
      controller.abort(objection)
      return
    }

    this.#phase = 'passing'
    this.#copy?.drop()
    if (terms) this.#resumption?.started(terms)
    else this.#forgetResumption()
    if (this.#isPaused) controller.pause()
    if (this.#writer) return
    const writer = new ReplyWriter(this.#response, this, this.#services.settings.stalledReaderSeconds * 1000)
    writer.start(status, headersForClient(headers, this.#response.getHeader('vary')))
    this.#writer = writer
    this.#isEncoded = 'content-encoding' in headers
  }

  // After a forward proxy's 407, undici reports the failure and then still delivers that attempt's body and end.
  onResponseData(controller: Dispatcher.DispatchController, chunk: Buffer): void {
    if (controller !== this.#controller) return
    this.#resumption?.passed(chunk)
    this.#writer?.write(chunk)
  }

  onResponseEnd(controller: Dispatcher.DispatchController): void {
    if (controller !== this.#controller) return
    this.#endAttempt()
    this.#forgetResumption()
    this.#writer?.end()
  }

  onResponseError(_: Dispatcher.DispatchController, error: Error): void {
    const wasSent = this.#controller !== undefined
    this.#endAttempt()
    if (this.#isClosed || this.#request.socket?.destroyed) return
    // A request that undici will not send says nothing about the upstream.
    if (!wasSent && !(error instanceof errors.InvalidArgumentError))
      this.#services.upstreams.setHealth(this.#upstream, false, error)

    if (error instanceof Problem) this.#fail(error, error)
    else if (error === notTaken) this.#resend()
    else if (this.#phase === 'asking' && !wasSent) this.#askNext(error)
    else if (!this.#resumption || this.#resumption.terms || isTimeout(error)) this.#recover(error)
    else void this.#services.upstreams.learnTerms(this.#upstream).then(() => this.#recover(error))
  }

  /** The client is not keeping up. */
  pause(): void {
    this.#isPaused = true
    if (this.#phase === 'passing') this.#controller?.pause()
  }

  resume(): void {
    this.#isPaused = false
    this.#controller?.resume()
  }

  checkSilence(now: number): void {
    const [resumption, controller] = [this.#resumption, this.#controller]
    if (!resumption) return
    if (!controller || this.#phase === 'resuming' || this.#isPaused || this.#copy?.hasMoved()) resumption.heard(now)
    if (!controller || !resumption.isSilent(now)) return
    resumption.heard(now)
    if (this.#phase === 'passing') {
      controller.abort(silent)
      return
    }
    // Without headers it may just be slow work, of a kind that sends no heartbeat.
    const question = resumption.describe(this.#pathToAskAgain)
    void this.#services.links.canResume(resumption.headers(this.#headers), question).then((canResume) => {
      if (canResume && this.#phase === 'asking' && this.#controller === controller) controller.abort(silent)
    })
  }

  get #upstream(): Upstream {
    return this.#tried.at(-1) as Upstream
  }

  get #isUploaded(): boolean {
    return !this.#copy || this.#request.complete
  }

  /** Undefined unless the request is a question. */
  get #askingPath(): string | undefined {
    const path = this.#request.url?.split('?', 1)[0] ?? ''
    return this.#request.method === 'POST' && isAskingPath(path) ? path : undefined
  }

  get #pathToAskAgain(): string | undefined {
    return !this.#wasLost && this.#copy?.isKept ? this.#askingPath : undefined
  }

  #ask(upstream: Upstream): void {
    const { settings, upstreams, links } = this.#services
    const request = this.#request
    const { method = 'GET', url = '' } = request
    if (settings.resumeSeconds > 0 && (method === 'GET' || method === 'POST') && url.startsWith('/v1/')) {
      this.#resumption = new Resumption(upstream)
      // If the upstream dies over a question, it is too late to ask for its terms.
      if (method === 'POST' && !upstream.terms) void upstreams.learnTerms(upstream)
      this.#headers[RESUME_HEADER] = this.#resumption.secret
      this.#unwatch ??= links.watched.add(this)
    }
    // A reply that is not a stream has no headers until the whole answer is there.
    const mayWaitForAnswer = method === 'POST' && request.headers.accept !== 'text/event-stream'
    this.#phase = 'asking'
    this.#dispatch(upstream, this.#resends > 0 || this.#tried.length > 0, {
      path: url,
      method,
      headers: this.#headers,
      // undici takes any iterable, though its types do not say so.
      body: (this.#copy?.read() ?? null) as Readable | null,
      headersTimeout: (mayWaitForAnswer ? settings.upstreamAnswerSeconds : settings.upstreamSilenceSeconds) * 1000,
    })
  }

  #dispatch(upstream: Upstream, isFresh: boolean, options: Dispatcher.DispatchOptions): void {
    const { settings, upstreams } = this.#services
    options.origin = upstream.origin
    options.path = upstream.prefix + options.path
    options.bodyTimeout = settings.upstreamSilenceSeconds * 1000
    this.#tried.push(upstream)
    this.#lane = upstreams.lane(upstream, isFresh)
    this.#lane.open++
    this.#lane.dispatcher.dispatch(options, this)
  }

  /** For a request that could not be sent. */
  #askNext(error: Error): void {
    const next = this.#services.upstreams.choose(this.#tried)
    if (next) this.#ask(next)
    else if (this.#resends > 0 && performance.now() < this.#resendUntil) this.#resend()
    else this.#fail(error)
  }

  /** For a request that may have arrived. */
  #recover(error: Error): void {
    if (this.#isClosed || this.#resumeSoon(error)) return
    if (this.#mayRepeat && !this.#writer && !isTimeout(error)) this.#repeat()
    else this.#fail(error)
  }

  #repeat(): void {
    this.#mayRepeat = false
    this.#ask(this.#services.upstreams.choose(this.#tried) ?? this.#upstream)
  }

  /** Why a reply that has just started is not for the client, if it is not. */
  #objectionTo(status: number, headers: IncomingHttpHeaders, hasTerms: boolean): Error | undefined {
    const isNotTaken = headers[RESUME_HEADER] === NOT_TAKEN
    if (this.#phase === 'asking') {
      const mayResend = performance.now() < this.#resendUntil && (!this.#copy || this.#copy.isKept)
      if (mayResend && isNotTaken && status === 503) return notTaken
      const isBroken = !hasTerms && isGatewayFailure(status, headers)
      return isBroken && this.#resumption?.terms && this.#askingPath ? gatewayFailed : undefined
    }
    if (isNotTaken && status === 404 && this.#pathToAskAgain) return notTaken
    if (!hasTerms) return isPassing(status) ? resumeFailed : resumeRefused
    // What a proxy has compressed is not what the API wrote.
    return this.#writer && (status !== this.#response.statusCode || this.#isEncoded) ? resumeRefused : undefined
  }

  /** For a question that was not stored. Every instance may be shutting down or starting, so it can take a while. */
  #resend(): void {
    if (this.#phase === 'resuming') this.#wasLost = true
    if (this.#resends === 0) this.#resendUntil = performance.now() + this.#services.settings.resumeSeconds * 1000
    this.#timer = setTimeout(() => this.#ask(this.#chooseAnother()), pauseMs(this.#resends++))
  }

  /** Returns false if the reply cannot be resumed, or no longer. */
  #resumeSoon(error: Error): boolean {
    const resumption = this.#resumption
    if (!resumption?.terms || error === resumeRefused) return false
    // A body that was not sent whole cannot have been stored.
    if (this.#phase === 'asking' && (isTimeout(error) || !(this.#isUploaded || this.#pathToAskAgain))) return false
    const silentMs = error === silent ? resumption.longestSilenceMs : 0
    const delayMs = resumption.nextPauseMs(this.#services.settings.resumeSeconds * 1000, silentMs)
    if (delayMs === undefined) return false
    if (this.#phase !== 'resuming') this.#services.logger.info(this.#logFields(error), 'resuming')
    this.#phase = 'resuming'
    if (!this.#pathToAskAgain) this.#copy?.drop()
    const hasHeaders = this.#writer !== undefined
    const send = (): void =>
      this.#dispatch(this.#chooseAnother(), true, {
        path: '/v1/replies/resume',
        method: 'POST',
        headers: resumption.headers(this.#headers),
        body: JSON.stringify(resumption.nextRequest(hasHeaders, this.#pathToAskAgain)),
        headersTimeout: resumeTimeoutMs + (hasHeaders ? 0 : resumption.longestSilenceMs),
      })
    this.#timer = setTimeout(send, delayMs)
    return true
  }

  /** Starts a new round of attempts, if possible not with the upstream that has just failed. */
  #chooseAnother(): Upstream {
    const failed = this.#upstream
    this.#tried = []
    return this.#services.upstreams.choose([failed]) ?? failed
  }

  #fail(error: Error, problem?: Problem): void {
    this.#forgetResumption()
    this.#copy?.drop()
    if (this.#writer || !problem) this.#services.logger.warn(this.#logFields(error), 'upstream failed')
    if (this.#writer) this.#writer.abort()
    else if (problem) this.#reject(problem)
    else if (isTimeout(error)) this.#reject(new Problem(504, 'upstream_timeout', 'The chat API did not reply in time.'))
    else this.#reject(new Problem(502, 'upstream_failed', 'The chat API could not be reached, or did not reply.'))
  }

  #close(): void {
    const resumption = this.#resumption
    // Before the headers, only the API knows whether leaving stops anything.
    const isWanted = this.#writer ? resumption?.terms?.wantsLeave : resumption?.terms && this.#isUploaded
    if (resumption && isWanted) this.#services.links.reportLeave(resumption.headers(this.#headers))
    this.#isClosed = true
    clearTimeout(this.#timer)
    this.#forgetResumption()
    this.#copy?.drop()
    this.#writer?.dispose()
    this.#controller?.abort(clientLeft)
  }

  #forgetResumption(): void {
    this.#resumption = undefined
    this.#unwatch?.()
    this.#unwatch = undefined
  }

  #endAttempt(): void {
    if (this.#lane) this.#lane.open--
    this.#lane = undefined
    this.#controller = undefined
  }

  #logFields(err: Error): object {
    return { requestId: this.#headers['x-request-id'], upstream: this.#upstream.origin, ...failureFields(err) }
  }
}
