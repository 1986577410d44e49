import type {
  Answer,
  AnswerStream,
  AskRequest,
  Change,
  FeedbackRequest,
  Question,
  Session,
} from '@millrace/protocol/client'
import { RefusalError } from '@millrace/protocol/client'
import { batch, computed, signal } from '@preact/signals'
import { allAnswers, currentBranch, mapAnswers, mayHaveWritten, type Turn } from './branches.ts'
import type { Chat } from './chat.ts'
import { encodeFiles, fetchFiles } from './files.ts'
import { Follower } from './follower.ts'

/** A question that is on the page before the server has it. */
interface Pending {
  message: string
  parentAnswerId: string | null
  answerId?: string
}

/** The open session. Whichever tab asked, an answer comes by one path: read the session, then follow what runs in it. */
export class Conversation {
  readonly session = signal<Session | undefined>(undefined)
  readonly pending = signal<Pending | undefined>(undefined)
  readonly editing = signal<{ questionId: string; message: string } | undefined>(undefined)
  /** The last answer that was begun or seen running here, as against one that was only read back. */
  readonly awaited = signal('')
  readonly running = computed(() => allAnswers(this.session.value).find(({ status }) => status === 'running'))
  readonly busy = computed(() => Boolean(this.pending.value ?? this.running.value))
  readonly turns = computed(() => {
    const turns = this.session.value ? currentBranch(this.session.value) : []
    const pending = this.pending.value
    if (!pending) return turns
    return turns.slice(0, turns.findIndex(({ answer }) => answer.answerId === pending.parentAnswerId) + 1)
  })
  readonly chosenModel = signal<string | undefined>(undefined)
  /** A chat keeps its model, even one that is no longer offered, so its history goes to no other unasked. */
  readonly model = computed(() => {
    const { session, chosenModel } = this
    const last = session.value && currentBranch(session.value).at(-1)?.answer.model
    return chosenModel.value ?? last ?? (this.sessionId ? undefined : this.#chat.model.value)
  })
  readonly follower: Follower
  /** Undefined until the first question of a new chat is accepted. */
  sessionId: string | undefined
  readonly #chat: Chat
  #reads = 0
  #stopWanted = false
  #unconfirmed: { body: string; stream: AnswerStream } | undefined

  constructor(chat: Chat, sessionId?: string) {
    this.#chat = chat
    this.sessionId = sessionId
    this.follower = new Follower(chat.client, chat.link)
  }

  /** This and the next two resolve with whether the server accepted the question. */
  ask(message: string, files: File[]): Promise<boolean> {
    const parentAnswerId = this.session.value?.currentAnswerId ?? null
    return this.#submit({ message, parentAnswerId }, async () => ({ message, attachments: await encodeFiles(files) }))
  }

  edit(question: Question, message: string): Promise<boolean> {
    return this.#submit({ ...question, message }, async () => {
      const attachments = await encodeFiles(await fetchFiles(this.#chat.client, question))
      return { message, attachments, edit: question.questionId }
    })
  }

  /** An answer that failed, or that may have changed something, goes on from its tool results and repeats no call. */
  regenerate({ question, answer }: Turn): Promise<boolean> {
    const request =
      answer.error || mayHaveWritten(answer) ? { retry: answer.answerId } : { regenerate: question.questionId }
    return this.#submit({ ...question }, async () => request)
  }

  async #submit(pending: Pending, prepare: () => Promise<AskRequest>): Promise<boolean> {
    if (this.busy.value) return false
    this.pending.value = pending
    this.#stopWanted = false
    this.#chat.notice.value = ''
    try {
      if (this.sessionId && !this.model.value) this.#show(await this.#chat.client.getSession(this.sessionId))
      const request = { ...(await prepare()), sessionId: this.sessionId, model: this.model.value }
      const { sessionId, answerId } = await this.#send(request)
      this.chosenModel.value = request.model
      this.sessionId = sessionId
      this.awaited.value = answerId
      this.pending.value = { ...pending, answerId }
      this.#chat.showInAddressBar(this)
      if (this.#stopWanted) void this.#chat.attempt(this.stop())
      void this.read()
      return true
    } catch (error) {
      this.pending.value = undefined
      this.#chat.report(error)
      return false
    }
  }

  async #send(request: AskRequest): Promise<Answer> {
    // A question whose reply was lost may have arrived. Its stream keeps the idempotency key, so it is not asked twice.
    const body = JSON.stringify(request)
    if (this.#unconfirmed?.body !== body) {
      const stream = this.#chat.client.ask(request, {
        onConnection(state) {
          // A person would rather be told of a limit than wait it out.
          if ('error' in state && state.error instanceof RefusalError && state.error.status === 429) throw state.error
        },
      })
      this.#unconfirmed = { body, stream }
    }
    const { stream } = this.#unconfirmed
    for await (const _ of stream) break
    this.#unconfirmed = undefined
    return stream.answer
  }

  async read(): Promise<void> {
    if (!this.sessionId) return
    const read = ++this.#reads
    try {
      const session = await this.#chat.client.getSession(this.sessionId)
      if (read === this.#reads) this.#show(session)
    } catch (error) {
      if (error instanceof RefusalError && error.status === 404) this.#chat.forget(this)
      else this.#chat.recover(error)
    }
  }

  onChange(change: Change): void {
    if (change.type !== 'ready' && change.data.sessionId !== this.sessionId) return
    const known = (id: string): boolean => allAnswers(this.session.value).some(({ answerId }) => answerId === id)
    if (change.type !== 'answer' || !known(change.data.answerId)) void this.read()
  }

  async stop(): Promise<void> {
    const answerId = this.pending.value?.answerId ?? this.running.value?.answerId
    this.#stopWanted = !answerId
    if (answerId) this.#update(await this.#chat.client.stop(answerId))
  }

  async switchBranch(currentAnswerId: string): Promise<void> {
    if (this.sessionId) await this.#chat.client.updateSession(this.sessionId, { currentAnswerId })
    await this.read()
  }

  async rate(answer: Answer, { rating, comment }: FeedbackRequest): Promise<void> {
    await this.#chat.client.sendFeedback(answer.answerId, { rating, comment })
    this.#update({ ...answer, feedback: rating ? { rating, comment } : undefined })
  }

  #show(session: Session): void {
    // A read that was under way when an answer ended still calls it running.
    const shown = new Map(allAnswers(this.session.value).map((answer) => [answer.answerId, answer]))
    const merged = mapAnswers(session, (answer) => {
      const before = shown.get(answer.answerId)
      return answer.status === 'running' && before && before.status !== 'running' ? before : answer
    })
    batch(() => {
      this.session.value = merged
      const asked = this.pending.value?.answerId
      if (allAnswers(merged).some(({ answerId }) => answerId === asked)) this.pending.value = undefined
    })
    const running = this.running.value
    if (!running || !this.#chat.isShowing(this)) return
    this.awaited.value = running.answerId
    this.follower.follow(running).then(
      (ended) => ended && this.#update(ended),
      (error) => this.#chat.recover(error),
    )
  }

  #update(changed: Answer): void {
    const session = this.session.value
    if (!session) return
    this.session.value = mapAnswers(session, (answer) => (answer.answerId === changed.answerId ? changed : answer))
  }
}
