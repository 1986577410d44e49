import { setTimeout as sleep } from 'node:timers/promises'
import type { Caller, Problem } from '@millrace/service'
import { mayUse } from '../access.ts'
import type { NamedModel } from '../model/model.ts'
import { refusal, storeRefusal } from '../refusals.ts'
import { shareTime } from '../share-time.ts'
import { ownerOf } from '../store/accounts.ts'
import { withFiles } from '../store/files.ts'
import { type Admitted, type Ask, findRepeat, firstEntries, storeQuestion } from './admission.ts'
import { readAttachment } from './attachments.ts'
import type { Keeper } from './keeper.ts'
import { OverloadWatch } from './overload.ts'
import { newId } from './placement.ts'
import { readRetried } from './retry.ts'
import type { Runs } from './runs.ts'
import type { Services } from './services.ts'

export interface Asked {
  answerId: string
  stopOnDisconnect: boolean
  /** The question was stored by this request, and is no repeat. */
  isNew?: boolean
}

const START_WAIT_MS = 15_000

/** Where every protocol's questions arrive. A question is either refused with nothing stored, or stored and started. */
export class Desk {
  readonly #services: Services
  readonly #runs: Runs
  readonly #keeper: Keeper
  readonly #overload: OverloadWatch
  /** Until the tools are ready. */
  #starting: Promise<void> | undefined

  constructor(services: Services, runs: Runs, keeper: Keeper) {
    this.#services = services
    this.#runs = runs
    this.#keeper = keeper
    this.#overload = new OverloadWatch(services.limits.eventLoopDelayMs)
    this.#starting = services.tools.ready.then(() => {
      this.#starting = undefined
    })
  }

  modelsFor(caller: Caller): NamedModel[] {
    return this.#services.models.filter((model) => mayUse(caller, model))
  }

  /** Why this instance should be sent no questions, if that is so. */
  unreadiness(): Problem | undefined {
    if (this.#keeper.draining) return refusal('draining', 'This server is shutting down.')
    if (this.#starting) return refusal('starting', 'This server is still indexing documents or reaching tool servers.')
    return this.#keeper.storeFailure && storeRefusal(this.#keeper.storeFailure)
  }

  async ask(ask: Ask): Promise<Asked> {
    const { database, limits } = this.#services
    const stopOnDisconnect = ask.stopOnDisconnect === true
    if (this.#starting) await Promise.race([this.#starting, sleep(START_WAIT_MS)])
    const repeated = await findRepeat(database.sql, ask)
    if (repeated) return { answerId: repeated, stopOnDisconnect }

    const unready = this.unreadiness()
    if (unready) throw unready
    if (this.#overload.overloaded || this.#runs.size >= limits.instanceAnswers) {
      throw refusal('overloaded', 'This server is too busy for a new question.')
    }
    const model = this.#chooseModel(ask)
    const job = {
      ...ask.options,
      caller: ask.caller,
      requestId: ask.requestId,
      traceparent: ask.traceparent,
      model: model.name,
      stopOnDisconnect,
    }
    const files = (ask.attachments ?? []).map(readAttachment)
    const retried =
      ask.retry === undefined ? undefined : await readRetried(this.#services, ownerOf(ask.caller), ask.retry)
    const admitted = {
      ask: retried ? { ...ask, regenerate: retried.questionId } : ask,
      questionId: newId(),
      answerId: newId(),
      model,
      job,
      files: files.map(({ info }) => info),
      inherited: retried?.inherited ?? [],
    }
    await shareTime()
    const start = (): Promise<string> => this.#runs.receive(admitted.answerId, () => this.#start(admitted))
    const bytes = files.map((file) => file.bytes)
    const answerId = await withFiles(database.sql, admitted.questionId, bytes, start)
    return { answerId, stopOnDisconnect, isNew: answerId === admitted.answerId }
  }

  #chooseModel({ caller, model: name }: Ask): NamedModel {
    const models = this.modelsFor(caller)
    const model = name === undefined ? models[0] : models.find((one) => one.name === name)
    if (model) return model
    throw refusal('unknown_model', `model must be one of those offered: ${models.map((one) => one.name).join(', ')}`)
  }

  async #start(admitted: Admitted): Promise<string> {
    const { database, logs, notices } = this.#services
    const { ask, answerId, job } = admitted
    const owner = ownerOf(ask.caller)
    const stored = await database.sql.transaction().execute(async (transaction) => {
      // A caller's questions take turns, across instances, so that their keys and limits hold.
      await database.lock(transaction, owner)
      return (await findRepeat(transaction, ask)) ?? storeQuestion(this.#services, transaction, admitted)
    })
    if (typeof stored === 'string') return stored

    const hold = logs.hold(answerId)
    hold.log.extend(0, 0, firstEntries(stored, admitted))
    this.#runs.start(stored, job, hold)
    notices.announce(owner, { type: 'answer', data: { ...stored, status: 'running' } })
    notices.announce(owner, { type: 'session', data: { sessionId: stored.sessionId, change: 'updated' } })
    return answerId
  }
}
