import { StoreError } from './store/database.ts'

/** Every reason for which the engine refuses something. */
export type ErrorCode =
  | 'invalid_request'
  | 'invalid_cursor'
  | 'invalid_attachment'
  | 'unknown_model'
  | 'unknown_assistant'
  | 'instructions_refused'
  | 'invalid_path'
  | 'read_only_collection'
  | 'not_administrator'
  | 'user_blocked'
  | 'keys_off'
  | 'sign_in_required'
  | 'too_many_keys'
  | 'not_found'
  | 'answer_in_progress'
  | 'already_decided'
  | 'sign_in_failed'
  | 'not_awaiting_approval'
  | 'not_awaiting_result'
  | 'result_too_large'
  | 'session_full'
  | 'question_too_large'
  | 'storage_full'
  | 'idempotency_mismatch'
  | 'rate_limited'
  | 'too_many_answers'
  | 'budget_exceeded'
  | 'overloaded'
  | 'draining'
  | 'starting'
  | 'stop_pending'
  | 'store_unavailable'
  | 'store_full'

export interface ErrorDetails {
  /** The limit that was reached, under the name of its setting. */
  limit?: object
  /** When that limit lifts, in milliseconds since the epoch. */
  liftsAt?: number
  /** The answer that is in the way. */
  answerId?: string
  /** The member of the request that is at fault. */
  param?: string
}

/** A refusal. Its message is safe to show to the caller. */
export class ChatError extends Error {
  override name = 'ChatError'
  readonly code: ErrorCode
  readonly details: ErrorDetails

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}) {
    super(message)
    this.code = code
    this.details = details
  }
}

/** The same for another caller's id as for one that does not exist. */
export function notFound(thing: string): ChatError {
  return new ChatError('not_found', `There is no such ${thing}.`)
}

export function invalidRequest(param: string, reason: string): ChatError {
  return new ChatError('invalid_request', `${param}: ${reason}`, { param })
}

/** What to tell the caller of an error that the engine threw. Undefined for a fault of the server's own. */
export function toChatError(error: unknown): ChatError | undefined {
  if (error instanceof ChatError) return error
  if (!(error instanceof StoreError) || error.kind === 'rejected') return undefined
  if (error.kind === 'busy') return new ChatError('overloaded', 'The database is too busy for this request.')
  return error.kind === 'full'
    ? new ChatError('store_full', "The database's disk is full. Running answers wait until there is room.")
    : new ChatError('store_unavailable', 'The database is unavailable. Running answers wait until it is back.')
}
