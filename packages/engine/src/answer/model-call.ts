import { randomBytes } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { cut, wellFormed } from '@millrace/protocol'
import { assistantOf } from '../assistants/choice.ts'
import { ChatError } from '../errors.ts'
import type { ModelReply, NamedModel, ToolCall, ToolSpec } from '../model/model.ts'
import { ModelError } from '../model/model-error.ts'
import type { Settings } from '../settings.ts'
import { retryWhileStoreDown } from '../store/database.ts'
import type { StoredTurn } from '../store/questions.ts'
import { type PlannedCall, wantedOutput } from '../usage/budgets.ts'
import { yieldIfBusy } from '../yield.ts'
import { Allowance } from './allowance.ts'
import { estimateFile, isImage, type StoredFile } from './attachments.ts'
import { callOptions, instructionFor } from './call-options.ts'
import { clientCallId } from './client-tools.ts'
import { type Continuation, continuationOf } from './continuation.ts'
import type { Candidate } from './failover.ts'
import { fittedTokens } from './file-room.ts'
import { contextTexts, systemMessages } from './instructions.ts'
import { questionText } from './messages.ts'
import { Output } from './output.ts'
import { OutputMeter } from './output-meter.ts'
import { buildPrompt, type Prompt, promptRoom } from './prompt.ts'
import { offeredTools, type Run } from './run.ts'
import type { AnswerSpec } from './spec.ts'
import { estimateMessages, estimateTools } from './tokens.ts'
import { type Call, type Transcript, unfinishedStep } from './transcript.ts'
import { spendOf } from './usage.ts'
import type { WaitNotice } from './wait-notice.ts'

/** What a chat template may add to a prompt. */
const TEMPLATE_TOKENS = 256
/** A question that leaves the model less than this to answer in can never fit. */
const FEWEST_ANSWER_TOKENS = 16

/** One request to one model: builds the prompt, reserves its budget, and logs what comes of it. */
export class ModelCall {
  readonly output: Output
  readonly #run: Run
  readonly #model: NamedModel
  readonly #allowance: Allowance
  readonly #transcript: Transcript
  readonly #notice: WaitNotice
  readonly #continuation: Continuation | undefined
  /** The rounds, or the room for calls and results, are used up, so the model must answer with what it has. */
  readonly #isLast: boolean
  #meter: OutputMeter | undefined
  #isLimitedByBudget = false

