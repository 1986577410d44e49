import { batch, computed, type Signal, signal } from '@preact/signals-core'
import type { Client } from '../client/client.ts'
import type { Change } from '../events.ts'
import type { Answer, Question, Session } from '../replies.ts'
import type { AskRequest, FeedbackRequest } from '../requests.ts'
import {
  allAnswers,
  branchTo,
  descendants,
  idsOf,
  mapAnswers,
  mayHaveWritten,
  newestEnd,
  type Turn,
} from './branches.ts'
import { type Assistant, CHOICES, type Choice, completeChoice } from './choice.ts'
import type { Connection } from './connection.ts'
import type { Drafts, Edit } from './drafts.ts'
import { type FileRef, type Files, faultOf, faultOfContent } from './files.ts'
import { Follower, type Pace } from './follower.ts'
import { BLANK, newLocalId, type Outbox, type Outgoing, sessionIdOf } from './outbox.ts'
import { describeError, hasStatus } from './problems.ts'
import { bestMatch, searchWords } from './search.ts'

type Asked = Pick<Outgoing, 'message' | 'files' | 'parentAnswerId' | 'request'>

export interface ConversationParts {
  client: Client
  connection: Connection
  outbox: Outbox
  drafts: Drafts
  files: Files
  pace: Pace
  assistants: Signal<Assistant[]>
  defaultAssistant: string | undefined
  withQuestion(): AskRequest
  /** The session does not exist, or is another person's. */
  onMissing(sessionId: string): void
}

/**
 * One chat as the user sees it. Whichever tab asked, an answer comes by one path: read the session, then follow what
 * runs in it. Whatever is asked here lands on the branch that `turns` shows.
 */
