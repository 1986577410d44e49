import {
  type AliasedAnswer,
  type Ask,
  type Asked,
  ChatError,
  isWritten,
  type Message,
  notFound,
} from '@millrace/engine'
import { refusal } from '../http/problems.ts'
import { hashRequest, readIdempotencyKey } from '../http/repeats.ts'
import type { Call } from '../http/route.ts'
import { type Content, type Part, readQuestion, textOf } from './content.ts'
import { parseMark } from './ids.ts'

export interface ThreadMessage {
  id?: string | null | undefined
  role: 'system' | 'user' | 'assistant'
  parts: Part[]
}

export interface ThreadRequest {
  /** The last one of the user's is the question. */
  messages: ThreadMessage[]
  /** They are all that the client shows, and not only the newest. */
  isWhole: boolean
  model?: string | null | undefined
  stopOnDisconnect?: boolean | null | undefined
  /** What a retry has in common with this request, besides the question. Absent always asks. */
  retryKey: string | undefined
}

export interface Decision {
  approvalId: string
  approve: boolean
}

/** An answer, and how much of it the client has. */
export interface Reading extends Asked {
  position?: number
  /** Calls that the log may still show as waiting, though they have been decided. */
  decided?: Set<string>
}

/** A session under the name that a client chose for it. */
export class Thread {
  readonly #call: Call
  readonly #alias: string
  readonly #newest: AliasedAnswer | undefined
  readonly #byAnswerId: Map<string | undefined, AliasedAnswer>
  /** An edit keeps its message's id, so the newest answer stands for it. */
  readonly #byAlias: Map<string | null, AliasedAnswer>

  static async open(call: Call, alias: string): Promise<Thread> {
    return new Thread(call, alias, await call.chat.sessions.answersByAlias(call.caller, alias))
  }

  private constructor(call: Call, alias: string, answers: AliasedAnswer[]) {
    this.#call = call
    this.#alias = alias
    this.#newest = answers.at(-1)
    this.#byAnswerId = new Map(answers.map((answer) => [answer.answerId, answer]))
    this.#byAlias = new Map(answers.map((answer) => [answer.alias, answer]))
  }

  /** The stored answer that a message is part of, or the newest answer to it. */
  find({ id, role }: Pick<ThreadMessage, 'id' | 'role'>): AliasedAnswer | undefined {
    if (!id) return undefined
    return role === 'user' ? this.#byAlias.get(id) : this.#byAnswerId.get(parseMark(id)?.answerId)
  }

  async findRunning(): Promise<Asked | undefined> {
    const answer = this.#newest && (await this.#call.chat.findAnswer(this.#call.caller, this.#newest.answerId))
    return answer?.spec ? answer : undefined
  }

  async ask({ messages, isWhole, model, stopOnDisconnect, retryKey }: ThreadRequest): Promise<Asked> {
    const { c, chat, caller, trace } = this.#call
    const index = messages.findLastIndex(({ role }) => role === 'user')
    const question = messages[index]
    if (!question) throw refusal('invalid_request', "messages: must hold a message of the user's")
    const content = readQuestion(question.parts, 'messages')
    const request = { ...content, model: model || undefined, stopOnDisconnect: stopOnDisconnect === true }
    const requestHash = await hashRequest({ ...request, sessionId: this.#alias })
    return chat.ask(caller, {
      ...request,
      ...(await this.#place(question, content, messages.slice(0, index), isWhole)),
      ...trace,
      requestHash,
      idempotencyKey: readIdempotencyKey(c) ?? (retryKey && retryKey + requestHash),
      sessionAlias: this.#alias,
      questionAlias: question.id ?? undefined,
      // These clients stop by hanging up, and leave an approval by asking on.
      replacesRunning: true,
      options: { context: this.#context(messages, index) },
    })
  }

  /** Records decisions on the calls of one answer, and says where the response that asked for them ended. */
  async decide(decisions: Decision[]): Promise<Reading> {
    const { chat, caller } = this.#call
    const answerId = this.find({ id: decisions[0]?.approvalId, role: 'assistant' })?.answerId
    const marks = decisions.map(({ approvalId, approve }) => {
      const mark = parseMark(approvalId)
      if (!mark || mark.answerId !== answerId) throw notFound('approval in this conversation')
      return { ...mark, approve }
    })
    const answer = await chat.findAnswer(caller, answerId ?? '')
    const decided = new Set<string>()
    let position = 0
    for (const mark of marks) {
      if (decided.has(mark.suffix)) continue
      await chat.decide(caller, mark.answerId, { callId: mark.suffix, approve: mark.approve }).catch(ignoreIfDecided)
      decided.add(mark.suffix)
      position = Math.max(position, mark.position)
    }
    return { ...answer, position, decided }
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

  /** The client's instructions, and the text of the turns that it had before the first stored one. */
  #context(messages: ThreadMessage[], questionIndex: number): Message[] {
    const firstStored = messages.findIndex((one, index) => index === questionIndex || this.find(one))
    return messages
      .filter(({ role }, index) => role === 'system' || index < firstStored)
      .map(({ role, parts }) => ({ role, text: textOf(parts) }))
      .filter(({ text }) => isWritten(text))
  }
}

/** A call that has expired, or was decided elsewhere, is no fault of the client's: the stream shows what became of it. */
function ignoreIfDecided(error: unknown): void {
  const isDecided =
    error instanceof ChatError && (error.code === 'already_decided' || error.code === 'not_awaiting_approval')
  if (!isDecided) throw error
}
