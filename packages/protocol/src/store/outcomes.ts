import { readAll, readJson, type TextStorage, writeJson } from './storage.ts'

export interface Accepted {
  sessionId: string
  answerId: string
}

/** What became of a question that has left the outbox. */
export interface Outcome {
  id: string
  /** The chat that it was asked in, which may not have been a session yet. */
  chatId: string
  accepted?: Accepted
  /** The questions behind it, which were made to follow its answer. */
  moved?: string[]
  /** Why it was given back. */
  problem?: string
}

const PREFIX = 'outcome/'
const MOST_KEPT = 50

/** Any window may send a question. It leaves the outcome here, for the window that shows that question. */
export class Outcomes {
  readonly #storage: TextStorage

  constructor(storage: TextStorage) {
    this.#storage = storage
  }

  of(id: string): Outcome | undefined {
    return readJson(this.#storage, PREFIX + id)
  }

  /** The id that a chat has by now. */
  currentId(chatId: string): string {
    return this.#all().find((one) => one.chatId === chatId && one.accepted)?.accepted?.sessionId ?? chatId
  }

  add(outcome: Outcome): void {
    for (const { id } of this.#all().slice(MOST_KEPT - 1)) this.#storage.delete(PREFIX + id)
    writeJson(this.#storage, PREFIX + outcome.id, { ...outcome, at: Date.now() })
  }

  /** The newest come first. */
  #all(): Outcome[] {
    return readAll<Outcome & { at: number }>(this.#storage, PREFIX).sort((a, b) => b.at - a.at)
  }
}
