import { computed } from '@preact/signals-core'
import type { Client } from '../client/client.ts'
import { deliverResult, type LocalTool, runTool } from '../client/tools.ts'
import type { ToolUpdate } from '../events.ts'
import type { Answer } from '../replies.ts'
import type { ClientTool, ToolResultRequest } from '../requests.ts'
import { Alarm } from './alarm.ts'
import type { Connection } from './connection.ts'
import type { Outgoing } from './outgoing.ts'
import { hasStatus } from './problems.ts'
import { readJson, type TextStorage, writeJson } from './storage.ts'

/** Runs `work` once no other store that shares the storage holds `name`. Rejects if `signal` ends the wait. */
export type Lock = (name: string, signal: AbortSignal, work: () => Promise<void>) => Promise<void>

interface Parts {
  client: Client
  connection: Connection
  storage: TextStorage
  closed: AbortSignal
  lock: Lock
  tools(): LocalTool[]
  /** The running answer of the open chat. */
  live(): Answer | undefined
  onUnkept(): void
}

/** What is stored of an answer whose question was asked here, with tools. */
interface Asked {
  /** The question's id in the outbox, which names the lock. */
  id: string
  answerId: string
  names: string[]
  askedAt: number
  /** What the model is to be told of each call that has begun. */
  outcomes: ToolResultRequest[]
}

const PREFIX = 'tools/'
const INTERRUPTED = 'The page was closed or reloaded while this tool ran. Whether it took effect is unknown.'
const MISSING = 'The page that the user has open now does not have this tool.'
const FORGOTTEN_AFTER_MS = 24 * 60 * 60 * 1000

/**
 * Runs the calls that answers make to the page's own tools, and delivers the results. Only the storage from which a
 * question was asked runs its calls, and a call is stored before it starts, so neither a reload nor another device
 * repeats one.
 */
export class ClientTools {
  readonly #parts: Parts
  readonly #alarm: Alarm
  /** This window's questions that are still in the outbox. Each function gives the waiting lock its answer, if one came. */
  readonly #reserved = new Map<string, (asked?: Asked) => void>()

  constructor(parts: Parts) {
    this.#parts = parts
    this.#alarm = new Alarm(parts.connection.patienceMs)
  }

  /** Takes up what an earlier page left. */
  start(): void {
    const { storage, tools, live, closed } = this.#parts
    for (const key of storage.keys().filter((key) => key.startsWith(PREFIX))) {
      const asked = readJson<Asked>(storage, key)
      if (!asked || Date.now() - asked.askedAt > FORGOTTEN_AFTER_MS) storage.delete(key)
      else if (asked.outcomes.length > 0 || tools().some(({ name }) => asked.names.includes(name)))
        this.#serve(asked.id, asked)
    }
    const waits = computed(() => String([live()?.answerId, ...waitingCalls(live()).map(({ callId }) => callId)]))
    const unsubscribe = waits.subscribe(() => this.#alarm.wake())
    closed.addEventListener('abort', () => {
      unsubscribe()
      for (const id of this.#reserved.keys()) this.onLeft(id)
      this.#alarm.wake()
    })
  }

  /** For a question's `tools`. */
  declare(): ClientTool[] | undefined {
    const declared = this.#parts.tools().map(({ name, description, parameters }) => ({ name, description, parameters }))
    return declared.length > 0 ? declared : undefined
  }

  /** Takes the lock at once, so that the calls run in this window even if another sends the question. */
  onAdded({ id, request }: Outgoing): void {
    if (request.tools?.length) this.#serve(id, new Promise((resolve) => this.#reserved.set(id, resolve)))
  }

  onAccepted({ id, request }: Outgoing, answerId: string): void {
    if (!request.tools?.length) return
    const names = request.tools.map(({ name }) => name)
    const asked = this.#read(answerId) ?? { id, answerId, names, askedAt: Date.now(), outcomes: [] }
    this.#save(asked)
    const handOver = this.#reserved.get(id)
    if (handOver) handOver(asked)
    else this.#serve(id, asked)
  }

  /** A question has left the outbox, with or without an answer. */
  onLeft(id: string): void {
    this.#reserved.get(id)?.()
    this.#reserved.delete(id)
  }

  #serve(id: string, coming: Asked | Promise<Asked | undefined>): void {
    const { lock, closed } = this.#parts
    lock(PREFIX + id, closed, async () => {
      const asked = await coming
      if (asked) await this.#serveUntilEnded(asked)
    }).catch(() => {})
  }

  async #serveUntilEnded(asked: Asked): Promise<void> {
    const { storage, closed } = this.#parts
    const ended = new AbortController()
    const signal = AbortSignal.any([ended.signal, closed])
    const underWay = new Map<string, Promise<unknown>>()
    while (!signal.aborted) {
      const slept = this.#alarm.sleep()
      const calls = await this.#callsThatWait(asked.answerId)
      if (!calls) {
        storage.delete(PREFIX + asked.answerId)
        ended.abort()
        return
      }
      for (const call of calls.filter(({ callId }) => !underWay.has(callId) && !signal.aborted)) {
        // A delivery that failed is tried again in a later round, from the outcome that was kept.
        const answering = this.#answer(asked, call, signal).catch(() => underWay.delete(call.callId))
        underWay.set(call.callId, answering)
      }
      await slept
    }
    // The lock is held until each outcome is stored, for the store that takes this one's place.
    await Promise.all(underWay.values())
  }

