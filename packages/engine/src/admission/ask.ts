import type { AskRequest, ToolResultRequest } from '@millrace/protocol'
import type { AnswerOptions } from '../answer/spec.ts'
import type { Message } from '../model/model.ts'
import type { OptionName } from '../model/options.ts'
import type { Placing } from '../store/admission.ts'
import type { NewReply } from '../store/resumable-replies.ts'

/** A question, in whichever protocol it came. */
export interface Ask extends Omit<AskRequest, 'parentAnswerId'>, Omit<Placing, 'earlierId'> {
  requestId: string
  traceparent?: string | undefined
  /** Tells a repeat of this request from another one. */
  requestHash: string
  idempotencyKey?: string | undefined
  /** The client's own name for the question. */
  questionAlias?: string | undefined
  /** Stops the session's running answer, unless the question is refused for another reason. */
  replacesRunning?: boolean | undefined
  /** The results that the client has for that answer's calls. */
  resultsSoFar?: ToolResultRequest[] | undefined
  temporary?: boolean | undefined
  /** Keeps a new session out of the list and the change feed. */
  unlisted?: boolean | undefined
  /** The calls and results that follow the question in a history that the client brings. The answer goes on from them. */
  afterQuestion?: Message[] | undefined
  /**
   * The session that the start of `options.context` was read from. Only `added`, the JSON of the other messages, outlasts
   * the answer, so that a conversation is stored once and erasing a part of it leaves no copy.
   */
  follows?: { sessionId: string; added: string } | undefined
  /** What the protocol calls the model's options, for a refusal. */
  optionNames?: Partial<Record<OptionName, string>> | undefined
  /** JSON that is kept with the answer, for a protocol whose replies repeat parts of the request. */
  echo?: string | undefined
  /** Lets a relay resume the reply to this request. It is stored if the question is. */
  reply?: NewReply | undefined
  options?: AnswerOptions | undefined
}

export interface Asked {
  answerId: string
  stopOnDisconnect: boolean
  /** The question was stored by this request, and is no repeat. */
  isNew?: boolean
}
