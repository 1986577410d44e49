import { type Answer, emptyAnswer, reduceAnswer } from '@millrace/protocol'
import type { AnswerLog } from './answer-log.ts'
import { type Entry, isEvent, mergeText } from './entry.ts'

export function toAnswer(entries: Entry[]): Answer {
  return mergeText(entries).filter(isEvent).reduce(reduceAnswer, emptyAnswer())
}

/** Resolves when the log is no longer open, or the signal aborts. */
export function untilClosed(log: AnswerLog, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (log.state === 'open' && !signal.aborted) return
      unwatch()
      signal.removeEventListener('abort', check)
      resolve()
    }
    const unwatch = log.watch(check)
    signal.addEventListener('abort', check)
    check()
  })
}
