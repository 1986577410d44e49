import { Problem } from '@millrace/service'
import type { StoreError } from './store/database.ts'

/** Every way that the API refuses a request, apart from authentication. */
const statuses = {
  invalid_request: 400,
  invalid_cursor: 400,
  invalid_attachment: 400,
  unknown_model: 400,
  not_found: 404,
  not_acceptable: 406,
  answer_in_progress: 409,
  already_decided: 409,
  not_awaiting_approval: 409,
  session_full: 409,
  body_too_large: 413,
  question_too_large: 413,
  unsupported_encoding: 415,
  idempotency_mismatch: 422,
  resume_mismatch: 422,
  rate_limited: 429,
  too_many_answers: 429,
  too_many_streams: 429,
  budget_exceeded: 429,
  overloaded: 503,
  draining: 503,
  starting: 503,
  stop_pending: 503,
  store_unavailable: 503,
  store_full: 503,
} as const

export type RefusalCode = keyof typeof statuses

export function refusal(code: RefusalCode, detail: string, members: Record<string, unknown> = {}): Problem {
  return new Problem(statuses[code], code, detail, { members })
}

/** A refusal that says which limit was hit, and when it lifts. */
export function limitReached(code: RefusalCode, detail: string, limit: object, liftsAt: number): Problem {
  return new Problem(statuses[code], code, detail, {
    retryAfterSeconds: Math.max(1, Math.ceil((liftsAt - Date.now()) / 1000)),
    members: { limit, liftsAt: new Date(liftsAt).toISOString() },
  })
}

/** The same for another caller's id as for one that does not exist. */
export function notFound(thing: string): Problem {
  return refusal('not_found', `There is no such ${thing}.`)
}

export function storeRefusal({ diskFull }: StoreError): Problem {
  return diskFull
    ? refusal('store_full', "The database's disk is full. Running answers wait until there is room.")
    : refusal('store_unavailable', 'The database is unavailable. Running answers wait until it is back.')
}
