import type { Caller } from '@millrace/service'
import type { Message, Sampling } from '../model/model.ts'

/** What protocols that bring their own conversation can add to a question. */
export interface JobOptions {
  /** The messages before the question, in place of a stored history. */
  context?: Message[] | undefined
  sampling?: Sampling | undefined
  maxOutputTokens?: number | undefined
  /** The client cannot approve a call, so tools that need approval are not offered. */
  cannotApprove?: boolean | undefined
}

/** All that a writer needs besides the log. It is stored while the answer runs. */
export interface Job extends JobOptions {
  caller: Caller
  /** Of the request that asked, to tie the answer's log lines to it. */
  requestId: string
  /** Keeps every writer's spans in that request's trace. */
  traceparent?: string | undefined
  model: string
  stopOnDisconnect?: boolean | undefined
}
