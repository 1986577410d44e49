import { hash } from 'node:crypto'
import type { AnswerIds } from '@millrace/protocol'
import type { Caller } from '@millrace/service'
import { estimateFirstCall } from '../answer/model-call.ts'
import { inheritedByRetry, toTranscript } from '../answer/transcript.ts'
import { spendOf } from '../answer/usage.ts'
import { choose } from '../assistants/choice.ts'
import type { ActiveAnswers } from '../cluster/active-answers.ts'
import { awaitedResults } from '../cluster/replies.ts'
import { ChatError, notFound } from '../errors.ts'
import { type Entry, serialize, widthOf } from '../log/entry.ts'
import { KeyedSemaphore } from '../semaphore.ts'
import type { Settings } from '../settings.ts'
import {
  type AdmissionFacts,
  insertAnswer,
  releaseRequestKey,
  selectFacts,
  selectRunningId,
} from '../store/admission.ts'
import { findAnswer } from '../store/answers.ts'
import type { Queries } from '../store/database.ts'
import { dropStagedFiles, stageFiles } from '../store/files.ts'
import { findReply, insertReply } from '../store/resumable-replies.ts'
import { ownerOf } from '../store/usage.ts'
import type { Store } from '../store.ts'
import { type Balances, Budgets } from '../usage/budgets.ts'
import { yieldIfBusy, yieldIfLarge } from '../yield.ts'
import {
  type Arrival,
  addFilesToContext,
  bytesToStore,
  contentOf,
  refuseClientInstructions,
  specOf,
  visibilityOf,
} from './arrival.ts'
import type { Ask, Asked } from './ask.ts'
import { AttachmentReader } from './attachment-reader.ts'
import { countQuestion, requireFewRunning, requireStorage } from './caller-limits.ts'
import { restoreCalls } from './earlier-calls.ts'
import { requireUsableSchema, withClientOptions } from './options.ts'
import { findPlace, newId, titleOf } from './placement.ts'

const KEY_LIFETIME_MS = 24 * 60 * 60 * 1000

/** Reads once, decides, and writes once. A question is either refused with nothing changed, or stored and started. */
export class Admission {
  readonly #store: Store
  readonly #answers: ActiveAnswers
  readonly #whyNotNow: () => ChatError | undefined
  /** A caller's questions would only undo each other's writes, so on each instance they take turns. */
  readonly #turns = new KeyedSemaphore(1)
  readonly #attachments: AttachmentReader

  constructor(store: Store, answers: ActiveAnswers, whyNotNow: () => ChatError | undefined) {
    this.#store = store
    this.#answers = answers
    this.#whyNotNow = whyNotNow
    this.#attachments = new AttachmentReader(store.files.extracts)
  }

