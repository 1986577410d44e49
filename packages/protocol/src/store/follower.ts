import { signal } from '@preact/signals-core'
import type { Client } from '../client/client.ts'
import type { Answer } from '../replies.ts'
import type { Connection } from './connection.ts'

/** Wraps `show` so that a burst of calls becomes fewer. The last call must get through. */
export type Pace = (show: () => void) => () => void

interface Following {
  answerId: string
  left: AbortController
}

/** Follows the one running answer of a session. */
export class Follower {
  readonly answer = signal<Answer | undefined>(undefined)
  readonly #client: Client
  readonly #connection: Connection
  readonly #pace: Pace
  readonly #onEnd: (answer: Answer) => void
  #following: Following | undefined

  constructor(client: Client, connection: Connection, pace: Pace, onEnd: (answer: Answer) => void) {
    this.#client = client
    this.#connection = connection
    this.#pace = pace
    this.#onEnd = onEnd
  }

  /** Does nothing for an answer that is being followed already. */
  async follow(stored: Answer): Promise<void> {
    const { answerId } = stored
    if (this.#following?.answerId === answerId) return
    this.leave()
    const following = { answerId, left: new AbortController() }
    const left = following.left.signal
    this.#following = following
    // The stream starts from the beginning, and what is on the page must not shrink while it catches up.
    const advance = (answer: Answer): void => {
      const shown = this.answer.peek()
      if (!left.aborted && (shown?.answerId !== answerId || extent(answer) >= extent(shown))) this.answer.value = answer
    }
    advance(stored)
    const stream = this.#client.follow(answerId, this.#connection.watch(left))
    const show = this.#pace(() => advance(stream.answer))
    this.#watchForSilence(following, stream)
    try {
      for await (const _ of stream) show()
      this.#onEnd(stream.answer)
    } catch (error) {
      if (!left.aborted) this.#connection.recover(error)
    } finally {
      if (this.#following === following) this.leave()
    }
  }

  leave(): void {
    this.#following?.left.abort()
    this.#following = undefined
  }

  /** A quiet stream may be a slow model, a silent link or a dead connection. Asking for the answer tells which. */
  #watchForSilence({ answerId, left: { signal } }: Following, stream: { answer: Answer }): void {
    let seen = stream.answer
    let isAsking = false
    const check = async (): Promise<void> => {
      const isQuiet = seen === stream.answer && !seen.tools.some(({ status }) => status.startsWith('awaiting_'))
      seen = stream.answer
      if (!isQuiet || isAsking) return
      isAsking = true
      const stored = await this.#connection.prioritize(this.#client.getAnswer(answerId, { signal })).catch(() => {})
      isAsking = false
      if (signal.aborted || seen !== stream.answer) return
      const isAhead = stored && (stored.status !== 'running' || extent(stored) > extent(seen))
      if (!isAhead) return
      this.leave()
      if (stored.status === 'running') void this.follow(stored)
      else this.#onEnd(stored)
    }
    const timer = setInterval(check, this.#connection.patienceMs)
    signal.addEventListener('abort', () => clearInterval(timer))
  }
}

/** Grows with each event that matters to a reader. */
function extent({ text, reasoning, tools, citations }: Answer): number {
  const results = tools.filter(({ result }) => result !== undefined)
  return text.length + reasoning.length + tools.length + results.length + citations.length
}
