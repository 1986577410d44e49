import { ProtocolError, SdkError, SdkErrorCode, SdkHttpError } from '@modelcontextprotocol/client'

/** A reason of our own for ending a request. Its message is fit to show. */
export class Interruption extends Error {}

/** The server turned a call away, unrun, because it no longer knows the session. */
export class SessionLost extends Interruption {}

/** A request was not sent, or was turned away, for want of the caller's credentials. */
export class NotSent extends Interruption {}

/** A local server's process is gone, or never started. */
export class ProcessEnded extends Interruption {
  /** More about the cause, for the operator alone. */
  readonly detail: string

  constructor(message: string, detail: string) {
    super(message)
    this.detail = detail
  }
}

export function tooLarge(maxBytes: number): Interruption {
  return new Interruption(`the reply was truncated at the limit of ${maxBytes} bytes, and cannot be read`)
}

const REASONS = new Map<unknown, string>([
  [SdkErrorCode.RequestTimeout, 'the server did not answer in time'],
  [SdkErrorCode.ConnectionClosed, 'the connection was closed'],
  [SdkErrorCode.UnsupportedResultType, 'the server asked for input, which is not supported'],
])

/** Why a request failed. The client's own messages quote addresses and reply bodies, so none of them is passed on. */
export function reasonFor(error: unknown, otherwise = 'the server gave no valid MCP reply'): string {
  if (error instanceof Interruption) return error.message
  if (error instanceof SdkHttpError) return `the server answered HTTP ${error.status}${hintFor(error.status)}`
  if (error instanceof ProtocolError) return `the server answered with error ${error.code}`
  if (error instanceof DOMException && error.name === 'TimeoutError') return 'the server did not answer in time'
  const known = error instanceof SdkError && REASONS.get(error.code)
  if (known) return known
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if (cause instanceof Interruption) return cause.message
    if (!(cause instanceof SdkError) && 'code' in cause) return `the connection failed (${cause.code})`
  }
  return otherwise
}

/** The reason, with what only the log and `millrace check` may show. */
export function detailFor(error: unknown): string {
  return error instanceof ProcessEnded && error.detail ? `${error.message}: ${error.detail}` : reasonFor(error)
}

function hintFor(status: number): string {
  if (status === 401 || status === 403) return ', refusing its configured credentials'
  return status >= 300 && status < 400 ? ', a redirect that is not safe to follow' : ''
}

/** The specification's answer to an unknown session is a 404. The reference server's is a 400 that names the session. */
export function refusesSession(error: unknown): boolean {
  if (!(error instanceof SdkHttpError)) return false
  return error.status === 404 || (error.status === 400 && /session|not initialized/i.test(error.message))
}

/** Whether a server understood a request and would not have it, as a stateless one treats `initialize`. */
export function isRejection(error: unknown): boolean {
  return error instanceof ProtocolError || (error instanceof SdkHttpError && error.status === 400)
}

/** Whether it is certain that no server received the request. */
export function neverLeft(error: unknown): boolean {
  if (error instanceof NotSent) return true
  const cause = error instanceof TypeError && (error.cause as NodeJS.ErrnoException | undefined)
  return Boolean(cause && ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN'].includes(cause.code ?? ''))
}
