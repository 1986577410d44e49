import { randomBytes } from 'node:crypto'
import { cut, wellFormed } from '@millrace/protocol'
import type { ModelReply, NamedModel, ToolCall } from '../model/model.ts'
import { ModelError } from '../model/model-error.ts'
import { shareTime } from '../share-time.ts'
import { persist } from '../store/persist.ts'
import { type Continuation, continuationOf } from './continuation.ts'
import { offeredTools } from './offered-tools.ts'
import { Output } from './output.ts'
import { buildPrompt } from './prompt.ts'
import type { Run } from './run.ts'
import { type Call, type Transcript, unfinishedStep } from './transcript.ts'
import { spendOf } from './usage.ts'

/** One request to one model: builds the prompt, reserves its budget, and logs what comes of it. */
export class ModelCall {
  /** How much history the prompt held. */
  historyTokens = 0
  readonly output: Output
  readonly #run: Run
  readonly #model: NamedModel
  readonly #transcript: Transcript
  readonly #continuation: Continuation | undefined
  /** The rounds, or the room for calls and results, are used up, so the model must answer with what it has. */
  readonly #isLast: boolean

  constructor(run: Run, model: NamedModel, transcript: Transcript) {
    const { limits, providerHealth, metrics } = run.services
    this.#run = run
    this.#model = model
    this.#transcript = transcript
    const rounds = transcript.steps.filter((step) => step.reply)
    const toolCharacters = rounds
      .flatMap((step) => step.reply?.calls ?? [])
      .reduce((sum, call) => sum + call.arguments.length + (transcript.tools.get(call.callId)?.result?.length ?? 0), 0)
    this.#isLast = rounds.length >= limits.toolRounds || toolCharacters > limits.answerCharacters
    this.#continuation = continuationOf(unfinishedStep(transcript))
    this.output = new Output(run, this.#continuation, () => {
      // Only the first token's delay adds to what a reader waits.
      run.writer.hurry()
      providerHealth.answered(model)
      if (run.askedAt !== undefined) metrics.firstToken.observe((performance.now() - run.askedAt) / 1000)
      run.askedAt = undefined
    })
  }

  async make(mostHistoryTokens: number): Promise<void> {
    const { output } = this
    const run = this.#run
    if (this.#continuation && this.#continuation.spentTokens >= this.#messageLimit) {
      return run.note({ kind: 'reply', finish: 'length', calls: [] })
    }
    const span = run.span?.child('model call', { 'gen_ai.request.model': this.#model.name })
    let failure: string | undefined
    let reply: ModelReply
    try {
      reply = await this.#send(mostHistoryTokens)
    } catch (error) {
      if (error instanceof ModelError && !error.details.accepted) run.note({ kind: 'refused' })
      if (error instanceof ModelError) failure = error.code
      throw error
    } finally {
      if (output.counts) run.note({ kind: 'counted', counts: output.counts })
      const { inputTokens, outputTokens } = output.counts ?? {}
      span?.end({ 'gen_ai.usage.input_tokens': inputTokens, 'gen_ai.usage.output_tokens': outputTokens }, failure)
    }
    output.finish(reply)
    run.services.providerHealth.answered(this.#model)
    if (this.#isLast) run.note({ kind: 'reply', finish: 'tool_limit', calls: [] })
    else run.note({ kind: 'reply', ...reply, calls: reply.calls.map((call) => this.#name(call)) })
  }

  /** Apart from `make`, so that the prompt is not kept in memory while the reply streams. */
  async #send(mostHistoryTokens: number): Promise<ModelReply> {
    const [run, model, transcript] = [this.#run, this.#model, this.#transcript]
    const { job, signal, services } = run
    const tools = this.#isLast ? [] : offeredTools(services, job)
    const instruction = this.#continuation?.instruction
    const input = { questionId: run.ids.questionId, job, model, tools, transcript, instruction, mostHistoryTokens }
    const { messages, tokens, historyTokens, droppedTurns } = await persist(
      () => buildPrompt(services.database.sql, input),
      signal,
    )
    const maxOutputTokens = await this.#reserve(tokens)
    await shareTime()
    signal.throwIfAborted()

    if (droppedTurns !== transcript.droppedTurns) {
      run.writer.append({ type: 'metadata', data: { model: model.name, droppedTurns } })
    } else if (model.name !== transcript.model) {
      run.writer.append({ type: 'metadata', data: { model: model.name } })
    }
    run.note({ kind: 'attempt', estimatedInput: tokens, prices: model.prices })
    this.historyTokens = historyTokens
    services.providerHealth.calling(model)
    return model.call({ messages, tools, maxOutputTokens, sampling: job.sampling }, this.output, signal)
  }

  /** The output limit of the whole message, however many attempts it takes. */
  get #messageLimit(): number {
    return Math.min(this.#model.maxOutputTokens ?? Infinity, this.#run.job.maxOutputTokens ?? Infinity)
  }

  #reserve(inputTokens: number): Promise<number | undefined> | number | undefined {
    const { job, writer, signal, services } = this.#run
    const { budgets, database } = services
    const { spentTokens = 0, repeatTokens = 0 } = this.#continuation ?? {}
    const maxOutputTokens = outputLimit(this.#model, this.#messageLimit - spentTokens + repeatTokens, inputTokens)
    if (budgets.binding(job.caller).length === 0) return maxOutputTokens
    const spent = spendOf(this.#transcript.attempts)
    const call = { caller: job.caller, fence: writer, model: this.#model, inputTokens, maxOutputTokens, spent }
    return persist(
      () => database.sql.transaction().execute((transaction) => budgets.reserve(transaction, call)),
      signal,
    )
  }

  /** Keeps the provider's id where that is plain and new to this answer. */
  #name(call: ToolCall): Call {
    const isFit = /^[\w.:-]{1,100}$/.test(call.id) && !this.#transcript.tools.has(call.id)
    return {
      callId: isFit ? call.id : `call_${randomBytes(9).toString('base64url')}`,
      id: wellFormed(call.id),
      name: wellFormed(cut(call.name, 200)),
      arguments: wellFormed(call.arguments),
    }
  }
}

/** The lower of the model's limit and the client's, within what the context has left. */
export function outputLimit(model: NamedModel, asked: number | undefined, inputTokens: number): number | undefined {
  const limit = Math.min(model.maxOutputTokens ?? Infinity, asked ?? Infinity)
  return limit === Infinity ? undefined : Math.max(1, Math.min(limit, model.contextTokens - inputTokens))
}
