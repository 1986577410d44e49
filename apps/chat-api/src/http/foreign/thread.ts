import type { Ask } from '@millrace/engine/src/answer/admission.ts'
import type { Asked } from '@millrace/engine/src/answer/desk.ts'
import { isWritten } from '@millrace/engine/src/answer/messages.ts'
import type { Placing } from '@millrace/engine/src/answer/placement.ts'
import { stopAnswer } from '@millrace/engine/src/answer/stop.ts'
import type { Message } from '@millrace/engine/src/model/model.ts'
import { refusal } from '@millrace/engine/src/refusals.ts'
import { ownerOf } from '@millrace/engine/src/store/accounts.ts'
import { type AliasedAnswer, findQuestion, listAliased } from '@millrace/engine/src/store/questions.ts'
import { Problem } from '@millrace/service'
import { type Api, type ApiContext, askerOf } from '../api.ts'
import { hashRequest, readIdempotencyKey } from '../repeats.ts'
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
  model?: string | null | undefined
  stopOnDisconnect?: boolean | null | undefined
  /** What a retry has in common with this request, besides the question. Absent always asks. */
  retryKey: string | undefined
}

/** A session under the name that a client chose for it. */
export class Thread {
  readonly #api: Api
  readonly #c: ApiContext
  readonly #alias: string
  readonly #byAnswerId: Map<string | undefined, AliasedAnswer>
  /** An edit keeps its message's id, so the newest answer stands for it. */
  readonly #byAlias: Map<string | null, AliasedAnswer>

  static async open(api: Api, c: ApiContext, alias: string): Promise<Thread> {
    return new Thread(api, c, alias, await listAliased(api.database.sql, ownerOf(c.var.caller), alias))
  }

  private constructor(api: Api, c: ApiContext, alias: string, answers: AliasedAnswer[]) {
    this.#api = api
    this.#c = c
    this.#alias = alias
    this.#byAnswerId = new Map(answers.map((answer) => [answer.answerId, answer]))
    this.#byAlias = new Map(answers.map((answer) => [answer.alias, answer]))
  }

  /** The stored answer that a message is part of, or the newest answer to it. */
  find({ id, role }: Pick<ThreadMessage, 'id' | 'role'>): AliasedAnswer | undefined {
    if (!id) return undefined
    return role === 'user' ? this.#byAlias.get(id) : this.#byAnswerId.get(parseMark(id)?.answerId)
  }

  async ask({ messages, model, stopOnDisconnect, retryKey }: ThreadRequest): Promise<Asked> {
    const index = messages.findLastIndex(({ role }) => role === 'user')
    const question = messages[index]
    if (!question) throw refusal('invalid_request', "messages: must hold a message of the user's")
    const content = readQuestion(question.parts, 'messages')
    const request = { ...content, model: model || undefined, stopOnDisconnect: stopOnDisconnect === true }
    const requestHash = await hashRequest({ ...request, sessionId: this.#alias })
    return this.#askInPlaceOfRunning({
      ...request,
      ...(await this.#place(question, content, messages.slice(0, index))),
      ...askerOf(this.#c),
      requestHash,
      idempotencyKey: readIdempotencyKey(this.#c) ?? (retryKey && retryKey + requestHash),
      sessionAlias: this.#alias,
      questionAlias: question.id ?? undefined,
      options: { context: this.#context(messages, index) },
    })
  }

  async #place(question: ThreadMessage, content: Content, before: ThreadMessage[]): Promise<Placing> {
    const questionId = this.find(question)?.questionId
    if (questionId === undefined) {
      const previous = before.findLast((message) => this.find(message))
      return { after: previous && this.find(previous)?.answerId }
    }
    const stored = await findQuestion(this.#api.database.sql, ownerOf(this.#c.var.caller), questionId)
    const isSame = stored?.message === content.message && stored.attachments === '[]' && !content.attachments.length
    return isSame ? { regenerate: questionId } : { edit: questionId }
  }

  /** The client's instructions, and the text of the turns that it had before the first stored one. */
  #context(messages: ThreadMessage[], questionIndex: number): Message[] {
    const firstStored = this.#byAnswerId.size === 0 ? questionIndex : messages.findIndex((one) => this.find(one))
    return messages
      .filter(({ role }, index) => role === 'system' || index < firstStored)
      .map(({ role, parts }) => ({ role, text: textOf(parts) }))
      .filter(({ text }) => isWritten(text))
  }

  /** These clients stop by hanging up, and leave an approval by asking on. So a new question ends the last answer. */
  async #askInPlaceOfRunning(ask: Ask): Promise<Asked> {
    try {
      return await this.#api.desk.ask(ask)
    } catch (error) {
      if (!(error instanceof Problem) || error.code !== 'answer_in_progress') throw error
      await stopAnswer(this.#api, error.members.answerId as string)
      return this.#api.desk.ask(ask)
    }
  }
}
