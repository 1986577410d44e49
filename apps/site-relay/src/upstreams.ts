import {
  createDispatcher,
  type Logger,
  parseResumeTerms,
  type RawSettings,
  RESUME_HEADER,
  type ResumeTerms,
} from '@millrace/service'
import type { Dispatcher } from 'undici'
import { failureFields } from './failure-fields.ts'
import { IdleLimit, SHORTEST_IDLE_MS } from './idle-limit.ts'
import type { RelaySettings } from './settings.ts'

export interface Upstream {
  origin: string
  /** What goes before each request's path; usually empty. */
  prefix: string
  isHealthy: boolean
  /** It has replied with 503, and is left out until a check says what that meant. */
  isInDoubt: boolean
  /** It has passed a check at some time. */
  hasBeenChecked: boolean
  /** Set once it has shown that it resumes replies. */
  terms?: ResumeTerms | undefined
  idleLimit: IdleLimit
}

/** A share of the connections. Whoever dispatches through it counts itself in `open` until its request is over. */
export interface Lane {
  dispatcher: Dispatcher
  open: number
  /** How long a connection is kept idle, unless its replies announce a time. With 0, each request gets a new one. */
  idleMs: number
}

/** undici scans all of a pool's connections for each request, so thousands of streams are spread over small pools. */
const laneWidth = 128
const probeTimeoutMs = 3000
const probeReuseMs = 1000

const connectionOptions = {
  // A connection for each stream, so that one stalled reader holds up no other.
  allowH2: false,
  connectTimeout: 5000,
}

/** The chat APIs: which to try, and the connections to them. */
export class Upstreams {
  #all: Upstream[] = []
  readonly #lanes: Lane[] = []
  readonly #raw: RawSettings
  readonly #logger: Logger
  #checkEveryMs = 0
  readonly #probes: Dispatcher
  #turn = 0
  #timer: NodeJS.Timeout | undefined
  #check: Promise<unknown> | undefined
  #checkAgainAt = 0

  constructor(raw: RawSettings, settings: RelaySettings, logger: Logger) {
    this.#raw = raw
    this.#logger = logger
    this.#probes = createDispatcher(raw, { ...connectionOptions, keepAliveTimeout: SHORTEST_IDLE_MS })
    this.configure(settings)
  }

