import { batch, signal } from '@preact/signals-core'
import { Client, randomKey } from '../client/client.ts'
import { RefusalError } from '../client/errors.ts'
import type { ClientOptions } from '../client/transport.ts'
import type { Answer } from '../replies.ts'
import type { AskRequest } from '../requests.ts'
import { Alarm } from './alarm.ts'
import { branchTo } from './branches.ts'
import type { ClientTools } from './client-tools.ts'
import type { Connection } from './connection.ts'
import type { Drafts } from './drafts.ts'
import type { Files } from './files.ts'
import { type Accepted, Outcomes } from './outcomes.ts'
import { BLANK, type Outgoing, sessionIdOf } from './outgoing.ts'
import { describeError, hasStatus, isPassing, type Problems } from './problems.ts'
import { readAll, readJson, type TextStorage, writeJson } from './storage.ts'

/** A `fetch` that reports how much of the request's body has been sent. */
export type Upload = (onProgress: (share: number) => void) => typeof fetch

interface Parts {
  options: ClientOptions & { upload?: Upload }
  storage: TextStorage
  connection: Connection
  problems: Problems
  drafts: Drafts
  files: Files
  tools: ClientTools
  isOpen(chatId: string): boolean
  onUnkept(): void
  onAccepted(outgoing: Outgoing, answer: Accepted): void
  onStopped(answer: Answer): void
  /** A chat that was not a session yet has become one, or is a blank chat again. */
  onMoved(from: string, to: string): void
}

/** After this long a question is no longer sent unasked. It is well within the day for which its key holds. */
const STALE_MS = 60 * 60 * 1000

/**
 * Gets questions and stops to the server, whatever the network does and across reloads. A chat's questions go in order,
 * each once the answer before it has ended. One that is refused goes back to its chat's draft, so none is ever lost.
 */
export class Outbox {
  readonly questions = signal<Outgoing[]>([])
  /** The answers whose stop has not got through yet. */
  readonly stops = signal<string[]>([])
  readonly outcomes: Outcomes
  readonly #parts: Parts
  /** Each failure shows at once, and is tried again here. */
  readonly #client: Client
  readonly #closed = new AbortController()
  readonly #sending = new Map<string, AbortController>()
  readonly #unkept = new Set<string>()
  /** The questions that were asked in this window. */
  readonly #own = new Set<string>()
  readonly #alarm: Alarm

  constructor(parts: Parts) {
    this.#parts = parts
    this.outcomes = new Outcomes(parts.storage)
    this.#alarm = new Alarm(parts.connection.patienceMs)
    this.#client = this.#clientWith(parts.options.fetch)
  }

  /** Takes up what an earlier page left. */
  restore(): void {
    this.#takeUp(this.#stored())
    for (const answerId of readAll<string>(this.#parts.storage, 'stop/')) void this.stop(answerId)
    this.#sendNext()
  }

  /** Takes up what other windows have queued in a chat: it must go first, and they may have been closed. */
  catchUp(chatId: string): void {
    this.#takeUp(this.#stored().filter((one) => one.chatId === chatId))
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
    this.#own.add(outgoing.id)
    this.#parts.tools.onAdded(outgoing)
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
    if (problem && !this.#isDoneElsewhere(id)) this.outcomes.add({ id, chatId, problem })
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
    // The window that sent it has also dropped its files.
    if (this.#isDoneElsewhere(id) && this.outcomes.of(id)?.accepted) return this.#leaveToOther(outgoing)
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

  #accept(id: string, { sessionId, answerId }: Accepted): void {
    const outgoing = this.#find(id)
    if (!outgoing) return
    const { storage } = this.#parts
    const accepted = { sessionId, answerId }
    batch(() => {
      // Another window may have queued more behind it, which must follow it into its session.
      this.#takeUp(readAll<Outgoing>(storage, 'question/').filter(({ chatId }) => chatId === outgoing.chatId))
      const follows = { chatId: sessionId, parentAnswerId: answerId, waitsFor: answerId }
      const behind = this.of(outgoing.chatId).flatMap((one) => (one.queuedAt > outgoing.queuedAt ? one.id : []))
      if (this.#isDoneElsewhere(id)) {
        // A window that had its reply sooner has moved those that it saw, and maybe further.
        const moved = this.outcomes.of(id)?.moved
        for (const next of behind)
          this.#show(next, (moved?.includes(next) && readJson(storage, `question/${next}`)) || follows)
      } else {
        for (const next of behind) this.#change(next, follows)
        this.outcomes.add({ id, chatId: outgoing.chatId, accepted, moved: behind })
      }
      if (outgoing.chatId !== sessionId) this.#parts.onMoved(outgoing.chatId, sessionId)
      this.#parts.tools.onAccepted(outgoing, answerId)
      this.#parts.onAccepted(outgoing, accepted)
      this.#remove(outgoing)
    })
    this.#parts.files.drop(outgoing.files)
    if (outgoing.stopWanted) void this.stop(answerId)
    this.#sendNext()
  }

  #leaveToOther(outgoing: Outgoing): void {
    const { accepted, problem } = this.outcomes.of(outgoing.id) ?? {}
    // After a reload a window no longer knows which questions it asked, but it still shows them.
    const isShown = !!sessionIdOf(outgoing.chatId) && this.#parts.isOpen(outgoing.chatId)
    if (accepted) this.#accept(outgoing.id, accepted)
    else if (problem && (isShown || this.#own.has(outgoing.id))) this.withdraw(outgoing.id, problem)
    else this.#forget(outgoing)
  }

  /** The other window has moved the questions behind it too, so they are read afresh. */
  #forget(outgoing: Outgoing): void {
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

  /** A window can ask on in a new chat before it learns that another has made that chat a session. */
  #stored(): Outgoing[] {
    const questions = readAll<Outgoing>(this.#parts.storage, 'question/')
    return questions.map((one) => ({ ...one, chatId: this.outcomes.currentId(one.chatId) }))
  }

  #takeUp(stored: Outgoing[]): void {
    const unknown = stored.filter(({ id }) => !this.#find(id))
    if (unknown.length === 0) return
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
    this.#own.delete(id)
    this.#parts.tools.onLeft(id)
    this.#parts.storage.delete(`question/${id}`)
    this.questions.value = this.questions.value.filter((outgoing) => outgoing.id !== id)
  }

  #clientWith(fetch: ClientOptions['fetch']): Client {
    return new Client({ ...this.#parts.options, retries: 0, resumeRetries: 0, ...(fetch && { fetch }) })
  }
}
