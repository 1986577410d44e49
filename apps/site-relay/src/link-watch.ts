import type { IncomingHttpHeaders } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { type LostQuestion, TransientSet } from '@millrace/service'
import { pauseMs } from './resumption.ts'
import type { Upstream, Upstreams } from './upstreams.ts'

export interface Watched {
  checkSilence(now: number): void
}

const checkEveryMs = 500
const replyTimeoutMs = 5000
const lastLeavesMs = 1000

/** A refusal that another instance, or a later try, may not repeat. */
export function isPassing(status: number): boolean {
  return status >= 500 || status === 429 || status === 408
}

/** Tells a silent link from a slow reply, and tells the API a client that left from a link that broke. */
export class LinkWatch {
  readonly watched = new TransientSet<Watched>()
  readonly #upstreams: Upstreams
  readonly #resumeSeconds: () => number
  readonly #leaves = new Set<Promise<void>>()
  readonly #timer: NodeJS.Timeout
  #isClosed = false

  constructor(upstreams: Upstreams, resumeSeconds: () => number) {
    this.#upstreams = upstreams
    this.#resumeSeconds = resumeSeconds
    this.#timer = setInterval(() => {
      const now = performance.now()
      for (const one of this.watched) one.checkSilence(now)
    }, checkEveryMs).unref()
  }

  /** Whether a silent connection can be given up: the API has begun its reply, or would take its question again. */
  async canResume(headers: IncomingHttpHeaders, question: LostQuestion | undefined): Promise<boolean> {
    const query = question ? `?path=${question.path}&ageMs=${question.ageMs}` : ''
    return (await this.#post(`check${query}`, headers, true)) === 204
  }

  /** Says that a reply's client has left. While the link is down, it keeps trying. */
  reportLeave(headers: IncomingHttpHeaders): void {
    const deadline = performance.now() + this.#resumeSeconds() * 1000
    const report = async (): Promise<void> => {
      for (let failures = 0; !this.#isClosed && performance.now() < deadline; failures++) {
        if (failures > 0) await sleep(pauseMs(failures))
        if (!isPassing(await this.#post('leave', headers, failures > 0))) return
      }
    }
    const reporting = report().finally(() => this.#leaves.delete(reporting))
    this.#leaves.add(reporting)
  }

  async close(): Promise<void> {
    clearInterval(this.#timer)
    await Promise.race([Promise.all(this.#leaves), sleep(lastLeavesMs, undefined, { ref: false })])
    this.#isClosed = true
  }

  /** Resolves with the status, which is 502 where there is none. */
  async #post(action: string, headers: IncomingHttpHeaders, isFresh: boolean): Promise<number> {
    if (this.#isClosed) return 502
    const upstream = this.#upstreams.choose([]) as Upstream
    const { origin, prefix } = upstream
    const lane = this.#upstreams.lane(upstream, isFresh)
    lane.open++
    try {
      const path = `${prefix}/v1/replies/${action}`
      const signal = AbortSignal.timeout(replyTimeoutMs)
      const { statusCode, body } = await lane.dispatcher.request({ origin, path, method: 'POST', headers, signal })
      await body.dump()
      return statusCode
    } catch {
      return 502
    } finally {
      lane.open--
    }
  }
}