  /** An upstream that stays keeps what is known of it. Replies that are open to one that goes run to their end. */
  configure(settings: RelaySettings): void {
    const before = this.#all
    this.#all = settings.upstreams.map(({ origin, pathname }) => {
      const prefix = pathname.replace(/\/+$/, '')
      return before.find((one) => one.origin === origin && one.prefix === prefix) ?? this.#create(origin, prefix)
    })
    for (const upstream of before) if (!this.#all.includes(upstream)) upstream.idleLimit.stop()
    this.#checkEveryMs = settings.healthCheckSeconds * 1000
  }

  /** The healthy ones take turns. The others are a last resort, since one may be back before a check has seen it. */
  choose(tried: Upstream[]): Upstream | undefined {
    const untried = this.#all.filter((upstream) => !tried.includes(upstream))
    const healthy = untried.filter(({ isHealthy, isInDoubt }) => isHealthy && !isInDoubt)
    const choices = healthy.length > 0 ? healthy : untried
    return choices[this.#turn++ % choices.length]
  }

  /** `isFresh`: each request gets a new connection, since what broke one may have left the idle ones dead too. */
  lane(upstream: Upstream, isFresh: boolean): Lane {
    const idleMs = isFresh ? 0 : upstream.idleLimit.ms
    let lane = this.#lanes.find((one) => one.open < laneWidth && one.idleMs === idleMs)
    if (!lane) {
      const options = { ...connectionOptions, ...(isFresh ? { pipelining: 0 } : { keepAliveTimeout: idleMs }) }
      lane = { dispatcher: createDispatcher(this.#raw, options), open: 0, idleMs }
      this.#lanes.push(lane)
    }
    return lane
  }

  setHealth(upstream: Upstream, isHealthy: boolean, err?: unknown): void {
    if (upstream.isHealthy === isHealthy) return
    upstream.isHealthy = isHealthy
    if (isHealthy) this.#logger.info({ upstream: upstream.origin }, 'upstream is up')
    else this.#logger.warn({ upstream: upstream.origin, ...failureFields(err) }, 'upstream is down')
  }

  /** A 503 may be the first sign of a drain, or concern one request alone. */
  async doubt(upstream: Upstream): Promise<void> {
    if (this.#all.length === 1 || !upstream.isHealthy || upstream.isInDoubt) return
    upstream.isInDoubt = true
    await this.#probe(upstream)
    upstream.isInDoubt = false
  }

  /** Finds out whether an upstream resumes replies, unless it has shown that already. */
  async learnTerms(upstream: Upstream): Promise<void> {
    if (!upstream.terms && !upstream.hasBeenChecked) await this.#checkAll()
  }

  /** A lone upstream is tried whatever its health, so it is not watched. */
  watchHealth(): void {
    clearInterval(this.#timer)
    if (this.#all.length === 1) return
    this.#timer = setInterval(() => this.#checkAll(), this.#checkEveryMs)
    this.#checkAll()
  }

  async isAnyReady(): Promise<boolean> {
    if (performance.now() >= this.#checkAgainAt) await this.#checkAll()
    return this.#all.some(({ isHealthy }) => isHealthy)
  }

  /** The keys that personal keys are signed with, from the first upstream that gives them. */
  async fetchSigningKeys(): Promise<unknown> {
    const tried: Upstream[] = []
    let failure: unknown
    for (let upstream = this.choose(tried); upstream; upstream = this.choose(tried)) {
      tried.push(upstream)
      try {
        const { statusCode, body } = await this.#get(upstream, '/v1/jwks.json')
        if (statusCode === 200) return await body.json()
        await body.dump()
        failure = new Error(`${upstream.origin} answered ${statusCode}`)
      } catch (error) {
        failure = error
      }
    }
    throw failure
  }

  async close(): Promise<void> {
    clearInterval(this.#timer)
    for (const { idleLimit } of this.#all) idleLimit.stop()
    await this.#check
    await Promise.all([this.#probes.destroy(), ...this.#lanes.map(({ dispatcher }) => dispatcher.destroy())])
  }

  #create(origin: string, prefix: string): Upstream {
    const idleLimit = new IdleLimit({
      createDispatcher: (options) => createDispatcher(this.#raw, { ...connectionOptions, ...options }),
      ping: (dispatcher) => this.#get(upstream, '/readyz', dispatcher),
    })
    const upstream: Upstream = { origin, prefix, isHealthy: true, isInDoubt: false, hasBeenChecked: false, idleLimit }
    return upstream
  }

  #checkAll(): Promise<unknown> {
    this.#check ??= Promise.all(this.#all.map((upstream) => this.#probe(upstream))).then(() => {
      this.#check = undefined
      this.#checkAgainAt = performance.now() + probeReuseMs
    })
    return this.#check
  }

  #get({ origin, prefix }: Upstream, path: string, dispatcher = this.#probes): Promise<Dispatcher.ResponseData> {
    return dispatcher.request({
      origin,
      path: prefix + path,
      method: 'GET',
      signal: AbortSignal.timeout(probeTimeoutMs),
    })
  }

  /** Any reply below 500 counts, since a gateway in between may let only `/v1/` through. */
  async #probe(upstream: Upstream): Promise<void> {
    try {
      const { statusCode, headers, body } = await this.#get(upstream, '/readyz')
      await body.dump()
      upstream.terms = parseResumeTerms(headers[RESUME_HEADER]) ?? upstream.terms
      if (statusCode >= 500) throw Object.assign(new Error('not ready'), { code: `HTTP_${statusCode}` })
      upstream.hasBeenChecked = true
      this.setHealth(upstream, true)
    } catch (error) {
      this.setHealth(upstream, false, error)
    }
  }
}
