import type { Failure } from '../events.ts'
import { parseExactJson } from '../exact-json.ts'
import type { Answer, ProblemDetails } from '../replies.ts'

/** The base of the client's errors. Branch on `code`; the message is fit to show. */
export class MillraceError extends Error {
  override name = 'MillraceError'
  readonly code: string
  /** Whether the same call may succeed later. */
  readonly retryable: boolean

  constructor({ code, message, retryable }: Failure, options?: ErrorOptions) {
    super(message, options)
    this.code = code
    this.retryable = retryable
  }
}

const PASSING_STATUSES = [408, 429, 500, 502, 503, 504]

/** The server, or a proxy before it, replied with an error status. */
export class RefusalError extends MillraceError {
  override name = 'RefusalError'
  readonly status: number
  readonly problem: ProblemDetails
  readonly retryAfterMs: number | undefined

  constructor({ status, statusText, headers }: Response, body: string) {
    const problem = readProblem(body) ?? {
      status,
      title: statusText,
      code: 'http_error',
      detail: `The server replied with status ${status}.`,
    }
    const retryable = PASSING_STATUSES.includes(status) && problem.code !== 'budget_exceeded'
    super({ code: problem.code, message: problem.detail, retryable })
    this.status = status
    this.problem = problem
    this.retryAfterMs = readRetryAfter(headers.get('retry-after') ?? '')
  }
}

const CONNECTION_FAULTS = {
  unreachable: 'The server could not be reached.',
  silent: 'The server stopped responding.',
  cut: 'The connection ended before the reply did.',
  token_unavailable: 'A token could not be obtained.',
}

/** No whole reply came, in any attempt. An answer that had begun may well be running still. */
export class ConnectionError extends MillraceError {
  override name = 'ConnectionError'
  declare readonly code: keyof typeof CONNECTION_FAULTS

  constructor(code: keyof typeof CONNECTION_FAULTS, cause?: unknown) {
    super({ code, message: CONNECTION_FAULTS[code], retryable: true }, { cause })
  }
}

/** The answer ended with an `error` event. `answer` holds what came before it. */
export class AnswerError extends MillraceError {
  override name = 'AnswerError'
  readonly answer: Answer

  constructor(failure: Failure, answer: Answer) {
    super(failure)
    this.answer = answer
  }
}

export function unexpectedReply(fault: string): MillraceError {
  const message = `The reply ${fault}. Check that the address is that of a Millrace API or relay.`
  return new MillraceError({ code: 'unexpected_reply', message, retryable: false })
}

export function parseJson<Value>(text: string, parse = parseExactJson): Value {
  try {
    return parse(text) as Value
  } catch {
    throw unexpectedReply('is not JSON')
  }
}

function readProblem(body: string): ProblemDetails | undefined {
  try {
    const problem = JSON.parse(body)
    return typeof problem.code === 'string' && typeof problem.detail === 'string' ? problem : undefined
  } catch {
    return undefined
  }
}

/** RFC 9110 allows seconds or a date. */
function readRetryAfter(value: string): number | undefined {
  const milliseconds = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()
  return Number.isNaN(milliseconds) ? undefined : Math.max(0, milliseconds)
}
