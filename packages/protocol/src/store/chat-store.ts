import { batch, computed, effect, type Signal, signal, untracked } from '@preact/signals-core'
import { Client } from '../client/client.ts'
import type { LocalTool } from '../client/tools.ts'
import type { ClientOptions } from '../client/transport.ts'
import type { Change } from '../events.ts'
import type { AskRequest } from '../requests.ts'
import { Activity } from './activity.ts'
import { type Assistant, CHOICES } from './choice.ts'
import { ClientTools, type Lock } from './client-tools.ts'
import { Connection } from './connection.ts'
import { Conversation, type ConversationParts } from './conversation.ts'
import { Drafts } from './drafts.ts'
import { Files } from './files.ts'
import type { Pace } from './follower.ts'
import { Outbox, type Upload } from './outbox.ts'
import { BLANK, sessionIdOf } from './outgoing.ts'
import { Problems } from './problems.ts'
import { SessionList } from './session-list.ts'
import { type ChatStorage, memoryStorage } from './storage.ts'

export interface ChatStoreOptions extends ClientOptions {
  /** The chat to open first: an earlier `conversation.id`. Absent opens a blank one. */
  chatId?: string | undefined
  /** The assistant of a new chat, until the user chooses another. By default the server's. */
  assistant?: string | undefined
  /** By default, drafts and the outbox last as long as the store. */
  storage?: ChatStorage
  /** Gives more fields for `POST /v1/chat`. It is called when the user sends, and what it gives is stored as JSON. */
  withQuestion?: () => AskRequest
  /** How long a reply may take before it counts as slow, and the wait between attempts. Default 3 s. */
  patienceMs?: number
  /** Gives the tools that run here. They are declared with each question, and looked up again when one is called. */
  tools?: () => LocalTool[]
  lock?: Lock
  pace?: Pace
  upload?: Upload
}

const UNKEPT = 'This device has no room to keep what is unsent, so it would not outlast a reload.'

/**
 * All that a chat page knows, for one person, kept current by the change stream. Its state is in signals: read
 * `value`, or `subscribe` from any framework. In a page, make it with `createBrowserStore`.
 *
 * @example
 * const store = new ChatStore({ url, token })
 * const chat = store.conversation.value
 * chat.live.subscribe((answer) => console.log(answer?.text))
 * chat.send('How do I resume a stream?')
 */
export class ChatStore {
  readonly client: Client
  readonly problems = new Problems()
  readonly connection: Connection
  readonly list: SessionList
  readonly activity: Activity
  readonly drafts: Drafts
  readonly files: Files
  readonly conversation: Signal<Conversation>
  /** Those that the user may ask, each with its models. The default comes first. */
  readonly assistants = signal<Assistant[]>([])
  /** The first question of each chat that the server does not have yet. */
  readonly unsentChats = computed(() => {
    const questions = this.#outbox.questions.value.filter(({ chatId }) => !sessionIdOf(chatId))
    return [...Map.groupBy(questions, ({ chatId }) => chatId).values()].flatMap(([first]) => first ?? [])
  })
  readonly #closed = new AbortController()
  /** Aborted by `close`. */
  readonly closed = this.#closed.signal
  readonly #outbox: Outbox
  readonly #parts: ConversationParts
  /** The chats that the user is deleting here. */
  #erasing: string[] = []
  #polling: ReturnType<typeof setInterval> | undefined

