import type { Answer, Client } from '@millrace/protocol/client'
import { signal } from '@preact/signals'
import type { LinkStatus } from './link-status.ts'
import { paced } from './pace.ts'

/** Follows the one running answer of a session. */
export class Follower {
  readonly answer = signal<Answer | undefined>(undefined)
  readonly #client: Client
  readonly #link: LinkStatus
  #following: { answerId: string; connection: AbortController } | undefined

  constructor(client: Client, link: LinkStatus) {
    this.#client = client
    this.#link = link
  }

  /** Resolves with the ended answer, or with nothing if it was being followed already or was left. */
  async follow(stored: Answer): Promise<Answer | undefined> {
    const { answerId } = stored
    if (this.#following?.answerId === answerId) return
    this.leave()
    const connection = new AbortController()
    this.#following = { answerId, connection }
    if (this.answer.peek()?.answerId !== answerId) this.answer.value = stored
    const stream = this.#client.follow(answerId, this.#link.watch(connection.signal))
    const show = paced(() => {
      // The stream starts from the beginning, and what is on the page must not shrink while it catches up.
      const caughtUp = extent(stream.answer) >= extent(this.answer.peek() ?? stored)
      if (caughtUp && !connection.signal.aborted) this.answer.value = stream.answer
    })
    try {
      for await (const _ of stream) show()
      return stream.answer
    } catch (error) {
      if (!connection.signal.aborted) throw error
    } finally {
      if (this.#following?.connection === connection) this.leave()
    }
  }

  leave(): void {
    this.#following?.connection.abort()
    this.#following = undefined
  }
}

function extent({ text, reasoning, tools, citations }: Answer): number {
  return text.length + reasoning.length + tools.length + citations.length
}