  /** Undefined once the answer has ended. A stream may be replaying old calls, so only the server says that one waits. */
  async #callsThatWait(answerId: string): Promise<ToolUpdate[] | undefined> {
    const { client, connection, live, closed } = this.#parts
    const isFollowed = connection.isWanted && live()?.answerId === answerId
    if (isFollowed && waitingCalls(live()).length === 0) return []
    try {
      const answer = await connection.prioritize(client.getAnswer(answerId, { signal: closed }), true)
      return answer.status === 'running' ? waitingCalls(answer) : undefined
    } catch (error) {
      return hasStatus(error, 404) ? undefined : []
    }
  }

  async #answer(asked: Asked, call: ToolUpdate, signal: AbortSignal): Promise<void> {
    const { client, connection, tools } = this.#parts
    const { answerId } = asked
    const { callId } = call
    const kept = [...asked.outcomes, ...(this.#read(answerId)?.outcomes ?? [])]
    let outcome = kept.findLast((one) => one.callId === callId)
    if (!outcome) {
      const tool = tools().find(({ name }) => name === call.name)
      if (tool && !tool.run) return
      this.#keep(asked, { callId, error: INTERRUPTED })
      outcome = tool ? await runTool(tool, call, signal) : { callId, error: MISSING }
      this.#keep(asked, outcome)
    }
    await deliverResult(outcome, (body) =>
      connection.prioritize(client.sendToolResult(answerId, body, { signal }), true),
    )
  }

  #keep(asked: Asked, outcome: ToolResultRequest): void {
    const stored = this.#read(asked.answerId)
    const others = (stored ?? asked).outcomes.filter(({ callId }) => callId !== outcome.callId)
    asked.outcomes = [...others, outcome]
    // What the answer's end or a sign-out has erased stays erased.
    if (stored) this.#save(asked)
  }

  #read(answerId: string): Asked | undefined {
    return readJson(this.#parts.storage, PREFIX + answerId)
  }

  #save(asked: Asked): void {
    if (!writeJson(this.#parts.storage, PREFIX + asked.answerId, asked)) this.#parts.onUnkept()
  }
}

function waitingCalls(answer: Answer | undefined): ToolUpdate[] {
  return answer?.tools.filter(({ status, expiresAt }) => status === 'awaiting_client' && expiresAt) ?? []
}
