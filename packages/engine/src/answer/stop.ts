import { untilClosed } from '../log/reading.ts'
import { refusal } from '../refusals.ts'
import { persist } from '../store/persist.ts'
import { addReader, removeReader } from '../store/readers.ts'
import { requestStop } from '../store/running.ts'
import type { Services } from './services.ts'

/** Long enough for a dead writer's answer to be picked up. */
const STOP_WAIT_MS = 15_000

async function signalStop({ database, notices }: Services, answerId: string): Promise<void> {
  await requestStop(database.sql, answerId)
  notices.publish({ kind: 'stop', answerId })
}

/** Stops an answer wherever it is written, and resolves once its ending is stored. */
export async function stopAnswer(services: Services, answerId: string): Promise<void> {
  const { log, release } = await services.logs.open(answerId)
  try {
    if (log.state !== 'open') return
    await signalStop(services, answerId)
    await untilClosed(log, AbortSignal.timeout(STOP_WAIT_MS))
    if (log.state === 'open') throw refusal('stop_pending', 'The stop is recorded, but the answer has not ended yet.')
  } finally {
    release()
  }
}

export interface Seat {
  /** Resolves once other instances can see this reader. */
  recorded: Promise<void>
  /** A reader that the server cut off is expected back, so it stops nothing. */
  leave(forGood: boolean): void
}

/** Counts the readers of answers that stop on disconnect, across instances. */
export class Audience {
  readonly #services: Services
  readonly #answers = new Map<string, { readers: number; lastWrite: Promise<void> }>()

  constructor(services: Services) {
    this.#services = services
  }

  join(answerId: string): Seat {
    const { database, instanceId } = this.#services
    const here = this.#answers.get(answerId) ?? { readers: 0, lastWrite: Promise.resolve() }
    const inTurn = (write: () => Promise<void>): void => {
      here.lastWrite = here.lastWrite.then(() => persist(write))
    }
    this.#answers.set(answerId, here)
    // A write that fails because the answer has just ended finds nothing to do when it is repeated.
    if (here.readers++ === 0) inTurn(() => addReader(database.sql, answerId, instanceId))

    const leave = (forGood: boolean): void => {
      if (--here.readers > 0) return
      inTurn(async () => {
        const othersRead = await removeReader(database, answerId, instanceId)
        if (here.readers > 0) return
        if (forGood && !othersRead) await signalStop(this.#services, answerId)
        if (here.readers === 0) this.#answers.delete(answerId)
      })
    }
    return { recorded: here.lastWrite, leave }
  }
}
