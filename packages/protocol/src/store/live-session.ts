import { batch, computed, type ReadonlySignal, signal } from '@preact/signals-core'
import type { Client } from '../client/client.ts'
import type { Answer, Session } from '../replies.ts'
import { allAnswers, mapAnswers } from './branches.ts'
import type { Connection } from './connection.ts'
import { Follower, type Pace } from './follower.ts'
import type { Outbox } from './outbox.ts'
import { sessionIdOf } from './outgoing.ts'
import { describeError, hasStatus } from './problems.ts'

export interface LiveSessionParts {
  client: Client
  connection: Connection
  outbox: Outbox
  pace: Pace
  /** The session does not exist, or is another person's. */
  onMissing(sessionId: string): void
}

type OnRead = (session: Session, before: Session | undefined) => void

/** What the server has of a chat. Whichever tab asked, an answer comes by one path: read the session, then follow what runs in it. */
export class LiveSession {
  readonly session = signal<Session | undefined>(undefined)
  readonly loadProblem = signal<string | undefined>(undefined)
  readonly awaited = signal('')
  readonly running = computed(() => allAnswers(this.session.value).find(({ status }) => status === 'running'))
  readonly live = computed(() => {
    const [running, followed] = [this.running.value, this.#follower.answer.value]
    return running && followed?.answerId === running.answerId ? followed : running
  })
  readonly #parts: LiveSessionParts
  readonly #chatId: ReadonlySignal<string>
  readonly #onRead: OnRead
  readonly #follower: Follower
  #reads = 0
  #isClosed = false

  /** What `onRead` changes is shown in one step with the session. */
  constructor(parts: LiveSessionParts, chatId: ReadonlySignal<string>, onRead: OnRead) {
    this.#parts = parts
    this.#chatId = chatId
    this.#onRead = onRead
    this.#follower = new Follower(parts.client, parts.connection, parts.pace, (ended) => this.onEnded(ended))
  }

  has(answerId: string): boolean {
    return allAnswers(this.session.value).some((answer) => answer.answerId === answerId)
  }

  async read(): Promise<void> {
    const { client, connection, onMissing } = this.#parts
    const sessionId = sessionIdOf(this.#chatId.value)
    if (!sessionId || this.#isClosed) return
    const read = ++this.#reads
    try {
      const session = await client.getSession(sessionId)
      if (read === this.#reads && !this.#isClosed) this.#take(session)
    } catch (error) {
      if (hasStatus(error, 404)) return onMissing(sessionId)
      if (!this.session.value) this.loadProblem.value = describeError(error)
      connection.recover(error)
    }
  }

  changeAnswer(answerId: string, change: (answer: Answer) => Answer): void {
    const session = this.session.value
    if (session)
      this.session.value = mapAnswers(session, (answer) => (answer.answerId === answerId ? change(answer) : answer))
  }

  onEnded(ended: Answer): void {
    this.changeAnswer(ended.answerId, (answer) => (answer.status === 'running' ? ended : answer))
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

  #take(read: Session): void {
    const before = this.session.value
    const shown = new Map(allAnswers(before).map((answer) => [answer.answerId, answer]))
    // A read that was under way when an answer ended still calls it running.
    const session = mapAnswers(read, (answer) =>
      answer.status === 'running' ? (shown.get(answer.answerId) ?? answer) : answer,
    )
    batch(() => {
      this.session.value = session
      this.loadProblem.value = undefined
      this.#onRead(session, before)
    })
    const running = this.running.value
    if (!running || !this.#parts.connection.isWanted) return
    this.awaited.value = running.answerId
    void this.#follower.follow(running)
  }
}
