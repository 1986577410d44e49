import { addReader, hasReaders, removeReader } from '../store/cluster.ts'
import { type Database, retryWhileStoreDown } from '../store/database.ts'
import type { ActiveAnswers } from './active-answers.ts'

/** `left`: the client hung up. `cut`: the server did, and expects it back. `ended`: the answer is over. */
export type Departure = 'left' | 'cut' | 'ended'

export interface Presence {
  /** Resolves once other instances can see this reader. */
  recorded: Promise<void>
  leave(departure: Departure): void
}

/** Counts the readers of answers that stop on disconnect, across instances, and stops one whose last reader has left. */
export class ReaderPresence {
  readonly #database: Database
  readonly #answers: ActiveAnswers
  readonly #here = new Map<string, { readers: number; lastWrite: Promise<void> }>()

  constructor(database: Database, answers: ActiveAnswers) {
    this.#database = database
    this.#answers = answers
  }

  /** The asker of a new answer was recorded along with the question. */
  join(answerId: string, isRecorded: boolean): Presence {
    const here = this.#here.get(answerId) ?? { readers: 0, lastWrite: Promise.resolve() }
    const inTurn = (write: () => Promise<void>): void => {
      // A write can be rejected only because the answer has just ended.
      here.lastWrite = here.lastWrite.then(() => retryWhileStoreDown(write)).catch(() => {})
    }
    this.#here.set(answerId, here)
    if (here.readers++ === 0 && !isRecorded) inTurn(() => addReader(this.#database, answerId))

    const leave = (departure: Departure): void => {
      if (--here.readers > 0) return
      inTurn(async () => {
        if (departure !== 'ended') await removeReader(this.#database, answerId)
        if (departure === 'left') await this.stopIfUnread(answerId)
        if (here.readers === 0) this.#here.delete(answerId)
      })
    }
    return { recorded: here.lastWrite, leave }
  }

  /** Call it when a reader has left. */
  async stopIfUnread(answerId: string): Promise<void> {
    if ((await hasReaders(this.#database, answerId)) || this.#here.get(answerId)?.readers) return
    await this.#answers.requestStop(answerId, '')
  }
}
