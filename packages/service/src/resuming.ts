// What a relay and the API agree on, so that the relay can resume a reply of which it understands nothing.

/** On a request, the relay's secret for that one reply. On a reply, the API's `ResumeTerms`, or `NOT_TAKEN`. */
export const RESUME_HEADER = 'x-millrace-resume'

/** The request was refused or lost. Nothing of it was stored, or ever will be, so it may be sent again. */
export const NOT_TAKEN = 'not-taken'

/** How much of the end of a reply the relay keeps. */
export const RESUME_TAIL_BYTES = 2048

const askingPaths = ['/v1/chat', '/v1/chat/completions', '/v1/responses', '/v1/ai-sdk/chat', '/v1/ag-ui']

/**
 * Whether a POST to this path asks a question. The API stores the relay's secret in the same write as the question, so it
 * can tell whether one arrived. Whatever else such a request does is safe to repeat.
 */
export function isAskingPath(path: string): boolean {
  return askingPaths.includes(path)
}

/** A question that has had no reply, and that the relay can send again. */
export interface LostQuestion {
  path: string
  ageMs: number
}

/** The body of `POST /v1/replies/resume`. */
export interface ResumeRequest {
  /** Counts from 1, so that a request which arrives late cannot displace a newer one. */
  attempt: number
  /** Whether the client has the status and headers. */
  hasHeaders: boolean
  /** How many bytes of the body the client has. */
  bytes: number
  /** The last of those bytes, in base64. */
  tail: string
  /** With this, the reply says `NOT_TAKEN` if the question can safely be sent again. */
  request?: LostQuestion | undefined
}

export interface ResumeTerms {
  /** The reply is never silent for much longer. */
  heartbeatSeconds: number
  /** The API must be told if the client leaves. */
  wantsLeave: boolean
}

export function formatResumeTerms({ heartbeatSeconds, wantsLeave }: ResumeTerms): string {
  return `heartbeat=${heartbeatSeconds}${wantsLeave ? ', leave' : ''}`
}

export function parseResumeTerms(header: string | string[] | undefined): ResumeTerms | undefined {
  const match = typeof header === 'string' ? /^heartbeat=(\d+(?:\.\d+)?)(, leave)?/.exec(header) : null
  return match ? { heartbeatSeconds: Number(match[1]), wantsLeave: match[2] !== undefined } : undefined
}
