import { signal } from '@preact/signals-core'
import { MillraceError, RefusalError } from '../client/errors.ts'
import type { Failure } from '../events.ts'
import type { UsageReport } from '../replies.ts'

type Budget = Pick<UsageReport['budgets'][number], 'scope' | 'period'>

const OWNERS = { caller: 'Your', tenant: "Your organisation's", site: "Your site's", group: "Your group's" }

/** The server's own sentences for these are written for programmers. */
const SENTENCES: Record<string, string> = {
  budget_exceeded: 'Your budget is used up for now.',
  rate_limited: 'You are asking too quickly.',
  too_many_answers: 'You have too many answers running. Try again when one of them has ended.',
  too_many_streams: 'You have too many chats open. Close a window, and try again.',
  unknown_model: "This chat's model is no longer offered. Choose another one.",
  unknown_assistant:
    "This chat's assistant is not offered to you. Choose another, or ask your administrator for access.",
  not_administrator: 'Only an administrator can do this.',
  user_blocked: 'An administrator has blocked your account.',
  session_full: 'This chat is full. Start a new one.',
  insufficient_scope: 'Your account is not allowed to do this. Ask your administrator for access.',
}

/**
 * @example
 * nameBudget({ scope: 'caller', period: 'day' }) // 'Your daily budget'
 */
export function nameBudget({ scope, period }: Budget): string {
  return `${OWNERS[scope]} ${period === 'day' ? 'daily' : 'monthly'} budget`
}

/**
 * Why an answer failed, in the user's words.
 *
 * @example
 * if (answer.error) show(describeFailure(answer.error))
 */
export function describeFailure({ code, message }: Pick<Failure, 'code' | 'message'>): string {
  return SENTENCES[code] ?? message
}

/**
 * Why a call failed, in the user's words and time zone.
 *
 * @example
 * describeError(error) // 'Your daily budget has too little left. Try again after 5 Jan 2027, 01:00.'
 */
export function describeError(error: unknown): string {
  if (!(error instanceof RefusalError)) return (error as Error).message
  const { limit, liftsAt } = error.problem as { limit?: Budget; liftsAt?: string }
  const cause = limit?.scope ? `${nameBudget(limit)} has too little left.` : describeFailure(error)
  if (!liftsAt) return cause
  const seconds = Math.ceil((error.retryAfterMs ?? Date.parse(liftsAt) - Date.now()) / 1000)
  if (seconds <= 90) return `${cause} Try again in ${seconds <= 1 ? 'a moment' : `${seconds} seconds`}.`
  return `${cause} Try again after ${new Date(liftsAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}.`
}

export function hasStatus(error: unknown, status: number): error is RefusalError {
  return error instanceof RefusalError && error.status === status
}

export function isPassing(error: unknown): boolean {
  return error instanceof MillraceError && error.retryable
}

/** What has gone wrong, as the user should be told it. */
export class Problems {
  /** The last failure of something that the user did. One that `passes` is taken back when the server is reached. */
  readonly notice = signal<{ message: string; passes?: boolean } | undefined>(undefined)
  /** Why the user must sign in again, if that is so. The store has then stopped, and has kept what is unsent. */
  readonly signedOut = signal<string | undefined>(undefined)
  /** An administrator has blocked the user. The store keeps asking, and goes on when the block is lifted. */
  readonly blocked = signal(false)

  report(error: unknown): void {
    if (this.endsSignIn(error)) return
    if (error instanceof RefusalError && error.code === 'user_blocked') this.blocked.value = true
    this.notice.value = { message: describeError(error), passes: isPassing(error) && !hasStatus(error, 429) }
  }

  /** The server serves the user again. */
  onReached(): void {
    if (this.notice.value?.passes || this.blocked.value) this.dismiss()
    this.blocked.value = false
  }

  dismiss(): void {
    this.notice.value = undefined
  }

  /** Notes a failure that means the sign-in is over, and says whether this is one. */
  endsSignIn(error: unknown): boolean {
    const isOver =
      hasStatus(error, 401) || (error instanceof MillraceError && /^(signed_out|invalid_token)$/.test(error.code))
    if (isOver) this.signedOut.value ??= (error as Error).message
    return isOver
  }
}
