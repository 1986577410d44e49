import type { IncomingHttpHeaders } from 'node:http'
import { ModelError, type ModelErrorCode, type ModelErrorDetails } from '../model-error.ts'
import { type Fields, fieldsOf, isFields, listOf, textOf } from './json.ts'
import { objectionIn } from './objections.ts'

// Providers share no error codes, so their wording has to be read too. It is matched here and goes no further.
const QUOTA =
  /insufficient[_ ](quota|credits|balance|funds)|billing_(hard_limit|not_active|error)|credit balance|spending limit/i
const OVERFLOW =
  /context[_ ](length|window|size)|too_many_prompt_tokens|request_too_large|(prompt|input|conversation) (is )?too (long|large)|maximum (prompt|model) length|max_model_len|exceed context limit|`max_new_tokens` must be|input token count.{0,40}exceeds/i
/** It comes as a rate limit, but one request that is above a whole minute's tokens never passes. */
const ABOVE_RATE = /request too large/i
const BAD_KEY = /invalid_api_key|authentication_error|(incorrect|invalid|valid) api[ -]key|api key (not valid|expired)/i
const MODERATED = /moderation|flagged/i
const RATE_LIMIT = /rate[_ -]?limit|too many requests|resource_exhausted/i
/** The model wrote something that its server could not parse. That comes as a 400, though the next try may well pass. */
const BAD_GENERATION = /tool_use_failed|json_validate_failed|output_parse_failed/i
const BAD_REQUEST =
  /invalid_(request|prompt|argument|image)|bad_?request|not_found|content_(policy|filter)|_policy\b|unsupported_|(authentication|permission)_error/i
const PARAMETER =
  /\b(temperature|top_p|reasoning[._](?:summary|effort)|(?:presence|frequency)_penalty|seed|stop(?:_sequences)?|tool_choice|parallel_tool_calls|response_format|output_config|thinking\.type|stream_options|max_(?:completion_|output_)?tokens)\b/
const STALE_STATE = /signature|encrypted[_ ]content|thinking.{0,30} blocks?/i
const UNSUPPORTED = /unsupported|not support|deprecated|only (the default|1\b|be set to 1)|must be verified/i
const SERVER_FAULT =
  /(server|internal|api)_?error|overloaded|over[_ ]capacity|(service|temporarily)[_ ]unavailable|insufficient_system_resource/i

/** An HTTP status that is not a success, with its parsed body. */
export function refusal(status: number, headers: IncomingHttpHeaders, body: unknown): ModelError {
  const error = errorIn(body)
  const code = refusalCode(status, wordsOf(error))
  return new ModelError(code, {
    ...(code === 'provider_rejected' && {
      parameter: refusedParameter(error),
      isStateRefused: STALE_STATE.test(wordsOf(error)),
    }),
    accepted: false,
    status,
    objection: objectionIn(wordsOf(error), error.n_ctx),
    retryAfterMs: retryAfter(headers, error),
    hint: `HTTP ${status} ${labelOf(error)}`.trim(),
  })
}

/** An error that came under a successful status: in a frame, or in place of the stream. */
export function reportedFailure(body: unknown, accepted = true): ModelError {
  const error = errorIn(body)
  const status = [error.status_code, error.status, error.code].map(Number).find((n) => n >= 400 && n < 600) ?? 0
  return new ModelError(reportedCode(status, wordsOf(error)), {
    accepted,
    status,
    objection: objectionIn(wordsOf(error), error.n_ctx),
    retryAfterMs: retryAfter({}, error),
    hint: `reported ${labelOf(error) || status || 'an error'}`,
  })
}

/** Whether a frame is an error, nested or flat. */
export function isError(frame: Fields): boolean {
  if (frame.error) return true
  if (frame.choices !== undefined) return false
  if (frame.type === 'error' || frame.object === 'error') return true
  if (frame.type === 'ping' || textOf(frame.type).startsWith('response.')) return false
  return typeof frame.message === 'string' || Boolean(frame.detail || frame.errors)
}

function refusalCode(status: number, words: string): ModelErrorCode {
  if (status < 400) return 'provider_bad_response'
  if (status === 402 || QUOTA.test(words)) return 'provider_quota'
  if (ABOVE_RATE.test(words)) return 'context_overflow'
  if (status === 429) return 'provider_rate_limited'
  if (status === 413 || OVERFLOW.test(words)) return 'context_overflow'
  if (status >= 500 || status === 408 || status === 409 || status === 498) return 'provider_unavailable'
  if (status === 401 || (status === 403 && !MODERATED.test(words)) || BAD_KEY.test(words)) return 'provider_auth'
  return BAD_GENERATION.test(words) ? 'provider_error' : 'provider_rejected'
}

/** The provider took the request, so a failure may pass unless it is known to be the request's fault. */
function reportedCode(status: number, words: string): ModelErrorCode {
  if (BAD_GENERATION.test(words)) return 'provider_error'
  if (status === 402 || QUOTA.test(words)) return 'provider_quota'
  if (ABOVE_RATE.test(words)) return 'context_overflow'
  if (status === 429 || RATE_LIMIT.test(words)) return 'provider_rate_limited'
  if (OVERFLOW.test(words)) return 'context_overflow'
  if (status >= 500 || SERVER_FAULT.test(words)) return 'provider_unavailable'
  if (status > 0 || BAD_REQUEST.test(words) || BAD_KEY.test(words)) return refusalCode(status || 400, words)
  return 'provider_error'
}

function refusedParameter(error: Fields): ModelErrorDetails['parameter'] {
  const words = wordsOf(error)
  const name = PARAMETER.exec(textOf(error.param) || words)?.[1]
  return name ? { name, unsupported: UNSUPPORTED.test(words) } : undefined
}

/** Gemini wraps its error in an array, and some servers give a bare string or no wrapper at all. */
function errorIn(body: unknown): Fields {
  const outer = Array.isArray(body) ? body[0] : body
  if (!isFields(outer)) return { message: outer }
  if (isFields(outer.error)) return outer.error
  return { ...outer, message: `${textOf(outer.error)} ${textOf(outer.message)} ${textOf(outer.detail)}` }
}

function wordsOf(error: Fields): string {
  const parts = [error.code, error.type, error.status, error.message, fieldsOf(error.metadata).raw]
  return parts.map((part) => textOf(part).slice(0, 2000)).join(' ')
}

/** Only what looks like an identifier may reach the log. */
function labelOf(error: Fields): string {
  return [error.code, error.type, error.status].map(textOf).find((label) => /^[a-z_]{1,48}$/i.test(label)) ?? ''
}

function retryAfter(headers: IncomingHttpHeaders, error: Fields): number | undefined {
  const header = String(headers['retry-after'] ?? '')
  const geminiDelay = listOf(error.details).map((detail) => Number.parseFloat(textOf(fieldsOf(detail).retryDelay)))
  const delay = [
    Number.parseFloat(String(headers['retry-after-ms'])),
    /^\d+(\.\d+)?$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now(),
    ...geminiDelay.map((seconds) => seconds * 1000),
  ].find(Number.isFinite)
  return delay === undefined ? undefined : Math.max(0, Math.ceil(delay))
}