export class Conversation {
  /** The session's id; before there is one, empty or a local id. `ChatStore.open` takes it. */
  readonly id: Signal<string>
  readonly session = signal<Session | undefined>(undefined)
  /** Why the session has not been read, if an attempt has failed. */
  readonly loadProblem = signal<string | undefined>(undefined)
  /** The last answer that was begun or seen running here, as against one that was only read back. */
  readonly awaited = signal('')
  /** The turn that a search led to. */
  readonly match = signal<{ answerId: string; words: string[] } | undefined>(undefined)
  /** The end of the branch that is shown. */
  readonly #head = signal('')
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
  readonly #branch = computed(() => (this.session.value ? branchTo(this.session.value, this.#head.value) : []))
  readonly #outgoingParent = computed(() => this.outgoing.value[0]?.parentAnswerId)
  /** A running answer is here as it was last read. `live` has it as it grows. */
  readonly turns = computed((): Turn[] => {
    const [session, parent] = [this.session.value, this.#outgoingParent.value]
    return session && parent !== undefined ? branchTo(session, parent) : this.#branch.value
  })
  readonly running = computed(() => allAnswers(this.session.value).find(({ status }) => status === 'running'))
  readonly live = computed(() => {
    const [running, followed] = [this.running.value, this.#follower.answer.value]
    return running && followed?.answerId === running.answerId ? followed : running
  })
  /** The running answer has brought nothing for some seconds, though the server is reached. */
  readonly stalled = computed(() => this.#follower.stalled.value)
  readonly busy = computed(() => this.outgoing.value.length > 0 || this.running.value !== undefined)
  readonly #stoppable = computed(() => this.#accepted.value?.answerId ?? this.running.value?.answerId)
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
    if (!session || !last || this.outgoing.value.length > 0) return undefined
    const versions = idsOf(last.versions.flatMap(({ answers }) => answers))
    const [answerId, count] = [...descendants(session, versions)].at(-1) ?? []
    return answerId && count ? { answerId, count } : undefined
  })

  readonly #parts: ConversationParts
  readonly #follower: Follower
  /** The ends of the branches that have been shown, the latest last. */
  readonly #seen: string[] = []
  #reads = 0
  #switching: Promise<unknown> | undefined
  #sought: string | undefined
  #isClosed = false

  constructor(parts: ConversationParts, id: string) {
    this.#parts = parts
    this.id = signal(id)
    this.#follower = new Follower(parts.client, parts.connection, parts.pace, (ended) => this.onEnded(ended))
  }

  type(message: string): void {
    this.#parts.drafts.changeQuestion(this.id.value, { message })
  }

  /** Adds files to the draft. One that the server would refuse is taken out again, and `draft.problem` says why. */
  async attach(added: File[]): Promise<void> {
    const { drafts, files } = this.#parts
    const problem = faultOf([...this.draft.value.files, ...added])
    drafts.changeQuestion(this.id.value, { problem })
    if (problem) return
    // They are listed before they are read, so that a quick Send cannot leave one behind.
    const kept = added.map((file) => ({ file, ref: files.keep(file) }))
    drafts.changeQuestion(this.id.value, { files: [...this.draft.value.files, ...kept.map(({ ref }) => ref)] })
    for (const { file, ref } of kept) {
      const fault = await faultOfContent(file)
      if (!fault || !this.draft.value.files.includes(ref)) continue
      this.detach(ref)
      drafts.changeQuestion(this.id.value, { problem: `${this.draft.value.problem ?? ''} ${fault}`.trim() })
    }
  }

  detach(file: FileRef): void {
    this.#parts.drafts.changeQuestion(this.id.value, { files: this.draft.value.files.filter((one) => one !== file) })
    this.#parts.files.drop([file])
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
    const parentAnswerId =
      this.outgoing.value.length > 0 ? this.#accepted.value?.answerId : this.#head.value || undefined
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
    this.#change(answerId, (answer) => ({ ...answer, feedback: rating ? { rating, comment } : undefined }))
  }

  /** Shows at once the branch through any of these answers: the one last seen here, or else the newest. */
  showVersion(answerIds: string[]): void {
    const session = this.session.value
    if (!session || this.busy.value) return
    const reachable = descendants(session, answerIds)
    const seen = this.#seen.findLast((answerId) => reachable.has(answerId))
    const currentAnswerId = newestEnd(session, seen ? [seen] : answerIds)
    if (!currentAnswerId) return
    this.#showBranch(currentAnswerId)
    // Only a reload and other devices need the server to know, so a failure costs nothing here.
    const tell = (): Promise<unknown> =>
      this.#parts.client.updateSession(session.sessionId, { currentAnswerId }).catch(() => {})
    const switching = (this.#switching ?? Promise.resolve()).then(tell).then(() => {
      if (this.#switching !== switching) return
      this.#switching = undefined
      return this.read()
    })
    this.#switching = switching
  }

  /** Goes to the turn that best matches a search, on whichever branch it is, once the session has been read. */
  find(query: string): void {
    const session = this.session.value
    this.#sought = session ? undefined : query
    if (!session) return
    const words = searchWords(query)
    const everyTurn = session.questions.flatMap((question) => question.answers.map((answer) => ({ question, answer })))
    const answerId = bestMatch([...this.#branch.value, ...everyTurn], words)?.answer.answerId
    if (!answerId) return
    const isShown = descendants(session, [answerId]).has(this.#head.value)
    if (!isShown && !this.busy.value) this.#showBranch(newestEnd(session, [answerId]) ?? answerId)
    this.match.value = { answerId, words }
  }

  /** Reads the session afresh. The store calls this whenever it may have changed. */
  async read(): Promise<void> {
    const { client, connection, onMissing } = this.#parts
    const sessionId = sessionIdOf(this.id.value)
    if (!sessionId || this.#isClosed) return
    const read = ++this.#reads
    try {
      const session = await client.getSession(sessionId)
      if (read === this.#reads && !this.#isClosed) this.#show(session)
    } catch (error) {
      if (hasStatus(error, 404)) return onMissing(sessionId)
      if (!this.session.value) this.loadProblem.value = describeError(error)
      connection.recover(error)
    }
  }

  /** This and the methods below are for the store. */
  onChange(change: Change): void {
    if (change.type !== 'ready' && change.data.sessionId !== this.id.value) return
    const isKnown = change.type === 'answer' && idsOf(allAnswers(this.session.value)).includes(change.data.answerId)
    if (!isKnown) void this.read()
  }

  onAccepted(outgoing: Outgoing, { answerId }: Answer): void {
    const { drafts } = this.#parts
    // From here on the session says which it has.
    for (const kind of CHOICES)
      if (drafts.get(this.id.value, kind) === outgoing.request[kind]) drafts.set(this.id.value, kind, '', undefined)
    this.awaited.value = answerId
    this.#accepted.value = { ...outgoing, status: 'sending', progress: undefined, answerId }
    // The change stream may have brought the question before its own reply did.
    if (this.session.value) this.#show(this.session.value)
    if (this.#accepted.value) void this.read()
  }

  onEnded(ended: Answer): void {
    this.#change(ended.answerId, (answer) => (answer.status === 'running' ? ended : answer))
    this.#parts.outbox.wake()
  }

  /** Lets go of the answer's stream until the next read. */
  pause(): void {
    this.#follower.leave()
  }

  close(): void {
    this.#isClosed = true
    this.pause()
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
    const keptModel = asked?.model ?? session?.model ?? this.#branch.value.at(-1)?.answer.model
    const chosen = {
      assistant: assistant ?? drafts.get(id, 'assistant') ?? keptAssistant,
      model: drafts.get(id, 'model') ?? keptModel,
    }
    const isUnread = sessionIdOf(id) && !session
    return isUnread ? chosen : completeChoice(assistants.value, chosen)
  }

  #show(read: Session): void {
    const before = this.session.value
    const shown = new Map(allAnswers(before).map((answer) => [answer.answerId, answer]))
    // A read that was under way when an answer ended still calls it running.
    const session = mapAnswers(read, (answer) =>
      answer.status === 'running' ? (shown.get(answer.answerId) ?? answer) : answer,
    )
    batch(() => {
      this.session.value = session
      this.loadProblem.value = undefined
      const asked = this.#accepted.value?.answerId
      if (asked && idsOf(allAnswers(session)).includes(asked)) {
        this.#accepted.value = undefined
        this.#showBranch(newestEnd(session, [asked]) ?? asked)
      } else if (!before || (session.currentAnswerId !== before.currentAnswerId && this.#mayMoveTo(session))) {
        this.#showBranch(session.currentAnswerId)
      }
      if (this.#sought) this.find(this.#sought)
    })
    const running = this.running.value
    if (!running || !this.#parts.connection.isWanted) return
    this.awaited.value = running.answerId
    void this.#follower.follow(running)
  }

  /** The page goes along with another device, unless that would take away what the user is replying to. */
  #mayMoveTo(session: Session): boolean {
    if (descendants(session, [this.#head.value]).has(session.currentAnswerId)) return true
    return !this.#switching && !this.#parts.drafts.isTypingIn(this.id.value)
  }

  #showBranch(answerId: string): void {
    this.#head.value = answerId
    this.#seen.push(answerId)
  }

  #change(answerId: string, change: (answer: Answer) => Answer): void {
    const session = this.session.value
    if (session)
      this.session.value = mapAnswers(session, (answer) => (answer.answerId === answerId ? change(answer) : answer))
  }
}

function contentOf({ message, files, parentAnswerId, request }: Asked): string {
  return JSON.stringify([message, files, parentAnswerId, request])
}