  constructor(options: ChatStoreOptions) {
    const { storage = memoryStorage(), patienceMs = 3000, pace = (show) => show, withQuestion = () => ({}) } = options
    const { problems } = this
    const onUnkept = (): void => problems.report(new Error(UNKEPT))
    const client = new Client({ resumeRetries: Number.POSITIVE_INFINITY, ...options })
    const connection = new Connection(client, problems, patienceMs, (change) => this.#onChange(change))
    const files = new Files(client, storage.files, onUnkept)
    const drafts = new Drafts(storage.drafts, files, onUnkept)
    storage.watchDrafts?.((key, json) => drafts.showStored(key, json), this.closed)
    const tools = new ClientTools({
      ...{ client, connection, storage: storage.outbox, closed: this.closed, onUnkept },
      lock: options.lock ?? ((_name, _signal, work) => work()),
      tools: options.tools ?? (() => []),
      live: () => this.conversation.value.live.value,
    })
    const outbox = new Outbox({
      ...{ options, storage: storage.outbox, connection, problems, drafts, files, tools, onUnkept },
      isOpen: (chatId) => this.#ifOpen(chatId) !== undefined,
      onAccepted: (outgoing, answer) => this.#ifOpen(answer.sessionId)?.onAccepted(outgoing, answer),
      onStopped: (answer) => this.#ifOpen(answer.sessionId)?.onEnded(answer),
      onMoved: (from, to) => this.#move(from, to),
    })
    this.client = client
    this.connection = connection
    this.files = files
    this.drafts = drafts
    this.#outbox = outbox
    // The open chat is polled too once its answer is over, since the change stream may have been down at the ending.
    this.activity = new Activity(client, (sessionId) => this.#ifOpen(sessionId)?.live.value !== undefined)
    this.list = new SessionList(client, connection, (sessions) => this.activity.noteListed(sessions))
    this.#parts = {
      ...{ client, connection, outbox, drafts, files, pace },
      withQuestion: () => ({ tools: tools.declare(), ...withQuestion() }),
      assistants: this.assistants,
      defaultAssistant: options.assistant,
      onMissing: (sessionId) => this.#leaveMissing(sessionId),
    }
    this.conversation = signal(new Conversation(this.#parts, BLANK))
    outbox.restore()
    this.open(options.chatId)
    this.setActive(true)
    tools.start()
    const stopWatching = effect(() => {
      if (problems.signedOut.value) untracked(() => this.close())
      else if (problems.blocked.value) untracked(() => this.#onBlocked())
      else if (problems.notice.value?.passes) connection.recover()
    })
    this.closed.addEventListener('abort', stopWatching)
  }

  /** Shows another chat, or a blank one. What is unsent stays with the chat that is left, and is still sent. */
  open(chatId = BLANK): Conversation {
    const isKnown = sessionIdOf(chatId) || this.#outbox.of(chatId).length > 0
    // Another window may have made a new chat a session.
    const id = isKnown ? chatId : (sessionIdOf(this.#outbox.outcomes.currentId(chatId)) ?? BLANK)
    if (id !== chatId && id !== BLANK) this.#move(chatId, id)
    const left = this.conversation.value
    if (left.id.value === id) return left
    const conversation = new Conversation(this.#parts, id)
    left.close()
    this.conversation.value = conversation
    this.problems.dismiss()
    this.#outbox.catchUp(id)
    void this.connection.prioritize(conversation.read(), true)
    return conversation
  }

  /** Runs what the user asked for, and tells them if it fails. Resolves with whether it worked. */
  attempt(action: Promise<unknown>): Promise<boolean> {
    return action.then(
      () => true,
      (error) => {
        this.problems.report(error)
        return false
      },
    )
  }

  async rename(sessionId: string, title: string): Promise<void> {
    await this.connection.prioritize(this.client.updateSession(sessionId, { title }))
    this.drafts.set(sessionId, 'title', '', undefined)
  }

  /** Erases a session, with all that is unsent in it. */
  async delete(sessionId: string): Promise<void> {
    await this.#erase(this.client.deleteSession(sessionId), [sessionId])
  }

  async deleteAll(): Promise<void> {
    const chatIds = [...this.drafts.chatIds(), ...this.#outbox.questions.value.map(({ chatId }) => chatId)]
    await this.#erase(this.client.eraseData(), [this.conversation.value.id.value, ...chatIds, BLANK])
  }

  /** An inactive store holds no stream, though it still sends. Making it active connects afresh, and catches up. */
  setActive(isActive: boolean): void {
    const isWanted = isActive && !this.closed.aborted
    this.conversation.value.pause()
    this.connection.want(isWanted)
    clearInterval(this.#polling)
    if (isWanted) this.#polling = setInterval(() => this.activity.poll(), this.connection.patienceMs)
  }

  /** Ends every stream and timer. What is unsent stays in storage. */
  close(): void {
    this.#closed.abort()
    this.setActive(false)
    this.conversation.value.close()
    this.#outbox.close()
    this.list.close()
  }

  #onChange(change: Change): void {
    this.list.refresh()
    this.#outbox.wake()
    this.conversation.value.onChange(change)
    if (change.type === 'answer') {
      const { sessionId, answerId, status } = change.data
      this.activity.note(sessionId, answerId, status === 'running' ? status : undefined)
    } else if (change.type === 'ready') {
      this.problems.onReached()
      void this.#readAssistants()
    }
  }

  #onBlocked(): void {
    this.conversation.value.onBlocked()
    this.activity.endAll()
    this.connection.recover()
  }

  async #readAssistants(): Promise<void> {
    try {
      this.assistants.value = (await this.client.listAssistants({ signal: this.closed })).assistants
    } catch (error) {
      this.connection.recover(error)
    }
  }

  #ifOpen(chatId: string): Conversation | undefined {
    return this.conversation.value.id.value === chatId ? this.conversation.value : undefined
  }

  #move(from: string, to: string): void {
    const conversation = this.#ifOpen(from)
    for (const kind of CHOICES) {
      const chosen = this.drafts.get(from, kind)
      if (chosen && to !== BLANK) this.drafts.set(to, kind, '', chosen)
    }
    this.drafts.move(from, to)
    if (conversation) conversation.id.value = to
  }

  async #erase(erasing: Promise<void>, chatIds: string[]): Promise<void> {
    this.#erasing = chatIds
    try {
      await this.connection.prioritize(erasing)
      for (const chatId of chatIds) {
        this.#withdrawAll(chatId)
        this.drafts.discard(chatId)
        if (this.#ifOpen(chatId)) this.open()
      }
    } finally {
      this.#erasing = []
    }
  }

  /** What was typed in a chat that was deleted elsewhere goes to a blank one. */
  #leaveMissing(sessionId: string): void {
    const conversation = this.#ifOpen(sessionId)
    if (!conversation || this.#erasing.includes(sessionId)) return
    batch(() => {
      this.#withdrawAll(sessionId)
      this.drafts.move(sessionId, BLANK)
      this.open()
      const message = conversation.session.value
        ? 'That chat was deleted.'
        : 'That chat was deleted, or belongs to someone else.'
      this.problems.report(new Error(message))
    })
  }

  #withdrawAll(chatId: string): void {
    const [first] = this.#outbox.of(chatId)
    if (first) this.#outbox.withdraw(first.id, undefined, false)
  }
}
