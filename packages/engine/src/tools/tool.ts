import type { Citation, PartStatus, ToolUpdate } from '@millrace/protocol'
import type { Caller } from '@millrace/service'
import type { Source } from '../source.ts'
import type { Authorizer } from './mcp/authorizer.ts'

export interface Tool {
  /** Unique, stable across restarts and instances, and accepted by every provider. */
  name: string
  description: string
  /** A JSON Schema for an object. */
  parameters: Record<string, unknown>
  /** The same object for all the tools that it is about. */
  guide?: Guide | undefined
  needsApproval: boolean
  /** Set on Millrace's own searches. A server's word for it is not enough. */
  changesNothing?: true
  /** On a tool that only asks the user to sign in to its server. It gives the address to open, or throws a `ChatError`. */
  beginSignIn?(wait: SignInWait): Promise<string>
  /**
   * Never rejects and always settles, within its deadline or soon after an abort: a failure is a result for the model.
   * The text is well formed and within the size limit. In `input`, a number that a double would round is a
   * `JSON.rawJSON`.
   */
  call(input: Record<string, unknown>, context: ToolContext): Promise<ToolResult>
}

/** How long a sign-in may take, and the call that waits for it, if one does. */
export interface SignInWait {
  expiresAt: number
  answerId?: string
  callId?: string
}

/** What a tool server says about how to use its tools. */
export interface Guide {
  /** The operator's name for the server. */
  source: string
  text: string
}

export interface ToolContext {
  caller: Caller
  /** The answer's id and the call's, joined by a dot. No other call has it, so it can serve as an idempotency key. */
  callId: string
  signal: AbortSignal
  progress(progress: NonNullable<ToolUpdate['progress']>): void
  /** Adds a source to the answer, and gives the number to show the model as `[number]`. */
  cite(source: Source): number
  /** What a number that the model has been shown refers to. */
  cited(index: number): Citation | undefined
}

export interface ToolResult {
  ok: boolean
  text: string
  /** Each is of a type and size that providers take. */
  images?: ResultImage[] | undefined
  /** Set where a call failed after it had left, so that it may have taken effect. */
  cause?: 'unknown_outcome'
}

export interface ResultImage {
  mediaType: string
  base64: string
}

/** Narrows what a caller may use, and never widens it. An absent list leaves everything. */
export interface Selection {
  /** The names of servers, or of single tools. */
  tools?: string[] | undefined
  /** The names of the collections that `search_documents` reads. With none, it is not offered. */
  documents?: string[] | undefined
}

export interface ToolSource {
  /** Resolves after the first indexing, or one bounded attempt to connect. Never rejects. */
  ready: Promise<void>
  /** The tools that this caller may use now. It does no I/O, so a failing source delays no question. */
  toolsFor(caller: Caller, selection?: Selection): Tool[]
  /** The names of the tools that this caller would have too, if a model could be offered them. */
  unusableFor(caller: Caller, selection?: Selection): string[]
  close(): Promise<void>
}

/** Every source of tools, as one. */
export interface Toolbox extends ToolSource {
  /** The state of the tool servers that are open to a tenant. */
  serversOf(tenant: string): PartStatus[]
  /** Absent where no server has an `identity`. */
  personal: PersonalTools | undefined
}

/** The servers that are told who calls. Each caller has a list of their own, which may have to be fetched. */
export interface PersonalTools {
  /** It rejects only where the store fails. */
  toolsFor(caller: Caller, selection?: Selection): Promise<Tool[]>
  /** Of the servers that the caller may sign in to. */
  authorizersFor(caller: Caller): Promise<Authorizer[]>
  authorizers(): Promise<Authorizer[]>
}
