import { hash } from 'node:crypto'
import { type AnswerIds, type AskRequest, wellFormed } from '@millrace/protocol'
import { type Caller, counted } from '@millrace/service'
import { type Entry, serialize, widthOf } from '../log/entry.ts'
import type { NamedModel } from '../model/model.ts'
import { limitReached, refusal } from '../refusals.ts'
import { accountsOf, ownerOf } from '../store/accounts.ts'
import { findAnswerByKey, insertAnswer } from '../store/answers.ts'
import { insertPart } from '../store/log-parts.ts'
import { countRunning } from '../store/running.ts'
import type { Sql } from '../store/schema.ts'
import { countQuestion } from '../store/usage.ts'
import { estimateFiles, type FileInfo } from './attachments.ts'
import type { Job, JobOptions } from './job.ts'
import { outputLimit } from './model-call.ts'
import { offeredTools } from './offered-tools.ts'
import { type Placed, type Placing, placeQuestion } from './placement.ts'
import { promptRoom, systemMessages } from './prompt.ts'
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

export interface Admitted {
  ask: Ask
  questionId: string
  answerId: string
  model: NamedModel
  job: Job
  files: FileInfo[]
  /** What a retry takes over from the earlier answer. */
  inherited: Entry[]
}

const KEY_LIFETIME_MS = 24 * 60 * 60 * 1000
/** A question that leaves the model less than this to answer in can never fit. */
const FEWEST_ANSWER_TOKENS = 16

/** Stores a question with its running answer, or refuses it, which rolls the transaction back. */
export async function storeQuestion(services: Services, transaction: Sql, admitted: Admitted): Promise<AnswerIds> {
  const { instanceId, limits, budgets } = services
  const { ask, questionId, answerId, model, job, files } = admitted
  const accounts = accountsOf(ask.caller)
  const message = wellFormed(ask.message ?? '')
  const question = { ...ask, questionId, answerId, message, files, mostAnswers: limits.sessionAnswers }
  const placed = await placeQuestion(transaction, accounts.caller, question)
  const { ids } = placed
  const questionTokens = estimateTokens(placed.message) + estimateFiles(placed.files)
  const inputTokens = estimateInput(services, admitted, placed, questionTokens)
  await holdToLimits(services, transaction, accounts.caller)

  const entries = firstEntries(ids, admitted)
  const end = entries.reduce((sum, entry) => sum + widthOf(entry), 0)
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
      end_position: end,
      stop_requested: 0,
      reserved_tokens: 0,
      reserved_cost: 0,
    },
  )
  await insertPart(transaction, { answerId, epoch: 0, start: 0, end, entries: serialize(entries) })
  const maxOutputTokens = outputLimit(model, job.maxOutputTokens, inputTokens)
  const fence = { answerId, epoch: 0 }
  await budgets.reserve(transaction, { caller: ask.caller, fence, model, inputTokens, maxOutputTokens })
  return ids
}

/** The size of the first prompt. Refuses a question that would not fit even with no history. */
function estimateInput(services: Services, { model, job }: Admitted, placed: Placed, questionTokens: number): number {
  const system = estimateMessages(systemMessages(model, job))
  const least = questionTokens + system + estimateTools(offeredTools(services, job))
  if (least + FEWEST_ANSWER_TOKENS > model.contextTokens) {
    const sizes = `about ${least} tokens, and the context of ${model.name} holds ${model.contextTokens}`
    throw refusal('question_too_large', `With its attachments and instructions the question is ${sizes}.`)
  }
  const history = placed.tokensBefore + estimateMessages(job.context?.filter(({ role }) => role !== 'system') ?? [])
  return Math.max(least, Math.min(least + history, promptRoom(model)))
}

async function holdToLimits(services: Services, transaction: Sql, owner: string): Promise<void> {
  const { questionsPerMinute, runningAnswers } = services.limits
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

export function firstEntries(ids: AnswerIds, { job: { model }, inherited }: Admitted): Entry[] {
  return [{ type: 'session', data: ids }, { type: 'metadata', data: { model } }, ...inherited]
}

function requestKeyOf({ caller, idempotencyKey }: Ask): string | null {
  return idempotencyKey === undefined ? null : hash('sha256', ownerOf(caller) + idempotencyKey, 'base64url')
}

export async function findRepeat(sql: Sql, ask: Ask): Promise<string | undefined> {
  const key = requestKeyOf(ask)
  const first = key === null ? undefined : await findAnswerByKey(sql, ownerOf(ask.caller), key)
  if (!first || first.createdAt < Date.now() - KEY_LIFETIME_MS) return undefined
  if (first.requestHash !== ask.requestHash) {
    throw refusal('idempotency_mismatch', 'This Idempotency-Key was used with another body.')
  }
  return first.answerId
}
