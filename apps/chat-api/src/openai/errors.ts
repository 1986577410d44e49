import type { Failure } from '@millrace/protocol'
import { json, type ProblemFormat } from '../http/route.ts'
import type { Stream } from '../http/streams.ts'

/** The official SDKs repeat a 409, 429 or 5xx twice, unless they are told not to. */
const NO_RETRY = { 'X-Should-Retry': 'false' }

export const openAiProblems: ProblemFormat = {
  content: json('`{error: {message, type, param, code}}`'),
  render({ status, code, message, headers, members }) {
    const error = { message, type: errorType(status), param: members.param ?? null, code }
    return Response.json({ error }, { status, headers: { ...headers, ...(code === 'budget_exceeded' && NO_RETRY) } })
  },
}

/** Gives the body of a JSON reply that failed, and sets its status. Where that has left already, it aborts the reply. */
export function failWithStatus(stream: Stream, failure: Failure): string {
  if (stream.state !== 'new') stream.cut()
  stream.status = failureStatus(failure)
  stream.headers = { ...stream.headers, ...NO_RETRY }
  return JSON.stringify(failureBody(failure))
}

function failureStatus({ code }: Failure): number {
  if (code === 'budget_exceeded') return 429
  return code === 'context_overflow' || code === 'provider_rejected' ? 400 : 502
}

export function failureBody(failure: Failure): { error: object } {
  return { error: { ...failure, type: errorType(failureStatus(failure)), param: null } }
}

function errorType(status: number): string {
  if (status >= 500) return 'server_error'
  return (
    { 401: 'authentication_error', 403: 'permission_error', 429: 'rate_limit_error' }[status] ?? 'invalid_request_error'
  )
}
