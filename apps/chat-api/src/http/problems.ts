import { type ErrorCode, toChatError } from '@millrace/engine'
import { problemSchema } from '@millrace/protocol'
import { Problem, problemResponse } from '@millrace/service'
import { HTTPException } from 'hono/http-exception'
import { named, type ProblemFormat } from './route.ts'

/** Every way that the API refuses a request, apart from authentication. */
const statuses = {
  invalid_request: 400,
  invalid_cursor: 400,
  invalid_attachment: 400,
  invalid_path: 400,
  unknown_model: 400,
  not_supported: 400,
  previous_response_not_found: 400,
  unknown_assistant: 400,
  instructions_refused: 400,
  origin_not_allowed: 403,
  read_only_collection: 403,
  not_administrator: 403,
  user_blocked: 403,
  keys_off: 403,
  sign_in_required: 403,
  not_found: 404,
  not_acceptable: 406,
  answer_in_progress: 409,
  already_decided: 409,
  not_awaiting_approval: 409,
  not_awaiting_result: 409,
  session_full: 409,
  sign_in_failed: 409,
  too_many_keys: 409,
  body_too_large: 413,
  question_too_large: 413,
  result_too_large: 413,
  storage_full: 413,
  unsupported_encoding: 415,
  idempotency_mismatch: 422,
  resume_mismatch: 422,
  rate_limited: 429,
  too_many_answers: 429,
  too_many_streams: 429,
  too_many_uploads: 429,
  budget_exceeded: 429,
  overloaded: 503,
  draining: 503,
  starting: 503,
  stop_pending: 503,
  store_unavailable: 503,
  store_full: 503,
} as const satisfies Record<ErrorCode, number> & Record<string, number>

export const standardProblems: ProblemFormat = {
  content: { 'application/problem+json': named('Problem', problemSchema) },
  render: problemResponse,
}

export function refusal(code: keyof typeof statuses, detail: string, members: Record<string, unknown> = {}): Problem {
  return new Problem(statuses[code], code, detail, { members })
}

/** The one place where an error gets its status. Undefined for a fault of the server's own. */
export function toProblem(error: unknown): Problem | undefined {
  if (error instanceof Problem) return error
  if (error instanceof HTTPException && error.status < 500)
    return new Problem(error.status, 'invalid_request', error.message)
  const refused = toChatError(error)
  if (!refused) return undefined
  const { code, message, details } = refused
  const { liftsAt } = details
  return new Problem(statuses[code], code, message, {
    retryAfterSeconds: liftsAt && (liftsAt - Date.now()) / 1000,
    members: { ...details, liftsAt: liftsAt && new Date(liftsAt).toISOString() },
  })
}
