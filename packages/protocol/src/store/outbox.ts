import { batch, signal } from '@preact/signals-core'
import { Client, randomKey } from '../client/client.ts'
import { RefusalError } from '../client/errors.ts'
import type { ClientOptions } from '../client/transport.ts'
import type { Answer } from '../replies.ts'
import type { AskRequest } from '../requests.ts'
import { Alarm } from './alarm.ts'
import { branchTo } from './branches.ts'
import type { Connection } from './connection.ts'
import type { Drafts, Edit } from './drafts.ts'
import type { Files } from './files.ts'
import { describeError, hasStatus, isPassing, type Problems } from './problems.ts'
import { readJson, type TextStorage, writeJson } from './storage.ts'

/** A question that is on the page before the server has it. */
export interface Outgoing extends Edit {
  /** Its idempotency key. */
  id: string
  chatId: string
  /** The rest of its request. */
  request: AskRequest
  /** The answer that it follows on the page. Undefined until that is known. */
  parentAnswerId?: string | null | undefined
  /** An answer that must end before it can be asked. */
  waitsFor?: string | undefined
  stopWanted?: boolean
  queuedAt: number
  /** `waiting` is for its turn, and `retrying` for the server to be reached. */
  status: 'waiting' | 'sending' | 'retrying'
  /** From 0 to 1, while its files are uploaded. */
  progress?: number | undefined
}

/** A `fetch` that reports how much of the request's body has been sent. */
export type Upload = (onProgress: (share: number) => void) => typeof fetch

interface Parts {
  options: ClientOptions & { upload?: Upload }
  storage: TextStorage
  connection: Connection
  problems: Problems
  drafts: Drafts
  files: Files
  onUnkept(): void
  onAccepted(outgoing: Outgoing, answer: Answer): void
  onStopped(answer: Answer): void
  /** A chat that was not a session yet has become one, or is a blank chat again. */
  onMoved(from: string, to: string): void
}

/** The id of a chat in which nothing has been sent. */
export const BLANK = ''
/** After this long a question is no longer sent unasked. It is well within the day for which its key holds. */
const STALE_MS = 60 * 60 * 1000

/** A chat has such an id from when its first question is sent until the server has that. */
export function newLocalId(): string {
  return `new-${randomKey()}`
}

export function sessionIdOf(chatId: string): string | undefined {
  return chatId === BLANK || chatId.startsWith('new-') ? undefined : chatId
}

/**
 * Gets questions and stops to the server, whatever the network does and across reloads. A chat's questions go in order,
 * each once the answer before it has ended. One that is refused goes back to its chat's draft, so none is ever lost.
 */
export class Outbox {
  readonly questions = signal<Outgoing[]>([])
  /** The answers whose stop has not got through yet. */
  readonly stops = signal<string[]>([])
  readonly #parts: Parts
  /** Each failure shows at once, and is tried again here. */
  readonly #client: Client
  readonly #closed = new AbortController()
  readonly #sending = new Map<string, AbortController>()
  readonly #unkept = new Set<string>()
  readonly #alarm: Alarm

  constructor(parts: Parts) {
    this.#parts = parts
    this.#alarm = new Alarm(parts.connection.patienceMs)
    this.#client = this.#clientWith(parts.options.fetch)
  }

