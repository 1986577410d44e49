import type { Citation, Omission, PageContext } from '@millrace/protocol'
import type { Caller } from '@millrace/service'
import type { Message, Sampling, ToolSpec } from '../model/model.ts'
import type { ModelOptions } from '../model/options.ts'

/** What did not fit of the files in a conversation that the client sent. */
export interface BroughtFiles {
  omitted: Omission[]
  /** The files that were too long, of which it holds only some passages. */
  searched: { id: string; name: string }[]
}

/** What protocols that bring their own conversation can add to a question. */
export interface AnswerOptions {
  /** The messages before the session's stored turns. */
  context?: Message[] | undefined
  broughtFiles?: BroughtFiles | undefined
  /** The question is the user's last message in `context`, and the answer goes on from the calls and results after it. */
  isAskedInContext?: boolean | undefined
  /** What the numbers in `context` mean. */
  citations?: Citation[] | undefined
  sampling?: Sampling | undefined
  maxOutputTokens?: number | undefined
  /** The client cannot approve a call, so tools that need approval are not offered. */
  cannotApprove?: boolean | undefined
  withoutTools?: boolean | undefined
  modelOptions?: ModelOptions | undefined
  /** Set from the question's `tools`. */
  clientTools?: ToolSpec[] | undefined
  /** The strict ones among them, with their schemas as the client wrote them. */
  strictTools?: Pick<ToolSpec, 'name' | 'parameters'>[] | undefined
  /** A call to a client's tool is not waited for: it ends the answer, with the reason `tool_calls`. */
  endsAtClientCall?: boolean | undefined
  /** The client counts events, so every read must split the text at the same places. */
  keepsDeltas?: boolean | undefined
}

/** All that a writer needs besides the log. It is stored while the answer runs. */
export interface AnswerSpec extends AnswerOptions {
  caller: Caller
  /** The id of the request that asked, for the answer's log lines. */
  requestId: string
  /** Keeps every writer's spans in that request's trace. */
  traceparent?: string | undefined
  /** Absent where none is configured. */
  assistant?: string | undefined
  model: string
  /** The page or selection that came with the question. */
  pageContext?: PageContext[] | undefined
  /** The highest number that the session's earlier answers have given a source. */
  lastCitation?: number | undefined
  stopOnDisconnect?: boolean | undefined
  /** Its session is hidden, and is erased once the answer can no longer be resumed. */
  temporary?: boolean | undefined
  /** Its session is left out of the list and the change feed. */
  unlisted?: boolean | undefined
}
