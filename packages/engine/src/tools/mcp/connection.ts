import { addAbortListener } from 'node:events'
import { cut, wellFormed } from '@millrace/protocol'
import { type CallToolResult, Client, ProtocolError } from '@modelcontextprotocol/client'
import manifest from '../../../package.json' with { type: 'json' }
import { untilAborted } from '../../abort.ts'
import type { ToolLimits } from '../settings.ts'
import type { ToolContext } from '../tool.ts'
import { type Definition, type LeftOut, readDefinition } from './definition.ts'
import type { Endpoint, ServerTransport } from './endpoint.ts'
import { Interruption, reasonFor, refusesSession, SessionLost } from './failure.ts'
import { currentCall, GRACE_MS } from './http.ts'
import { unsealTool } from './seal.ts'

/** Above any deadline of ours, in place of the client's own minute. */
const LONGEST_WAIT_MS = 301_000
const PROGRESS_MESSAGE_LENGTH = 500

/** `discover` finds out which revision a server speaks. `initialize` takes it for one with sessions. */
export type Handshake = 'discover' | 'initialize'

/** What a server has to offer. */
export interface Listing {
  tools: (Definition | LeftOut)[]
  instructions: string | undefined
  protocolVersion: string | undefined
}

export interface ConnectionObserver {
  toolsChanged(): void
  closed(reason: Interruption | undefined): void
}

/** One session with a server, or its stateless equivalent. The client cannot renew a session, so each has its own. */
export class Connection {
  readonly #client = new Client(
    { name: 'millrace', version: manifest.version },
    { versionNegotiation: { mode: 'auto' }, inputRequired: { autoFulfill: false }, logger: {} },
  )
  readonly #transport: ServerTransport
  readonly #limits: ToolLimits
  readonly #calls = new Set<Promise<unknown>>()
  readonly #listens: boolean
  #subscription: Promise<unknown> | undefined

  constructor(endpoint: Endpoint, limits: ToolLimits, observer: ConnectionObserver) {
    this.#transport = endpoint.createTransport()
    this.#limits = limits
    this.#listens = !endpoint.isPersonal
    this.#client.setNotificationHandler('notifications/tools/list_changed', observer.toolsChanged)
    this.#client.onclose = () => observer.closed(this.#transport.ending)
  }

  get isBusy(): boolean {
    return this.#calls.size > 0
  }

  async open(handshake: Handshake, signal: AbortSignal): Promise<void> {
    const prior = handshake === 'initialize' ? ({ kind: 'legacy' } as const) : undefined
    await this.#within(signal, this.#client.connect(this.#transport, { signal, prior, timeout: LONGEST_WAIT_MS }))
  }

  async list(signal: AbortSignal): Promise<Listing> {
    if (this.#listens) this.#subscribe()
    const options = { signal, cacheMode: 'bypass', timeout: LONGEST_WAIT_MS } as const
    const { tools } = await this.#within(signal, this.#client.listTools(undefined, options))
    return {
      tools: tools.map(unsealTool).map(readDefinition),
      instructions: this.#client.getInstructions(),
      protocolVersion: this.#client.getNegotiatedProtocolVersion(),
    }
  }

  call(tool: Definition, input: Record<string, unknown>, context: ToolContext): Promise<CallToolResult> {
    const call = this.#call(tool, input, context)
    this.#calls.add(call)
    return call.finally(() => this.#calls.delete(call))
  }

  async #call(tool: Definition, input: Record<string, unknown>, context: ToolContext): Promise<CallToolResult> {
    const { timeoutSeconds, maxCallSeconds } = this.#limits
    const cancel = new AbortController()
    const hangUp = new AbortController()
    const interrupt = (reason: Interruption): void => cancel.abort(reason)
    const stop = addAbortListener(context.signal, () => interrupt(new Interruption('the answer was stopped')))
    // The client's own cap on the total sends no cancellation.
    const cap = setTimeout(interrupt, maxCallSeconds * 1000, new Interruption(`it took over ${maxCallSeconds} s`))
    const call = currentCall.run({ interrupt, hangUp: hangUp.signal }, () =>
      this.#client.callTool(
        { name: tool.name, arguments: input },
        {
          // The model reads any result, and a call that ran must not be reported as failed over its shape.
          toolDefinition: { name: tool.name, inputSchema: { ...tool.parameters, type: 'object' } },
          signal: cancel.signal,
          timeout: timeoutSeconds * 1000,
          resetTimeoutOnProgress: true,
          onprogress: ({ progress, total, message }) =>
            context.progress({
              progress,
              total,
              message: message && wellFormed(cut(message, PROGRESS_MESSAGE_LENGTH)),
            }),
        },
      ),
    )
    try {
      const result = await call
      setTimeout(() => hangUp.abort(), GRACE_MS).unref()
      return result
    } catch (error) {
      hangUp.abort()
      if (await this.#isSessionLost(error, cancel.signal)) throw new SessionLost(reasonFor(error))
      throw error instanceof ProtocolError ? error : (cancel.signal.reason ?? this.#transport.ending ?? error)
    } finally {
      clearTimeout(cap)
      stop[Symbol.dispose]()
    }
  }

  /**
   * Whether a call was turned away, unrun, for its session. A gateway or a tool can give the same status after the
   * work is done, so it counts only if a harmless request is turned away too.
   */
  async #isSessionLost(error: unknown, cancelled: AbortSignal): Promise<boolean> {
    if (this.#transport.sessionId === undefined || !refusesSession(error)) return false
    const timeout = this.#limits.connectTimeoutSeconds * 1000
    return this.#client
      .request({ method: 'tools/list' }, { signal: cancelled, timeout })
      .then(() => false, refusesSession)
  }

  /** Resolves when the calls that are under way have their own outcomes. */
  async drained(): Promise<void> {
    await Promise.allSettled(this.#calls)
  }

  async close(): Promise<void> {
    await this.#transport.end()
    await this.#client.close()
  }

  /** The client ignores the signal at times, and says only "closed" of a transport that knows why. */
  #within<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
    return untilAborted(work, signal).catch((error) => {
      throw this.#transport.ending ?? error
    })
  }

  /** Stateless servers announce changes only to those who ask. Without it, the next listing still finds them. */
  #subscribe(): void {
    if (this.#client.getProtocolEra() !== 'modern' || !this.#client.getServerCapabilities()?.tools?.listChanged) return
    this.#subscription ??= this.#client
      .listen({ toolsListChanged: true })
      .then(({ closed }) => closed)
      .catch(() => {})
      .finally(() => {
        this.#subscription = undefined
      })
  }
}
