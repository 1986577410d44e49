import { batch, computed, type ReadonlySignal, type Signal, signal } from '@preact/signals-core'
import type { Change } from '../events.ts'
import type { Answer, Question, Session } from '../replies.ts'
import type { AskRequest, FeedbackRequest } from '../requests.ts'
import { attachFiles, detachFile } from './attaching.ts'
import { asStopped, branchTo, laterTurns, mayHaveWritten, type Turn } from './branches.ts'
import { type Assistant, CHOICES, type Choice, completeChoice } from './choice.ts'
import type { Drafts, Edit } from './drafts.ts'
import type { FileRef, Files } from './files.ts'
import { LiveSession, type LiveSessionParts } from './live-session.ts'
import type { Accepted } from './outcomes.ts'
import { BLANK, newLocalId, type Outgoing, sessionIdOf } from './outgoing.ts'
import { ShownBranch } from './shown-branch.ts'

type Asked = Pick<Outgoing, 'message' | 'files' | 'parentAnswerId' | 'request'>

export interface ConversationParts extends LiveSessionParts {
  drafts: Drafts
  files: Files
  assistants: Signal<Assistant[]>
  defaultAssistant: string | undefined
  withQuestion(): AskRequest
}

/** One chat as the user sees it, and what they can do in it. Whatever is asked here lands on the branch that `turns` shows. */
export class Conversation {
  /** The session's id; before there is one, empty or a local id. `ChatStore.open` takes it. */
  readonly id: Signal<string>
  readonly session: ReadonlySignal<Session | undefined>
  /** Why the session has not been read, if an attempt has failed. */
  readonly loadProblem: ReadonlySignal<string | undefined>
  /** The running answer, as it grows. */
  readonly live: ReadonlySignal<Answer | undefined>
  /** The last answer that was begun or seen running here, as against one that was only read back. */
  readonly awaited: ReadonlySignal<string>
  /** The turn that a search led to. */
  readonly match: ShownBranch['match']
  /** A question that the server has, until the session is read with it. */
  readonly #accepted = signal<(Outgoing & { answerId: string }) | undefined>(undefined)

