import { hash } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { type AnswerIds, type AskRequest, wellFormed } from '@millrace/protocol'
import type { Caller, Problem } from '@millrace/service'
import { counted } from '@millrace/service'
import { mayUse } from '../access.ts'
import { type Entry, serialize } from '../log/entry.ts'
import type { NamedModel } from '../model/model.ts'
import { limitReached, refusal, storeRefusal } from '../refusals.ts'
import { shareTime } from '../share-time.ts'
import { accountsOf, ownerOf } from '../store/accounts.ts'
import { findAnswerByKey, insertAnswer } from '../store/answers.ts'
import { withFiles } from '../store/files.ts'
import { insertPart } from '../store/log-parts.ts'
import { countRunning } from '../store/running.ts'
import type { Sql } from '../store/schema.ts'
import { countQuestion } from '../store/usage.ts'
import { estimateFiles, type FileInfo, readAttachment } from './attachments.ts'
import type { Job, JobOptions } from './job.ts'
import type { Keeper } from './keeper.ts'
import { outputLimit } from './model-call.ts'
import { offeredTools } from './offered-tools.ts'
import { OverloadWatch } from './overload.ts'
import { newId, type Placed, type Placing, placeQuestion } from './placement.ts'
import { promptRoom, systemMessages } from './prompt.ts'
import type { Runs } from './runs.ts'
import type { Services } from './services.ts'
import { estimateMessages, estimateTokens, estimateTools } from './tokens.ts'

export interface Ask extends AskRequest, Placing {
  caller: Caller
  requestId: string
  traceparent?: string | undefined
  /** Tells a repeat of this request from another one. */
  requestHash: string
  idempotencyKey?: string | undefined
  options?: JobOptions | undefined
}

export interface Asked {
  answerId: string
  stopOnDisconnect: boolean
}

interface Admitted {
  ask: Ask
  questionId: string
  answerId: string
  model: NamedModel
  job: Job
  files: FileInfo[]
}

const START_WAIT_MS = 15_000
const KEY_LIFETIME_MS = 24 * 60 * 60 * 1000
/** A question that leaves the model less than this to answer in can never fit. */
const FEWEST_ANSWER_TOKENS = 16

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
    const admitted = { ask, questionId: newId(), answerId: newId(), model, job, files: files.map(({ info }) => info) }
    await shareTime()
    const start = (): Promise<string> => this.#runs.receive(admitted.answerId, () => this.#start(admitted))
    const bytes = files.map((file) => file.bytes)
    return { answerId: await withFiles(database.sql, admitted.questionId, bytes, start), stopOnDisconnect }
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
      return (await findRepeat(transaction, ask)) ?? this.#store(transaction, admitted)
    })
    if (typeof stored === 'string') return stored

    const hold = logs.hold(answerId)
    hold.log.extend(0, 0, firstEntries(stored, job))
    this.#runs.start(stored, job, hold)
    notices.announce(owner, { type: 'answer', data: { ...stored, status: 'running' } })
    notices.announce(owner, { type: 'session', data: { sessionId: stored.sessionId, change: 'updated' } })
    return answerId
  }

  async #store(transaction: Sql, admitted: Admitted): Promise<AnswerIds> {
    const { instanceId, limits, budgets } = this.#services
    const { ask, questionId, answerId, model, job, files } = admitted
    const accounts = accountsOf(ask.caller)
    const message = wellFormed(ask.message ?? '')
    const question = { ...ask, questionId, answerId, message, files, mostAnswers: limits.sessionAnswers }
    const placed = await placeQuestion(transaction, accounts.caller, question)
    const { ids } = placed
    const questionTokens = estimateTokens(placed.message) + estimateFiles(placed.files)
    const inputTokens = this.#estimateInput(admitted, placed, questionTokens)
    await this.#holdToLimits(transaction, accounts.caller)

    const entries = firstEntries(ids, job)
    await insertAnswer(
      transaction,
      {
        id: answerId,
        session_id: ids.sessionId,
        question_id: ids.questionId,
        ordinal: placed.ordinal,
        status: 'running',
        request_key: requestKeyOf(ask),
        request_hash: ask.requestHash,
        job: JSON.stringify(job),
        tokens: questionTokens,
        feedback: null,
        created_at: Date.now(),
      },
      {
        answer_id: answerId,
        session_id: ids.sessionId,
        owner: accounts.caller,
        tenant_account: accounts.tenant,
        site_account: accounts.site ?? null,
        instance_id: instanceId,
        epoch: 0,
        end_position: entries.length,
        stop_requested: 0,
        reserved_tokens: 0,
        reserved_cost: 0,
      },
    )
    await insertPart(transaction, { answerId, epoch: 0, start: 0, end: entries.length, entries: serialize(entries) })
    const maxOutputTokens = outputLimit(model, job.maxOutputTokens, inputTokens)
    const fence = { answerId, epoch: 0 }
    await budgets.reserve(transaction, { caller: ask.caller, fence, model, inputTokens, maxOutputTokens })
    return ids
  }

  /** The size of the first prompt. Refuses a question that would not fit even with no history. */
  #estimateInput({ model, job }: Admitted, placed: Placed, questionTokens: number): number {
    const system = estimateMessages(systemMessages(model, job))
    const least = questionTokens + system + estimateTools(offeredTools(this.#services, job))
    if (least + FEWEST_ANSWER_TOKENS > model.contextTokens) {
      const sizes = `about ${least} tokens, and the context of ${model.name} holds ${model.contextTokens}`
      throw refusal('question_too_large', `With its attachments and instructions the question is ${sizes}.`)
    }
    const history = placed.tokensBefore + estimateMessages(job.context?.filter(({ role }) => role !== 'system') ?? [])
    return Math.max(least, Math.min(least + history, promptRoom(model)))
  }

  async #holdToLimits(transaction: Sql, owner: string): Promise<void> {
    const { questionsPerMinute, runningAnswers } = this.#services.limits
    const { questions, window_end: windowEnd } = await countQuestion(transaction, owner, Date.now())
    if (questions > questionsPerMinute) {
      const detail = `A caller may ask ${counted(questionsPerMinute, 'question')} a minute.`
      throw limitReached('rate_limited', detail, { questionsPerMinute }, windowEnd)
    }
    if ((await countRunning(transaction, owner)) >= runningAnswers) {
      const detail = `A caller may have ${counted(runningAnswers, 'answer')} running. The limit lifts when one of them ends.`
      throw refusal('too_many_answers', detail, { limit: { runningAnswers } })
    }
  }
}

function firstEntries(ids: AnswerIds, { model }: Job): Entry[] {
  return [
    { type: 'session', data: ids },
    { type: 'metadata', data: { model } },
  ]
}

function requestKeyOf({ caller, idempotencyKey }: Ask): string | null {
  return idempotencyKey === undefined ? null : hash('sha256', ownerOf(caller) + idempotencyKey, 'base64url')
}

async function findRepeat(sql: Sql, ask: Ask): Promise<string | undefined> {
  const key = requestKeyOf(ask)
  const first = key === null ? undefined : await findAnswerByKey(sql, ownerOf(ask.caller), key)
  if (!first || first.createdAt < Date.now() - KEY_LIFETIME_MS) return undefined
  if (first.requestHash !== ask.requestHash) {
    throw refusal('idempotency_mismatch', 'This Idempotency-Key was used with another body.')
  }
  return first.answerId
}
