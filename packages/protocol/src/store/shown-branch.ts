import { computed, signal } from '@preact/signals-core'
import type { Client } from '../client/client.ts'
import type { Session } from '../replies.ts'
import { branchTo, descendants, newestEnd } from './branches.ts'
import type { LiveSession } from './live-session.ts'
import { bestMatch, searchWords } from './search.ts'

/** Which of a session's branches the user sees: the one that they asked on, stepped to or searched for. */
export class ShownBranch {
  /** The answer at its end. */
  readonly head = signal('')
  readonly turns = computed(() => {
    const session = this.#remote.session.value
    return session ? branchTo(session, this.head.value) : []
  })
  readonly match = signal<{ answerId: string; words: string[] } | undefined>(undefined)
  readonly #client: Client
  readonly #remote: LiveSession
  readonly #isBusy: () => boolean
  /** The ends of the branches that have been shown, the latest last. */
  readonly #seen: string[] = []
  #switching: Promise<unknown> | undefined
  #sought: string | undefined

  /** While `isBusy`, the user cannot leave the branch. */
  constructor(client: Client, remote: LiveSession, isBusy: () => boolean) {
    this.#client = client
    this.#remote = remote
    this.#isBusy = isBusy
  }

  showVersion(answerIds: string[]): void {
    const session = this.#remote.session.value
    if (!session || this.#isBusy()) return
    const reachable = descendants(session, answerIds)
    const seen = this.#seen.findLast((answerId) => reachable.has(answerId))
    const currentAnswerId = newestEnd(session, seen ? [seen] : answerIds)
    if (!currentAnswerId) return
    this.#show(currentAnswerId)
    // Only a reload and other devices need the server to know, so a failure costs nothing here.
    const tell = (): Promise<unknown> =>
      this.#client.updateSession(session.sessionId, { currentAnswerId }).catch(() => {})
    const switching = (this.#switching ?? Promise.resolve()).then(tell).then(() => {
      if (this.#switching !== switching) return
      this.#switching = undefined
      return this.#remote.read()
    })
    this.#switching = switching
  }

  find(query: string): void {
    const session = this.#remote.session.value
    this.#sought = session ? undefined : query
    if (!session) return
    const words = searchWords(query)
    const everyTurn = session.questions.flatMap((question) => question.answers.map((answer) => ({ question, answer })))
    const answerId = bestMatch([...this.turns.value, ...everyTurn], words)?.answer.answerId
    if (!answerId) return
    const isShown = descendants(session, [answerId]).has(this.head.value)
    if (!isShown && !this.#isBusy()) this.showNewest(session, answerId)
    this.match.value = { answerId, words }
  }

  /** Shows the newest branch through an answer. */
  showNewest(session: Session, answerId: string): void {
    this.#show(newestEnd(session, [answerId]) ?? answerId)
  }

  /** Goes along with the server's current answer, unless that would take away what the user is replying to. */
  goAlong(session: Session, before: Session | undefined, isTyping: boolean): void {
    const { currentAnswerId } = session
    if (currentAnswerId === before?.currentAnswerId) return
    const isFurtherOn = descendants(session, [this.head.value]).has(currentAnswerId)
    if (!before || isFurtherOn || (!this.#switching && !isTyping)) this.#show(currentAnswerId)
    if (this.#sought) this.find(this.#sought)
  }

  #show(answerId: string): void {
    this.head.value = answerId
    this.#seen.push(answerId)
  }
}
