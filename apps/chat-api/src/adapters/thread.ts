import { isDeepStrictEqual } from 'node:util'
import { type AliasedAnswer, type Ask, type Asked, ChatError, type Message, notFound } from '@millrace/engine'
import type { AskRequest, ToolResultRequest } from '@millrace/protocol'
import { refusal, toProblem } from '../http/problems.ts'
import { type Recipe, replyToStore } from '../http/recipes.ts'
import { hashRequest, readIdempotencyKey } from '../http/repeats.ts'
import type { Call } from '../http/route.ts'
import { type Content, type Part, readQuestion } from './content.ts'
import { parseAnswerPartId } from './ids.ts'
import { asOpening, importMessage, LEFT_OUT, type ThreadMessage, withoutCalls } from './unstored.ts'

const CONTENT_REFUSALS = ['invalid_request', 'invalid_attachment', 'question_too_large']

export interface ThreadRequest extends Pick<AskRequest, 'tools' | 'responseFormat'> {
  /** The last one of the user's is the question. */
  messages: ThreadMessage[]
  /** The messages are the client's whole conversation, not only its newest part. */
  isWhole: boolean
  /** The client's own calls in those messages. */
  calls: ClientCall[]
  assistant?: string | null | undefined
  model?: string | null | undefined
  context?: Ask['context'] | null
  stopOnDisconnect?: boolean | null | undefined
  /** With the question, this identifies a retry of the request. Without it, no request counts as a retry. */
  retryKey: string | undefined
  /** How to encode the reply, if the question is a new one. */
  recipe: Recipe
}

export interface Decision {
  approvalId: string
  approve: boolean
}

/** A call to one of the client's own tools, as the client has it. */
export interface ClientCall {
  toolCallId: string
  /** Absent while the client has none. */
  outcome: Omit<ToolResultRequest, 'callId'> | undefined
}

/** How much of an answer the client has. */
export interface Progress {
  position?: number
  /** Calls that the log may still show as waiting, though the client has replied to them. */
  replied?: string[]
  /** The call ids of the client's own calls that it has been sent, each with the id that it was sent under. */
  sentCalls?: [string, string][]
}

export interface Reading extends Asked {
  progress?: Progress
}

/** A session under the name that a client chose for it. */
export class Thread {
  readonly #call: Call
  readonly #alias: string
  readonly #current: AliasedAnswer | undefined
  readonly #byAnswerId: Map<string | undefined, AliasedAnswer>
  /** An edit keeps its message's id, so the newest answer stands for it. */
  readonly #byAlias: Map<string | null, AliasedAnswer>

  static async open(call: Call, alias: string): Promise<Thread> {
    return new Thread(call, alias, await call.chat.sessions.answersByAlias(call.caller, alias))
  }

  private constructor(call: Call, alias: string, answers: AliasedAnswer[]) {
    this.#call = call
    this.#alias = alias
    this.#current = answers.find(({ answerId, currentAnswerId }) => answerId === currentAnswerId)
    this.#byAnswerId = new Map(answers.map((answer) => [answer.answerId, answer]))
    this.#byAlias = new Map(answers.map((answer) => [answer.alias, answer]))
  }

  /** The stored answer that a message is part of, or the newest answer to it. */
  find({ id, role }: Pick<ThreadMessage, 'id' | 'role'>): AliasedAnswer | undefined {
    if (!id) return undefined
    return role === 'user' ? this.#byAlias.get(id) : this.#byAnswerId.get(parseAnswerPartId(id)?.answerId)
  }

  /** The answer that the current branch ends in. */
  async findCurrent(): Promise<Asked | undefined> {
    return this.#current && this.#call.chat.findAnswer(this.#call.caller, this.#current.answerId)
  }

  async ask(request: ThreadRequest): Promise<Asked> {
    const { messages } = request
    const index = messages.findLastIndex(({ role }) => role === 'user')
    const question = messages[index]
    if (!question) throw refusal('invalid_request', "messages: must hold a message of the user's")
    const parts = withoutCalls(question.parts)
    const content = readQuestion(parts, 'messages')
    const opening = this.#opening(messages.slice(0, index), parts)
    if (opening.length === 0) return this.#ask(request, index, content)
    try {
      return await this.#ask(request, index, readQuestion([...opening, ...parts], 'messages'))
    } catch (error) {
      // A message that was refused stays on the screen, and must not have every later one refused too.
      if (!CONTENT_REFUSALS.includes(toProblem(error)?.code ?? '')) throw error
      return this.#ask(request, index, readQuestion([LEFT_OUT, ...parts], 'messages'))
    }
  }