  /** Takes up what an earlier page left. */
  restore(): void {
    this.#takeUp(this.#stored<Outgoing>('question/'))
    for (const answerId of this.#stored<string>('stop/')) void this.stop(answerId)
    this.#sendNext()
  }

  of(chatId: string): Outgoing[] {
    return this.questions.value.filter((outgoing) => outgoing.chatId === chatId)
  }

  add(question: Omit<Outgoing, 'id' | 'queuedAt' | 'status'> & { id?: string }): void {
    const queuedAt = Math.max(Date.now(), (this.questions.value.at(-1)?.queuedAt ?? 0) + 1)
    const status = question.waitsFor || this.of(question.chatId).length > 0 ? 'waiting' : 'sending'
    const outgoing: Outgoing = { id: randomKey(), ...question, queuedAt, status, stopWanted: false }
    this.questions.value = [...this.questions.value, outgoing]
    this.#save(outgoing)
    this.#sendNext()
  }

  /** Gives a question back to its chat's draft, with those that wait behind it. */
  withdraw(id: string, problem?: string, mayHaveArrived = true): void {
    const outgoing = this.#find(id)
    if (!outgoing) return
    const { drafts, onMoved } = this.#parts
    const { chatId } = outgoing
    const queue = this.of(chatId)
    batch(() => {
      for (const one of queue.slice(queue.indexOf(outgoing)).reverse()) {
        const { message, files, request, status } = one
        this.#remove(one)
        if (request.edit) drafts.set(chatId, 'edit', request.edit, { message, files })
        else if (!request.regenerate && !request.retry) {
          drafts.prepend(chatId, {
            message,
            files,
            unconfirmed: mayHaveArrived && status !== 'waiting' ? one : undefined,
          })
        }
      }
      drafts.changeQuestion(chatId, { problem })
      if (!sessionIdOf(chatId) && outgoing === queue[0]) onMoved(chatId, BLANK)
    })
  }

  /** Stops a question's answer as soon as it has one. */
  stopOnArrival(id: string): void {
    this.#change(id, { stopWanted: true })
  }

  async stop(answerId: string): Promise<void> {
    if (this.stops.value.includes(answerId)) return
    const { storage, connection, problems, onStopped } = this.#parts
    const { signal } = this.#closed
    this.stops.value = [...this.stops.value, answerId]
    writeJson(storage, `stop/${answerId}`, answerId)
    for (;;) {
      try {
        onStopped(await connection.prioritize(this.#client.stop(answerId, { signal })))
        break
      } catch (error) {
        if (signal.aborted || problems.endsSignIn(error)) return
        if (!isPassing(error)) {
          if (!hasStatus(error, 404)) problems.report(error)
          break
        }
        await this.#alarm.sleep()
      }
    }
    storage.delete(`stop/${answerId}`)
    this.stops.value = this.stops.value.filter((other) => other !== answerId)
    this.wake()
  }

  /** Tries at once what waits, since something has changed. */
  wake(): void {
    this.#alarm.wake()
  }

  /** What is unsent stays in storage. */
  close(): void {
    this.#closed.abort()
    this.wake()
  }

  #sendNext(): void {
    for (const [first] of Map.groupBy(this.questions.value, ({ chatId }) => chatId).values()) {
      if (first && !this.#sending.has(first.id)) void this.#deliver(first.id)
    }
  }

  async #deliver(id: string): Promise<void> {
    const { problems } = this.#parts
    const sending = new AbortController()
    this.#sending.set(id, sending)
    const signal = AbortSignal.any([sending.signal, this.#closed.signal])
    for (let outgoing = this.#find(id); outgoing && !signal.aborted; outgoing = this.#find(id)) {
      try {
        if (this.#isDoneElsewhere(id)) this.#leaveToOther(outgoing)
        else if (Date.now() - outgoing.queuedAt > STALE_MS)
          this.withdraw(id, 'This question could not be sent at the time.')
        else if (await this.#mustWait(outgoing, signal)) await this.#alarm.sleep()
        else if (!outgoing.request.model && sessionIdOf(outgoing.chatId)) await this.#takeModel(outgoing, signal)
        else this.#accept(id, await this.#post(outgoing, signal))
      } catch (error) {
        if (signal.aborted || problems.endsSignIn(error)) return
        await this.#afterFailure(outgoing, error)
      }
    }
  }

  async #mustWait({ waitsFor }: Outgoing, signal: AbortSignal): Promise<boolean> {
    return waitsFor !== undefined && (await this.#client.getAnswer(waitsFor, { signal })).status === 'running'
  }

  /** For a question that was sent before its chat had been read. */
  async #takeModel({ id, chatId, request }: Outgoing, signal: AbortSignal): Promise<void> {
    const session = await this.#client.getSession(chatId, { signal })
    // A session of version 0.1.0 has no model of its own.
    const model = session.model ?? branchTo(session, session.currentAnswerId).at(-1)?.answer.model
    this.#change(id, { request: { ...request, model } })
  }

  /** Resolves with the start of the answer. Every attempt has the same key and body, so the server asks once. */
  async #post(
    { id, chatId, message, files, request, parentAnswerId, status }: Outgoing,
    signal: AbortSignal,
  ): Promise<Answer> {
    const { options, connection } = this.#parts
    if (status === 'waiting') this.#change(id, { status: 'sending' })
    const sessionId = sessionIdOf(chatId)
    const body: AskRequest = { ...request, sessionId }
    if (!request.regenerate && !request.retry) {
      Object.assign(body, { message, attachments: await this.#parts.files.encode(files) })
      if (!request.edit && parentAnswerId) body.parentAnswerId = parentAnswerId
    }
    const upload = body.attachments?.length
      ? options.upload?.((progress) => this.#show(id, { status: 'sending', progress }))
      : undefined
    const stream = (upload ? this.#clientWith(upload) : this.#client).ask(body, { idempotencyKey: id, signal })
    const events = stream[Symbol.asyncIterator]()
    await connection.prioritize(events.next(), files.length > 0)
    await events.return(undefined)
    return stream.answer
  }

  async #afterFailure(outgoing: Outgoing, error: unknown): Promise<void> {
    const { id } = outgoing
    const refusal = error instanceof RefusalError ? error : undefined
    if (refusal?.code === 'idempotency_mismatch') return this.#leaveToOther(outgoing)
    if (refusal?.code === 'answer_in_progress') {
      this.#change(id, { status: 'waiting', progress: undefined, waitsFor: String(refusal.problem.answerId) })
    } else if (isPassing(error) && refusal?.status !== 429) {
      this.#change(id, { status: 'retrying', progress: undefined })
    } else {
      // A person would rather be told of a limit than wait it out.
      return this.withdraw(id, describeError(error), !refusal)
    }
    await this.#alarm.sleep()
  }

  #accept(id: string, answer: Answer): void {
    const outgoing = this.#find(id)
    if (!outgoing) return
    const { sessionId, answerId } = answer
    batch(() => {
      // Another window may have queued more behind it, which must follow it into its session.
      this.#takeUp(this.#stored<Outgoing>('question/').filter(({ chatId }) => chatId === outgoing.chatId))
      const follows = { chatId: sessionId, parentAnswerId: answerId, waitsFor: answerId }
      for (const behind of this.of(outgoing.chatId).filter(({ queuedAt }) => queuedAt > outgoing.queuedAt)) {
        // A window that had its reply sooner has moved them already, and maybe further.
        if (this.#isDoneElsewhere(id)) this.#show(behind.id, follows)
        else this.#change(behind.id, follows)
      }
      if (outgoing.chatId !== sessionId) this.#parts.onMoved(outgoing.chatId, sessionId)
      this.#parts.onAccepted(outgoing, answer)
      this.#remove(outgoing)
    })
    this.#parts.files.drop(outgoing.files)
    if (outgoing.stopWanted) void this.stop(answerId)
    this.#sendNext()
  }

  /** The other window has moved the questions behind it too, so they are read afresh. */
  #leaveToOther(outgoing: Outgoing): void {
    const { storage, onMoved } = this.#parts
    this.#remove(outgoing)
    const [next] = this.of(outgoing.chatId)
    for (const { id } of this.of(outgoing.chatId)) this.#show(id, readJson(storage, `question/${id}`) ?? {})
    if (!sessionIdOf(outgoing.chatId) && this.of(outgoing.chatId).length === 0)
      onMoved(outgoing.chatId, (next && this.#find(next.id)?.chatId) ?? BLANK)
    this.#sendNext()
  }

  /** Whether another window has sent or withdrawn a question. */
  #isDoneElsewhere(id: string): boolean {
    return !this.#unkept.has(id) && !this.#parts.storage.get(`question/${id}`)
  }

  #stored<Value>(prefix: string): Value[] {
    const { storage } = this.#parts
    return storage.keys().flatMap((key) => (key.startsWith(prefix) ? (readJson<Value>(storage, key) ?? []) : []))
  }

  #takeUp(stored: Outgoing[]): void {
    const unknown = stored.filter(({ id }) => !this.#find(id))
    this.questions.value = [...this.questions.value, ...unknown].sort((a, b) => a.queuedAt - b.queuedAt)
  }

  #find(id: string): Outgoing | undefined {
    return this.questions.value.find((outgoing) => outgoing.id === id)
  }

  #show(id: string, change: Partial<Outgoing>): void {
    this.questions.value = this.questions.value.map((one) => (one.id === id ? { ...one, ...change } : one))
  }

  #change(id: string, change: Partial<Outgoing>): void {
    this.#show(id, change)
    const outgoing = this.#find(id)
    // One that another window has taken out of storage stays out.
    if (outgoing && this.#parts.storage.get(`question/${id}`)) this.#save(outgoing)
  }

  #save(outgoing: Outgoing): void {
    if (writeJson(this.#parts.storage, `question/${outgoing.id}`, outgoing)) return
    this.#unkept.add(outgoing.id)
    this.#parts.onUnkept()
  }

  #remove({ id }: Outgoing): void {
    this.#sending.get(id)?.abort()
    this.#sending.delete(id)
    this.#unkept.delete(id)
    this.#parts.storage.delete(`question/${id}`)
    this.questions.value = this.questions.value.filter((outgoing) => outgoing.id !== id)
  }

  #clientWith(fetch: ClientOptions['fetch']): Client {
    return new Client({ ...this.#parts.options, retries: 0, resumeRetries: 0, ...(fetch && { fetch }) })
  }
}