  constructor(
    run: Run,
    { model, allowance }: Candidate,
    transcript: Transcript,
    byServer: boolean,
    notice: WaitNotice,
  ) {
    const { limits } = run.settings
    const { providerHealth, metrics } = run.shared
    this.#run = run
    this.#model = model
    this.#allowance = allowance
    this.#transcript = transcript
    this.#notice = notice
    const rounds = transcript.steps.filter((step) => step.reply)
    const toolCharacters = rounds
      .flatMap((step) => step.reply?.calls ?? [])
      .reduce((sum, call) => sum + call.arguments.length + (transcript.tools.get(call.callId)?.result?.length ?? 0), 0)
    this.#isLast = rounds.length >= limits.toolRounds || toolCharacters > limits.answerCharacters
    this.#continuation = continuationOf(unfinishedStep(transcript), byServer)
    this.output = new Output(run, this.#continuation, notice, () => {
      // Only the first token's delay adds to what a reader waits.
      run.writer.hurry()
      providerHealth.answered(model)
      allowance.accepted()
      if (run.askedAt !== undefined) metrics.firstToken.observe((performance.now() - run.askedAt) / 1000)
      run.askedAt = undefined
    })
  }

  async make(): Promise<void> {
    const { output } = this
    const run = this.#run
    if (this.#continuation && this.#continuation.spentTokens >= this.#messageLimit) {
      return run.note({ kind: 'reply', finish: 'length', calls: [] })
    }
    const span = run.span?.child('model call', { 'gen_ai.request.model': this.#model.name })
    let failure: string | undefined
    let reply: ModelReply
    try {
      reply = await this.#send()
      this.#meter?.end(true)
    } catch (error) {
      if (error instanceof ModelError && !error.details.accepted) run.note({ kind: 'refused' })
      else this.#meter?.end(false)
      if (error instanceof ModelError) failure = error.code
      throw error
    } finally {
      this.#notice.unwatch()
      const { inputTokens, outputTokens } = output.counts ?? {}
      span?.end({ 'gen_ai.usage.input_tokens': inputTokens, 'gen_ai.usage.output_tokens': outputTokens }, failure)
    }
    this.#notice.heard()
    output.finish(reply)
    run.shared.providerHealth.answered(this.#model)
    this.#allowance.accepted()
    if (this.#isLast) run.note({ kind: 'reply', finish: 'tool_limit', calls: [] })
    else
      run.note({
        kind: 'reply',
        finish: reply.finish,
        ...(reply.finish === 'length' && this.#isLimitedByBudget && { cause: 'budget' }),
        calls: reply.calls.map((call, index) => this.#name(call, index)),
        echo: reply.providerState,
      })
  }

  /** Apart from `make`, so that the prompt is not kept in memory while the reply streams. */
  async #send(): Promise<ModelReply> {
    const [run, model] = [this.#run, this.#model]
    const { spec, signal, shared } = run
    const prompt = await this.#buildPrompt()
    const { messages, tools, size } = prompt
    const planned = this.#plan(size.tokens)
    const reserved = await run.store.reserve(planned, signal)
    // A budget sets a limit where there was none, and that too must suit the model.
    const maxOutputTokens =
      reserved && Math.min(reserved, outputRoom(model, size.tokens), this.#allowance.limit('outputTokens'))
    this.#isLimitedByBudget = maxOutputTokens === reserved && (reserved ?? Infinity) < wantedOutput(planned)
    await yieldIfBusy()
    signal.throwIfAborted()

    this.#announce(prompt)
    this.#notice.watch(model.name)
    run.note({ kind: 'attempt', estimatedInput: prompt.estimatedTokens, prices: model.prices })
    this.#allowance.sent = { ...size, outputTokens: maxOutputTokens }
    if (model.capacity.server?.truncates && size.tokens >= model.contextTokens) {
      throw new ModelError('context_overflow', { accepted: false, hint: 'not sent, since the server would cut it' })
    }
    shared.providerHealth.calling(model)
    this.#meter = new OutputMeter(this.output, model, maxOutputTokens, run.note.bind(run))
    const continues = this.#continuation?.byServer
    const options = callOptions(spec, !this.#transcript.steps[0]?.reply, this.#continuation)
    return model.call(
      { ...options, messages, tools, maxOutputTokens, sampling: spec.sampling, continues },
      this.#meter,
      signal,
    )
  }

  /** The output limit of the whole message, however many attempts it takes. */
  get #messageLimit(): number {
    return Math.min(this.#model.maxOutputTokens ?? Infinity, this.#run.spec.maxOutputTokens ?? Infinity)
  }

  /** Builds it again if the server turns out to have another window. */
  async #buildPrompt(): Promise<Prompt> {
    const { spec, ids, signal, settings, store } = this.#run
    const model = this.#model
    const input = {
      questionId: ids.questionId,
      spec,
      assistant: this.#run.assistant,
      model,
      askedModel: settings.models.find(({ name }) => name === spec.model) ?? model,
      tools: this.#isLast ? [] : withClientTools(spec, this.#run.offeredTools()),
      unusableTools: this.#run.shared.currentTools().unusableFor(spec.caller, this.#run.assistant),
      mayCallTools: !this.#isLast && !spec.withoutTools,
      transcript: this.#transcript,
      instruction: instructionFor(spec, this.#continuation),
      allowance: this.#allowance,
    }
    const build = () => retryWhileStoreDown(() => buildPrompt(store, input), signal)
    const prompt = await build()
    await model.capacity.server?.confirm(prompt.size.tokens, signal)
    return prompt.size.contextTokens === model.contextTokens ? prompt : build()
  }

  /** Tells the client what differs from the last call: the model, and what the prompt lacks. */
  #announce({ droppedTurns, omitted }: Prompt): void {
    const before = this.#transcript
    const model = this.#model.name
    const changes = {
      ...(droppedTurns !== before.droppedTurns && { droppedTurns }),
      ...(!isDeepStrictEqual(omitted, before.omitted) && { omitted }),
    }
    if (model === before.model && Object.keys(changes).length === 0) return
    const { waiting } = this.#notice
    this.#run.writer.append({ type: 'metadata', data: { model, ...changes, ...(waiting && { waiting }) } })
  }

  #plan(inputTokens: number): PlannedCall {
    const { spentTokens = 0, repeatTokens = 0 } = this.#continuation ?? {}
    const maxOutputTokens = outputLimit(this.#model, this.#messageLimit - spentTokens + repeatTokens, inputTokens)
    const spent = spendOf(this.#transcript.attempts)
    return { model: this.#model, inputTokens, maxOutputTokens, spent }
  }

  /** Keeps the provider's id where that is plain and new to this answer. */
  #name(call: ToolCall, index: number): Call {
    const run = this.#run
    const endsAnswer = run.spec.endsAtClientCall && run.isClientTool(call.name)
    const isFit = /^[\w.:-]{1,100}$/.test(call.id) && !this.#transcript.tools.has(call.id)
    const callId = isFit ? call.id : `call_${randomBytes(9).toString('base64url')}`
    return {
      callId: endsAnswer ? clientCallId(run.ids.answerId, this.#transcript.tools.size + index) : callId,
      id: wellFormed(call.id),
      name: wellFormed(cut(call.name, 200)),
      arguments: wellFormed(call.arguments),
    }
  }
}

/** The size of an answer's first call, from stored sizes alone. Refuses a question that would not fit even with no history. */
export function estimateFirstCall(
  settings: Settings,
  model: NamedModel,
  spec: AnswerSpec,
  { message, attachments, tokensBefore }: Pick<StoredTurn, 'message' | 'attachments' | 'tokensBefore'>,
): { questionTokens: number; inputTokens: number; maxOutputTokens: number | undefined } {
  const files: StoredFile[] = JSON.parse(attachments)
  const tokensOf = (some: StoredFile[]): number => some.reduce((sum, file) => sum + estimateFile(file), 0)
  const imageTokens = tokensOf(files.filter(isImage))
  const assistant = assistantOf(settings, spec.assistant)
  const offered = withClientTools(spec, offeredTools(settings.tools, assistant, spec)).slice(
    0,
    new Allowance(model.capacity).limit('tools'),
  )
  const wordTokens = estimateMessages([{ role: 'user', text: message }])
  const asked = spec.pageContext
    ? estimateMessages([{ role: 'user', text: questionText(contextTexts(spec.pageContext), message) }])
    : wordTokens
  const fixed =
    asked + imageTokens + estimateMessages(systemMessages(model, assistant, spec, offered)) + estimateTools(offered)
  const textTokens = fittedTokens(tokensOf(files) - imageTokens, promptRoom(model) - fixed)
  const questionTokens = wordTokens + imageTokens + textTokens
  const least = fixed + textTokens
  if (least + FEWEST_ANSWER_TOKENS > model.contextTokens) {
    const sizes = `about ${least} tokens, and the context of ${model.name} holds ${model.contextTokens}`
    throw new ChatError('question_too_large', `With its attachments and instructions the question is ${sizes}.`)
  }
  const brought = spec.context?.filter(({ role }) => role !== 'system') ?? []
  const history = tokensBefore + estimateMessages(brought, promptRoom(model))
  const inputTokens = Math.max(least, Math.min(least + history, promptRoom(model)))
  return { questionTokens, inputTokens, maxOutputTokens: outputLimit(model, spec.maxOutputTokens, inputTokens) }
}

/** The client's come first, so that they are kept where a model takes only so many. They also keep a name that clashes later. */
function withClientTools({ clientTools }: AnswerSpec, tools: ToolSpec[]): ToolSpec[] {
  if (!clientTools) return tools
  return [...clientTools, ...tools.filter(({ name }) => !clientTools.some((tool) => tool.name === name))]
}

/** The lower of the model's limit and the client's, within what the context has left. */
function outputLimit(model: NamedModel, asked: number | undefined, inputTokens: number): number | undefined {
  const limit = Math.min(model.maxOutputTokens ?? Infinity, asked ?? Infinity)
  return limit === Infinity ? undefined : Math.min(limit, outputRoom(model, inputTokens))
}

/** Servers refuse a limit that the context has no room for, so this allows for an estimate that is too low. */
function outputRoom(model: NamedModel, inputTokens: number): number {
  const left = model.contextTokens - inputTokens
  const usual = model.contextTokens - promptRoom(model)
  return left > 0 ? Math.max(left - Math.ceil(inputTokens / 4) - TEMPLATE_TOKENS, Math.min(usual, left)) : usual
}