  readonly isBlank = computed(() => this.id.value === BLANK)
  readonly isLoading = computed(() => !this.session.value && !this.#accepted.value && !!sessionIdOf(this.id.value))
  readonly draft = computed(() => this.#parts.drafts.question(this.id.value))
  /** The questions that follow `turns` and are not in the session yet, oldest first. */
  readonly outgoing = computed((): Outgoing[] => {
    const queue = this.#parts.outbox.of(this.id.value)
    return this.#accepted.value ? [this.#accepted.value, ...queue] : queue
  })
  readonly #outgoingParent = computed(() => this.outgoing.value[0]?.parentAnswerId)
  /** A running answer is here as it was last read. `live` has it as it grows. */
  readonly turns = computed((): Turn[] => {
    const [session, parent] = [this.session.value, this.#outgoingParent.value]
    return session && parent !== undefined ? branchTo(session, parent) : this.#branch.turns.value
  })
  readonly busy = computed(() => this.outgoing.value.length > 0 || this.#remote.running.value !== undefined)
  readonly #stoppable = computed(() => this.#accepted.value?.answerId ?? this.#remote.running.value?.answerId)
  readonly stopping = computed(() => {
    const answerId = this.#stoppable.value
    return answerId ? this.#parts.outbox.stops.value.includes(answerId) : !!this.outgoing.value[0]?.stopWanted
  })
  /** A chat keeps its assistant and model, even if no longer offered, so its history goes to no other unasked. */
  readonly assistant = computed(() => this.#choose().assistant)
  readonly model = computed(() => this.#choose().model)
  /** The title, starters and models of the chat's assistant, while it is offered. */
  readonly offer = computed(() => this.#parts.assistants.value.find(({ name }) => name === this.assistant.value))
  /** The turns that followed another version of the last one, and the answer that `showVersion` finds them by. */
  readonly hiddenTurns = computed(() => {
    const [session, last] = [this.session.value, this.turns.value.at(-1)]
    return session && last && this.outgoing.value.length === 0 ? laterTurns(session, last) : undefined
  })

  readonly #parts: ConversationParts
  readonly #remote: LiveSession
  readonly #branch: ShownBranch

  constructor(parts: ConversationParts, id: string) {
    this.#parts = parts
    this.id = signal(id)
    this.#remote = new LiveSession(parts, this.id, (session, before) => this.#onRead(session, before))
    this.#branch = new ShownBranch(parts.client, this.#remote, () => this.busy.value)
    this.session = this.#remote.session
    this.loadProblem = this.#remote.loadProblem
    this.live = this.#remote.live
    this.awaited = this.#remote.awaited
    this.match = this.#branch.match
  }

  type(message: string): void {
    this.#parts.drafts.changeQuestion(this.id.value, { message })
  }

  /** Adds files to the draft. One that the server would refuse is taken out again, and `draft.problem` says why. */
  attach(added: File[]): Promise<void> {
    return attachFiles(this.#parts, this.id, added)
  }

  detach(file: FileRef): void {
    detachFile(this.#parts, this.id.value, file)
  }

  dismissProblem(): void {
    this.#parts.drafts.changeQuestion(this.id.value, { problem: undefined })
  }

  /** For a blank chat, this also becomes the assistant of later new chats. The model stays if the assistant has it. */
  chooseAssistant(assistant: string): void {
    this.#parts.drafts.set(this.id.value, 'assistant', '', assistant)
  }

  /** For a blank chat, this also becomes the model of later new chats. */
  chooseModel(model: string): void {
    this.#parts.drafts.set(this.id.value, 'model', '', model)
  }

  /** Sends the draft, or `text` with the draft's files. While an answer runs, the question waits its turn. */
  send(text?: string): void {
    const { message: typed, files, unconfirmed } = this.draft.value
    const message = text ?? typed
    if (!message.trim() && files.length === 0) return
    this.#parts.outbox.catchUp(this.id.value)
    const parentAnswerId =
      this.outgoing.value.length > 0 ? this.#accepted.value?.answerId : this.#branch.head.value || undefined
    const draftOf = this.id.value
    batch(() => {
      this.#ask({ message, files, parentAnswerId, request: {} }, unconfirmed)
      this.#parts.drafts.set(draftOf, 'question', '', undefined)
      if (text !== undefined) this.type(typed)
    })
  }

  /** Takes a question that has not been accepted back into the draft. */
  withdraw({ id }: Outgoing): void {
    this.#parts.outbox.withdraw(id)
  }

  /** The unsent edit of a question, if it has one. */
  editOf({ questionId }: Question): Edit | undefined {
    return this.#parts.drafts.get(this.id.value, 'edit', questionId)
  }

  /** Starts an edit, or changes the one that is under way. */
  edit(question: Question, change: Partial<Edit> = {}): void {
    const edit = this.editOf(question) ?? { message: question.message, files: this.#parts.files.of(question) }
    this.#parts.drafts.set(this.id.value, 'edit', question.questionId, { ...edit, ...change })
  }

  cancelEdit({ questionId }: Question): void {
    this.#parts.drafts.set(this.id.value, 'edit', questionId, undefined)
  }

  sendEdit(question: Question): void {
    const edit = this.editOf(question)
    if (!edit || this.busy.value || (!edit.message.trim() && edit.files.length === 0)) return
    batch(() => {
      this.#ask({ ...edit, parentAnswerId: question.parentAnswerId, request: { edit: question.questionId } })
      this.cancelEdit(question)
    })
  }

  /** An answer that failed, or that may have changed something, goes on from its tool results and repeats no call. */
  regenerate({ question, answer }: Turn): void {
    if (this.busy.value) return
    const { questionId, message, parentAnswerId } = question
    const request = answer.error || mayHaveWritten(answer) ? { retry: answer.answerId } : { regenerate: questionId }
    this.#ask({ message, files: this.#parts.files.of(question), parentAnswerId, request })
  }

  /** Is tried until it gets through, and `stopping` is true meanwhile. */
  stop(): void {
    const [answerId, next] = [this.#stoppable.value, this.outgoing.value[0]]
    if (answerId) void this.#parts.outbox.stop(answerId)
    else if (next) this.#parts.outbox.stopOnArrival(next.id)
  }

  decide(answerId: string, callId: string, approve: boolean): Promise<void> {
    return this.#parts.connection.prioritize(this.#parts.client.decide(answerId, { callId, approve }))
  }

  /** A comment that this takes off the answer is kept as a draft. */
  async rate({ answerId, feedback: before }: Answer, { rating, comment }: FeedbackRequest): Promise<void> {
    const { connection, client, drafts } = this.#parts
    await connection.prioritize(client.sendFeedback(answerId, { rating, comment }))
    if (comment !== undefined || before?.comment)
      drafts.set(this.id.value, 'comment', answerId, comment === undefined && rating ? before?.comment : undefined)
    this.#remote.changeAnswer(answerId, (answer) => ({ ...answer, feedback: rating ? { rating, comment } : undefined }))
  }

  /** Shows at once the branch through any of these answers: the one last seen here, or else the newest. */
  showVersion(answerIds: string[]): void {
    this.#branch.showVersion(answerIds)
  }

  /** Goes to the turn that best matches a search, on whichever branch it is, once the session has been read. */
  find(query: string): void {
    this.#branch.find(query)
  }

  /** Reads the session afresh. The store calls this whenever it may have changed. */
  read(): Promise<void> {
    return this.#remote.read()
  }

  /** This and the methods below are for the store. */
  onChange(change: Change): void {
    if (change.type !== 'ready' && change.data.sessionId !== this.id.value) return
    // A question that has just been asked is still in the outbox of its window, and would show twice here.
    const mayGoOn = change.type === 'ready' || (change.type === 'answer' && change.data.status !== 'running')
    if (mayGoOn) this.#parts.outbox.catchUp(this.id.value)
    if (change.type !== 'answer' || !this.#remote.has(change.data.answerId)) void this.read()
  }

  onAccepted(outgoing: Outgoing, { answerId }: Accepted): void {
    const { drafts } = this.#parts
    // From here on the session says which it has.
    for (const kind of CHOICES)
      if (drafts.get(this.id.value, kind) === outgoing.request[kind]) drafts.set(this.id.value, kind, '', undefined)
    this.#remote.awaited.value = answerId
    this.#accepted.value = { ...outgoing, status: 'sending', progress: undefined, answerId }
    // The change stream may have brought the question before its own reply did.
    const session = this.session.value
    if (session && this.#remote.has(answerId)) this.#onRead(session, session)
    else void this.read()
  }

  onEnded(ended: Answer): void {
    this.#remote.onEnded(ended)
  }

  /** The server stops a blocked user's answers, but may have cut their streams before it could say so. */
  onBlocked(): void {
    const live = this.live.value
    this.#accepted.value = undefined
    if (live) this.onEnded(asStopped(live))
  }

  pause(): void {
    this.#remote.pause()
  }

  close(): void {
    this.#remote.close()
  }

  #ask(question: Asked, unconfirmed?: Outgoing): void {
    const more = this.#parts.withQuestion()
    const asked = { ...question, request: { ...more, ...question.request, ...this.#choose(more.assistant) } }
    // A question that is answered again keeps the context that it was asked with.
    if (question.request.regenerate || question.request.retry) delete asked.request.context
    const key = unconfirmed && contentOf(unconfirmed) === contentOf(asked) && { id: unconfirmed.id }
    this.dismissProblem()
    this.match.value = undefined
    if (this.isBlank.value) this.id.value = newLocalId()
    this.#parts.outbox.add({ ...asked, ...key, chatId: this.id.value, waitsFor: this.#stoppable.value })
  }

  /** Until the session is read, only what the user has chosen here is known. The server keeps the rest. */
  #choose(assistant?: string): Choice {
    const { drafts, assistants, defaultAssistant } = this.#parts
    const [id, asked, session] = [this.id.value, this.outgoing.value.at(-1)?.request, this.session.value]
    const keptAssistant = this.isBlank.value ? defaultAssistant : (asked?.assistant ?? session?.assistant)
    const keptModel = asked?.model ?? session?.model ?? this.#branch.turns.value.at(-1)?.answer.model
    const chosen = {
      assistant: assistant ?? drafts.get(id, 'assistant') ?? keptAssistant,
      model: drafts.get(id, 'model') ?? keptModel,
    }
    const isUnread = sessionIdOf(id) && !session
    return isUnread ? chosen : completeChoice(assistants.value, chosen)
  }

  #onRead(session: Session, before: Session | undefined): void {
    const asked = this.#accepted.value?.answerId
    if (asked && this.#remote.has(asked)) {
      this.#accepted.value = undefined
      this.#branch.showNewest(session, asked)
    } else {
      this.#branch.goAlong(session, before, this.#parts.drafts.isTypingIn(this.id.value))
    }
  }
}

function contentOf({ message, files, parentAnswerId, request }: Asked): string {
  return JSON.stringify([message, files, parentAnswerId, request])
}