  async #ask(asked: ThreadRequest, index: number, content: Content): Promise<Asked> {
    const { messages, isWhole, calls, assistant, model, context, stopOnDisconnect, retryKey, recipe } = asked
    const { c, chat, caller, trace } = this.#call
    const question = messages[index] as ThreadMessage
    const request = {
      ...content,
      assistant: assistant || undefined,
      model: model || undefined,
      stopOnDisconnect: stopOnDisconnect === true,
      tools: asked.tools,
      responseFormat: asked.responseFormat,
    }
    const requestHash = await hashRequest({ ...request, sessionId: this.#alias })
    return chat.ask(caller, {
      ...request,
      ...(await this.#place(question, content, messages.slice(0, index), isWhole)),
      ...trace,
      context: context ?? undefined,
      requestHash,
      idempotencyKey: readIdempotencyKey(c) ?? (retryKey && retryKey + requestHash),
      reply: replyToStore(this.#call, recipe),
      sessionAlias: this.#alias,
      questionAlias: question.id ?? undefined,
      // These clients have no request to stop an answer or drop an approval: they just send the next question.
      replacesRunning: true,
      resultsSoFar: calls.flatMap(({ toolCallId, outcome }) => {
        const partId = parseAnswerPartId(toolCallId)
        return partId && outcome && partId.answerId === this.#current?.answerId
          ? { callId: partId.suffix, ...outcome }
          : []
      }),
      options: { context: this.#context(messages, index) },
    })
  }

  /** Records replies to the calls of one answer, and says where the response that asked for them ended. */
  async reply(decisions: Decision[], calls: ClientCall[]): Promise<Reading> {
    const { chat, caller } = this.#call
    const answerId = this.find({ id: decisions[0]?.approvalId ?? calls[0]?.toolCallId, role: 'assistant' })?.answerId
    let position = 0
    const callIdOf = (id: string): string => {
      const partId = parseAnswerPartId(id)
      if (!partId || partId.answerId !== answerId) throw notFound('call in this conversation')
      position = Math.max(position, partId.position)
      return partId.suffix
    }
    const approvals = new Map(decisions.toReversed().map(({ approvalId, approve }) => [callIdOf(approvalId), approve]))
    const sent = new Map(calls.map((call) => [callIdOf(call.toolCallId), call]))
    const answer = await chat.findAnswer(caller, answerId ?? '')
    const replied = [...approvals.keys()]
    for (const [callId, approve] of approvals) {
      await chat.decide(caller, answer.answerId, { callId, approve }).catch(ignoreIfDecided)
    }
    for (const [callId, { outcome }] of sent) {
      if (!outcome) continue
      await chat.giveResult(caller, answer.answerId, { callId, ...outcome }).catch(ignoreIfDecided)
      replied.push(callId)
    }
    const sentCalls = [...sent].map(([callId, { toolCallId }]): [string, string] => [callId, toolCallId])
    return { ...answer, progress: { position, replied, sentCalls } }
  }

  async #place(
    question: ThreadMessage,
    content: Content,
    before: ThreadMessage[],
    isWhole: boolean,
  ): Promise<Partial<Ask>> {
    const questionId = this.find(question)?.questionId
    if (questionId === undefined) {
      const previous = before.findLast((message) => this.find(message))
      // The model gets what the screen shows, so with no stored message on it the question starts a branch of its own.
      return { parentAnswerId: previous ? this.find(previous)?.answerId : isWhole ? null : undefined }
    }
    const stored = await this.#call.chat.sessions.question(this.#call.caller, questionId)
    const isSame = stored?.message === content.message && stored.attachments.length + content.attachments.length === 0
    return isSame ? { regenerate: questionId } : { edit: questionId }
  }

  /** What lies between the last stored answer and the question: a message that failed, or one that the app added. */
  #opening(before: ThreadMessage[], question: Part[]): Part[] {
    const last = before.findLastIndex((message) => this.find(message))
    if (last < 0) return []
    let unstored = before.slice(last + 1)
    // What follows a stored question is its answer, under ids of the client's own.
    if (before[last]?.role === 'user') {
      const next = unstored.findIndex(({ role }) => role === 'user')
      unstored = next < 0 ? [] : unstored.slice(next)
    }
    // People type a message again after it has failed.
    return unstored.filter(({ parts }) => !isDeepStrictEqual(parts, question)).flatMap(asOpening)
  }

  /** The client's instructions, and the turns that it had before the first stored one. */
  #context(messages: ThreadMessage[], questionIndex: number): Message[] {
    const firstStored = messages.findIndex((one, index) => index === questionIndex || this.find(one))
    return messages.filter(({ role }, index) => role === 'system' || index < firstStored).flatMap(importMessage)
  }
}

/** A call that has expired, or was decided elsewhere, is no fault of the client's: the stream shows what became of it. */
function ignoreIfDecided(error: unknown): void {
  const isDecided =
    error instanceof ChatError &&
    ['already_decided', 'not_awaiting_approval', 'not_awaiting_result'].includes(error.code)
  if (!isDecided) throw error
}
