import { counted } from '@millrace/service'
import { ChatError } from '../errors.ts'
import type { Limits } from '../settings.ts'
import { type AdmissionFacts, type CallerState, recountStoredBytes } from '../store/admission.ts'
import type { Queries } from '../store/database.ts'

const MINUTE_MS = 60_000

/** The caller's row with one more question in their current minute, which starts with their first question in it. */
export function countQuestion({ caller }: AdmissionFacts, { questionsPerMinute }: Limits): CallerState {
  const now = Date.now()
  const next = { version: (caller?.version ?? 0) + 1, window_end: now + MINUTE_MS, questions: 1, stored_bytes: 0 }
  // A minute that ends much later than that was begun before the clock was put back.
  if (!caller || caller.window_end <= now || caller.window_end > now + 1.1 * MINUTE_MS) return next
  if (caller.questions >= questionsPerMinute) {
    const message = `A caller may ask ${counted(questionsPerMinute, 'question')} a minute.`
    throw new ChatError('rate_limited', message, { limit: { questionsPerMinute }, liftsAt: caller.window_end })
  }
  return { ...next, window_end: caller.window_end, questions: caller.questions + 1 }
}

export function requireFewRunning(running: number, { runningAnswers }: Limits): void {
  if (running < runningAnswers) return
  const message = `A caller may have ${counted(runningAnswers, 'answer')} running. The limit lifts when one of them ends.`
  throw new ChatError('too_many_answers', message, { limit: { runningAnswers } })
}

/** For a caller whose running total has reached the limit. That total takes no account of what they have erased. */
export async function requireStorage(
  queries: Queries,
  owner: string,
  bytes: number,
  { storedBytes }: Limits,
): Promise<void> {
  if ((await recountStoredBytes(queries, owner)) + bytes <= storedBytes) return
  const message = `A caller may store ${storedBytes} bytes of sessions and files. Erase some sessions to make room.`
  throw new ChatError('storage_full', message, { limit: { storedBytes } })
}
