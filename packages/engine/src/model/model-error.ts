import type { SomeLimits } from './capacity.ts'

/** Each way that a model call fails. Messages are shown to users, so none holds a word of the provider's. */
const failures = {
  provider_unavailable: { retryable: true, message: 'The model provider could not be reached or is out of service.' },
  provider_rate_limited: { retryable: true, message: 'The model provider is limiting requests.' },
  provider_timeout: { retryable: true, message: 'The model provider went silent.' },
  provider_truncated: { retryable: true, message: "The model provider's stream broke off." },
  provider_error: { retryable: true, message: 'The model provider reported an error while answering.' },
  provider_bad_response: { retryable: false, message: "The model provider's reply was not a model's stream." },
  provider_auth: { retryable: false, message: "The model provider refused this server's key." },
  provider_quota: { retryable: false, message: "This server's quota with the model provider is used up." },
  provider_rejected: { retryable: false, message: 'The model provider refused the request.' },
  context_overflow: { retryable: false, message: "The conversation does not fit the model's context." },
} as const

export type ModelErrorCode = keyof typeof failures

/** What a refusal says of the model: the limits that it names, and whether it speaks of images at all. */
export interface Objection extends SomeLimits {
  isAboutImages: boolean
}

export interface ModelErrorDetails {
  /** The provider answered with a stream, so the call may be billed. */
  accepted: boolean
  status?: number | undefined
  objection?: Objection | undefined
  retryAfterMs?: number | undefined
  /** For the operator's log: a status or an error code, never text that could quote a conversation or a key. */
  hint?: string | undefined
  /** The provider objects to a signature, or to other state of its own that was sent back. */
  isStateRefused?: boolean | undefined
  /** The parameter that the provider refused, from a closed list. `unsupported`: the model takes no value for it. */
  parameter?: { name: string; unsupported: boolean } | undefined
}

export class ModelError extends Error {
  readonly code: ModelErrorCode
  /** The same request may succeed later. */
  readonly retryable: boolean
  readonly details: ModelErrorDetails

  constructor(code: ModelErrorCode, details: ModelErrorDetails) {
    const { message } = failures[code]
    super(details.parameter ? `${message} It does not accept this ${details.parameter.name}.` : message)
    this.code = code
    this.retryable = failures[code].retryable
    this.details = details
  }
}