  async admit(caller: Caller, ask: Ask, settings: Settings): Promise<Asked> {
    const { database, files } = this.#store
    const owner = ownerOf(caller)
    const queries = database.forCaller(owner)
    // A repeat is no new work, so it is let through to find its first answer.
    if (ask.idempotencyKey === undefined) this.#requireCapacity()
    await requireUsableSchema(this.#answers.schemas, owner, ask)
    const retried = await this.#readRetried(queries, owner, ask.retry)
    const restored = await restoreCalls(queries.sql, owner, ask.options?.context, ask.afterQuestion)
    const { sessionId, sessionAlias, parentAnswerId } = ask
    const earlierId = retried?.questionId ?? ask.regenerate ?? ask.edit
    const questionId = retried?.questionId ?? ask.regenerate ?? newId()
    files.arriving.add(questionId)
    try {
      // A document takes a while, so it is read before the caller's turn.
      const attached = await this.#attachments.read({ owner, questionId }, ask.attachments ?? [])
      const broughtFiles = await this.#attachments.readHistory({ owner, questionId }, restored.context ?? [])
      return await this.#admitInTurn({
        caller,
        owner,
        ask,
        placing: { sessionId, sessionAlias, parentAnswerId, earlierId },
        settings,
        queries,
        requestKey: ask.idempotencyKey && hash('sha256', owner + ask.idempotencyKey, 'base64url'),
        questionId,
        answerId: newId(),
        inherited: retried?.inherited ?? restored.inherited,
        context: restored.context,
        attached,
        broughtFiles,
      })
    } finally {
      files.arriving.delete(questionId)
    }
  }

  close(): Promise<void> {
    return this.#attachments.close()
  }

  async #admitInTurn(arrival: Arrival): Promise<Asked> {
    const { caller, owner, ask, queries } = arrival
    const { conflicts } = this.#store
    try {
      const answerId = await this.#turns.use(owner, () => conflicts.run(caller.tenant, () => this.#try(arrival)))
      return { answerId, stopOnDisconnect: ask.stopOnDisconnect === true, isNew: answerId === arrival.answerId }
    } finally {
      // Maintenance makes up for a failure here.
      if (arrival.areFilesStaged) await dropStagedFiles(queries.sql, arrival.questionId).catch(() => {})
    }
  }

  /** Resolves with the answer's id, or with nothing if the store changed between the read and the write. */
  async #try(arrival: Arrival): Promise<string | undefined> {
    const { caller, owner, ask, placing, settings, queries, requestKey } = arrival
    const budgets = new Budgets(settings.budgets, caller)
    const facts = await queries.read({
      ...selectFacts(owner, placing, { requestKey, needsContext: !ask.options?.context }),
      ...budgets.selectBalances(ask.replacesRunning ? selectRunningId(owner, placing) : undefined),
    })
    const { keyed } = facts
    if (keyed?.owner === owner && keyed.createdAt > Date.now() - KEY_LIFETIME_MS) {
      if (keyed.requestHash === ask.requestHash) return keyed.answerId
      throw new ChatError('idempotency_mismatch', 'This Idempotency-Key was used with another body.')
    }
    this.#requireCapacity()
    return this.#admitNew(arrival, facts, budgets)
  }

  async #admitNew(arrival: Arrival, facts: AdmissionFacts & Balances, budgets: Budgets): Promise<string | undefined> {
    const { caller, owner, ask, placing, settings, queries, questionId, answerId } = arrival
    const { database, logs } = this.#store
    const { limits } = settings
    const { session, earlier, keyed } = facts
    const { assistant, model } = choose(settings, caller, ask, session)
    refuseClientInstructions(arrival, assistant)
    const { files, contents } = arrival.attached
    if (arrival.broughtFiles.size > 0) await addFilesToContext(arrival, model, this.#store.files.indexes)
    await yieldIfBusy()

    const place = findPlace(placing, facts, limits.sessionAnswers)
    const runningId = session?.runningAnswerId
    if (runningId && !ask.replacesRunning) throw stillRunning(runningId)
    const again = questionId === placing.earlierId ? earlier : undefined
    const question = { ...place, ...contentOf(arrival, again) }
    const { message, pageContext } = question
    const chosen = { assistant, model: model.name, pageContext: pageContext ? JSON.parse(pageContext) : undefined }
    const spec = await withClientOptions(specOf(arrival, facts, chosen), ask, model, settings)
    const { questionTokens, ...firstCall } = estimateFirstCall(settings, model, spec, question)

    await yieldIfLarge(firstCall.inputTokens)
    const callerRow = countQuestion(facts, limits)
    requireFewRunning((facts.running?.count ?? 0) - (runningId ? 1 : 0), limits)
    // A new session keeps the conversation that came with it, where a later answer to the same question finds it.
    const context = ask.follows?.added ?? (!session && spec.context?.length ? JSON.stringify(spec.context) : undefined)
    const bytes = bytesToStore(arrival, again ? undefined : question, context)
    await yieldIfLarge(bytes)
    if ((facts.caller?.stored_bytes ?? 0) + bytes > limits.storedBytes)
      await requireStorage(queries, owner, bytes, limits)
    const running = runningId ? toTranscript(await logs.read(runningId)) : undefined
    const spent = running && spendOf(running.attempts)
    const { amount } = budgets.allowed({ ...firstCall, model, spent }, facts)

    // Nothing refuses the question, so from here on the store may be changed.
    if (runningId && running) {
      // The running answer may be the one to this very request, which its relay has sent again.
      await refuseIfBarred(arrival)
      await this.#answers.stop(runningId, owner, awaitedResults(running, ask.resultsSoFar ?? []))
      return this.#try(arrival)
    }
    if (keyed) await releaseRequestKey(queries, keyed.answerId)
    if (files.length > 0 && !arrival.areFilesStaged) {
      arrival.areFilesStaged = true
      await stageFiles(queries.sql, questionId, contents)
    }

    const ids: AnswerIds = { sessionId: session?.id ?? newId(), questionId, answerId }
    const entries: Entry[] = [
      { type: 'session', data: ids },
      { type: 'metadata', data: { model: model.name } },
      ...arrival.inherited,
    ]
    const end = entries.reduce((sum, entry) => sum + widthOf(entry), 0)
    const write = insertAnswer({
      ids,
      accounts: budgets.accounts,
      instanceId: database.instanceId,
      caller: callerRow,
      session: session ?? {
        alias: ask.sessionAlias ?? null,
        title: titleOf(message) || titleOf(files[0]?.name ?? ''),
        visibility: visibilityOf(ask),
      },
      assistant,
      model: model.name,
      context,
      follows: ask.follows?.sessionId,
      question: again ? undefined : { ...question, alias: ask.questionAlias },
      requestKey: arrival.requestKey,
      requestHash: ask.requestHash,
      spec: JSON.stringify((context || facts.context) && !ask.follows ? { ...spec, context: undefined } : spec),
      echo: ask.echo,
      tokens: questionTokens,
      bytes,
      firstPart: { answerId, epoch: 0, start: 0, end, entries: serialize(entries) },
      reserved: amount,
      hasReader: spec.stopOnDisconnect === true && !ask.reply?.recipe,
    })
    if (ask.reply) write.changes.push(insertReply(ask.reply, caller, answerId, spec.stopOnDisconnect === true))
    const start = { ids, spec, settings, entries, question, reserved: amount }
    const isStored = await this.#answers.start(start, () => budgets.commit(queries, answerId, amount, write))
    if (!isStored) await refuseIfBarred(arrival)
    return isStored ? answerId : undefined
  }

  #requireCapacity(): void {
    const refusal = this.#whyNotNow()
    if (refusal) throw refusal
  }

  async #readRetried(
    queries: Queries,
    owner: string,
    answerId: string | undefined,
  ): Promise<{ questionId: string; inherited: Entry[] } | undefined> {
    if (answerId === undefined) return undefined
    const answer = await findAnswer(queries, owner, answerId)
    if (!answer) throw notFound('answer')
    if (answer.spec !== null) throw stillRunning(answerId)
    return { questionId: answer.questionId, inherited: inheritedByRetry(await this.#store.logs.read(answerId)) }
  }
}

/** The relay has given up on this request, and has sent it again or told its client so. */
async function refuseIfBarred({ ask, queries }: Arrival): Promise<void> {
  if (ask.reply && (await findReply(queries.sql, ask.reply.secret))) throw notFound('reply')
}

function stillRunning(answerId: string): ChatError {
  return new ChatError('answer_in_progress', 'An answer in this session is still running.', { answerId })
}
