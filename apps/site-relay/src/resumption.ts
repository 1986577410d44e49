import { randomUUID } from 'node:crypto'
import type { IncomingHttpHeaders } from 'node:http'
import { type LostQuestion, RESUME_HEADER, type ResumeRequest, type ResumeTerms } from '@millrace/service'
import { Tail } from './tail.ts'
import type { Upstream } from './upstreams.ts'

/** The pause after a number of failures in a row. It is partly random, so that broken replies do not all return at once. */
export function pauseMs(failures: number): number {
  return failures === 0 ? 0 : Math.min(25 * 2 ** failures, 1000) * (1 - Math.random() / 2)
}

/** What the relay knows of one reply in order to resume it: a secret, how far it has come, and since when it is broken. */
export class Resumption {
  readonly secret = randomUUID()
  readonly #upstream: Upstream
  readonly #sentAt = performance.now()
  #terms: ResumeTerms | undefined
  #tail: Tail | undefined
  #attempts = 0
  #failures = 0
  #brokenAt = 0
  #bytesAtBreak = -1
  #heardAt = performance.now()
  #bytesHeard = 0

  constructor(upstream: Upstream) {
    this.#upstream = upstream
  }

  /** The reply's own, or before its headers those that the upstream last gave. */
  get terms(): ResumeTerms | undefined {
    return this.#terms ?? this.#upstream.terms
  }

  /** Two heartbeats, and some time for a busy API. */
  get longestSilenceMs(): number {
    return this.terms ? this.terms.heartbeatSeconds * 2000 + 2000 : Infinity
  }

  get #bytes(): number {
    return this.#tail?.bytes ?? 0
  }

  /** Notes the headers of an attempt. */
  started(terms: ResumeTerms): void {
    this.#terms = terms
    this.heard(performance.now())
  }

  /** Notes bytes that the client will get. */
  passed(chunk: Buffer): void {
    this.#tail ??= new Tail()
    this.#tail.push(chunk)
  }

  /** Starts the count of silence afresh. */
  heard(now: number): void {
    this.#heardAt = now
    this.#bytesHeard = this.#bytes
  }

  /** Asked now and then, so that a chunk costs no look at the clock. */
  isSilent(now: number): boolean {
    if (this.#bytes !== this.#bytesHeard) this.heard(now)
    return now - this.#heardAt > this.longestSilenceMs
  }

  /** How long to wait before the next attempt. Undefined once no byte has come through for `patienceMs`. */
  nextPauseMs(patienceMs: number, silentMs: number): number | undefined {
    const now = performance.now()
    if (this.#bytes !== this.#bytesAtBreak) {
      this.#bytesAtBreak = this.#bytes
      this.#brokenAt = now - silentMs
      this.#failures = 0
    }
    return this.#failures === 0 || now - this.#brokenAt < patienceMs ? pauseMs(this.#failures++) : undefined
  }

  /** `path` is that of a question which the relay can send again. */
  describe(path: string | undefined): LostQuestion | undefined {
    return path ? { path, ageMs: Math.ceil(performance.now() - this.#sentAt) } : undefined
  }

  nextRequest(hasHeaders: boolean, path: string | undefined): ResumeRequest {
    const tail = this.#tail?.read().toString('base64') ?? ''
    return { attempt: ++this.#attempts, hasHeaders, bytes: this.#bytes, tail, request: this.describe(path) }
  }

  /** For a request about this reply. The token is for a gateway in between, and for a secret that the API does not know. */
  headers(original: IncomingHttpHeaders): IncomingHttpHeaders {
    const kept = Object.entries(original).filter(([name]) => !/^(content-|accept|if-|range$)/.test(name))
    return { ...Object.fromEntries(kept), 'content-type': 'application/json', [RESUME_HEADER]: this.secret }
  }
}
