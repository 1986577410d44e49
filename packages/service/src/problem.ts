import { STATUS_CODES } from 'node:http'

export interface ProblemOptions {
  retryAfterSeconds?: number | undefined
  headers?: Record<string, string> | undefined
  /** Extra fields of the reply's body. */
  members?: Record<string, unknown> | undefined
}

/** A refusal. Its code is stable, and its message is safe to show to the caller. */
export class Problem extends Error {
  readonly status: number
  readonly code: string
  readonly headers: Record<string, string>
  readonly members: Record<string, unknown>

  constructor(status: number, code: string, detail: string, options: ProblemOptions = {}) {
    super(detail)
    this.name = 'Problem'
    this.status = status
    this.code = code
    this.members = options.members ?? {}
    const wait = options.retryAfterSeconds ?? (status === 429 || status === 503 ? 1 : undefined)
    this.headers = {
      ...(wait !== undefined && { 'Retry-After': String(Math.max(1, Math.ceil(wait))) }),
      ...options.headers,
    }
  }
}

/** What OpenAI's SDKs call. They show a refusal's cause only if it is under `error`. */
const OPENAI_PATH = /\/v1\/(models|chat\/completions|responses)(\/|$)/

/** The reply of RFC 9457, to a request for `path`. */
export function problemResponse({ status, code, message, headers, members }: Problem, path = ''): Response {
  const error = OPENAI_PATH.test(path) ? { message, code } : undefined
  return new Response(
    JSON.stringify({ title: STATUS_CODES[status], status, code, detail: message, error, ...members }),
    {
      status,
      headers: { 'Content-Type': 'application/problem+json', 'Cache-Control': 'no-store', ...headers },
    },
  )
}
