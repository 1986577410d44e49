import type { CollectionList, DocumentPage, DocumentState, PassagePage, PassageQuery } from '../documents.ts'
import type { Change } from '../events.ts'
import type {
  Answer,
  AssistantList,
  Export,
  ModelList,
  Session,
  SessionPage,
  SessionSummary,
  SignIn,
  SignInLink,
  SignInList,
  Ticket,
  UsageReport,
} from '../replies.ts'
import type {
  ApprovalRequest,
  AskRequest,
  FeedbackRequest,
  SessionChange,
  SessionQuery,
  ToolResultRequest,
} from '../requests.ts'
import { AdminClient } from './admin.ts'
import { AnswerStream } from './answer-stream.ts'
import { decodeChange } from './decode.ts'
import { KeysClient } from './keys.ts'
import { answerPath, attachmentPath, collectionPath, sessionPath, withQuery } from './paths.ts'
import { resume, type StreamOptions } from './resume.ts'
import type { LocalTool } from './tools.ts'
import { type Call, type CallOptions, type ClientOptions, Transport } from './transport.ts'

export interface AskOptions extends StreamOptions {
  /** Random by default. Give your own to make a question safe to repeat across restarts of your program. */
  idempotencyKey?: string
}

export interface FollowOptions extends StreamOptions {
  /** Start after this event. */
  lastEventId?: string
  /** The tools that the question was asked with, to answer the calls that still wait. */
  tools?: LocalTool[]
}

/** Every route of a Millrace API, for one caller. */
export class Client {
  readonly admin: AdminClient
  readonly keys: KeysClient
  readonly #transport: Transport

  constructor(options: ClientOptions) {
    this.#transport = new Transport(options)
    this.admin = new AdminClient(this.#transport)
    this.keys = new KeysClient(this.#transport)
  }

  ask(
    question: string | (Omit<AskRequest, 'tools'> & { tools?: LocalTool[] | undefined }),
    options: AskOptions = {},
  ): AnswerStream {
    const body = typeof question === 'string' ? { message: question } : question
    const headers = { 'idempotency-key': options.idempotencyKey ?? randomKey() }
    const asking: Call = { method: 'POST', path: 'chat', headers, body }
    return new AnswerStream(this.#transport, { asking }, { ...options, tools: body.tools })
  }

  /** Reads an answer that is running or has ended, whoever of the caller's clients asked for it. */
  follow(answerId: string, options: FollowOptions = {}): AnswerStream {
    return new AnswerStream(this.#transport, { answerId, lastEventId: options.lastEventId }, options)
  }

  /** Announces changes to the caller's sessions. Each `ready` means that some may have been missed: read afresh. */
  async *changes(options: StreamOptions = {}): AsyncGenerator<Change> {
    for await (const message of resume(this.#transport, () => ({ method: 'GET', path: 'events' }), '', options)) {
      const change = decodeChange(message)
      if (change) yield change
    }
  }

  async getAnswer(answerId: string, options?: CallOptions): Promise<Answer> {
    return this.#json('GET', answerPath(answerId), options)
  }

  /** Resolves once the ending is stored. */
  async stop(answerId: string, options?: CallOptions): Promise<Answer> {
    return this.#json('POST', `${answerPath(answerId)}/stop`, options)
  }

  async decide(answerId: string, approval: ApprovalRequest, options?: CallOptions): Promise<void> {
    await this.#read('POST', `${answerPath(answerId)}/approvals`, options, approval)
  }

  /** Answers a call to a tool that has no `run`. */
  async sendToolResult(answerId: string, result: ToolResultRequest, options?: CallOptions): Promise<void> {
    await this.#read('POST', `${answerPath(answerId)}/tool-results`, options, result)
  }

  async sendFeedback(answerId: string, feedback: FeedbackRequest, options?: CallOptions): Promise<void> {
    await this.#read('POST', `${answerPath(answerId)}/feedback`, options, feedback)
  }

  /** `url` lets a native `EventSource` connect once, with no token. */
  async createTicket(answerId: string, options?: CallOptions): Promise<Ticket & { url: string }> {
    const ticket = await this.#json<Ticket>('POST', `${answerPath(answerId)}/tickets`, options)
    const path = withQuery(`${answerPath(answerId)}/events`, { ticket: ticket.ticket })
    return { ...ticket, url: this.#transport.url(path).href }
  }

  /** One page. A page of a search may be short or empty, and still have a `nextCursor`. */
  async listSessions(query: Partial<SessionQuery> = {}, options?: CallOptions): Promise<SessionPage> {
    return this.#json('GET', withQuery('sessions', query), options)
  }

  /** Every session that matches, fetching pages as they are needed. */
  async *sessions(query: Partial<SessionQuery> = {}, options?: CallOptions): AsyncGenerator<SessionSummary> {
    let { cursor } = query
    do {
      const page = await this.listSessions({ ...query, cursor }, options)
      yield* page.sessions
      cursor = page.nextCursor
    } while (cursor)
  }

  async getSession(sessionId: string, options?: CallOptions): Promise<Session> {
    return this.#json('GET', sessionPath(sessionId), options)
  }

  async updateSession(sessionId: string, change: SessionChange, options?: CallOptions): Promise<SessionSummary> {
    return this.#json('PATCH', sessionPath(sessionId), options, change)
  }

  async deleteSession(sessionId: string, options?: CallOptions): Promise<void> {
    await this.#read('DELETE', sessionPath(sessionId), options)
  }

  async getAttachment(questionId: string, index: number, options?: CallOptions): Promise<Blob> {
    return this.#read('GET', attachmentPath(questionId, index), options)
  }

  async listCollections(options?: CallOptions): Promise<CollectionList> {
    return this.#json('GET', 'collections', options)
  }

  /** Every file of a collection with its state, fetching pages as they are needed. */
  async *documents(collection: string, options?: CallOptions): AsyncGenerator<DocumentState> {
    let cursor: string | undefined
    do {
      const path = withQuery(collectionPath(collection, 'documents'), { cursor })
      const page = await this.#json<DocumentPage>('GET', path, options)
      yield* page.documents
      cursor = page.nextCursor
    } while (cursor)
  }

  /**
   * Adds or replaces a file. It resolves once the bytes are stored, and `documents` tells when they are indexed.
   *
   *     await client.putDocument('handbook', 'policies/leave.docx', file)
   */
  async putDocument(
    collection: string,
    path: string,
    file: Blob | Uint8Array<ArrayBuffer> | string,
    options?: CallOptions,
  ): Promise<DocumentState> {
    return this.#json('PUT', collectionPath(collection, 'documents', path), options, new Blob([file]))
  }

  async getDocument(collection: string, path: string, options?: CallOptions): Promise<Blob> {
    return this.#read('GET', collectionPath(collection, 'documents', path), options)
  }

  async deleteDocument(collection: string, path: string, options?: CallOptions): Promise<void> {
    await this.#read('DELETE', collectionPath(collection, 'documents', path), options)
  }

  /** A stretch of a document's text, such as the passages around a citation's `document.passage`. */
  async getPassages(
    collection: string,
    path: string,
    query: Partial<PassageQuery> = {},
    options?: CallOptions,
  ): Promise<PassagePage> {
    return this.#json('GET', withQuery(collectionPath(collection, 'passages', path), query), options)
  }

  async listAssistants(options?: CallOptions): Promise<AssistantList> {
    return this.#json('GET', 'assistants', options)
  }

  async listModels(options?: CallOptions): Promise<ModelList> {
    return this.#json('GET', 'models', options)
  }

  /** The tool servers that the caller signs in to. */
  async listSignIns(options?: CallOptions): Promise<SignInList> {
    return this.#json('GET', 'sign-ins', options)
  }

  async beginSignIn(server: string, options?: CallOptions): Promise<SignInLink> {
    return this.#json('POST', `sign-ins/${encodeURIComponent(server)}`, options)
  }

  /** `callback` is the address that the browser came back to, or its query. */
  async finishSignIn(callback: string, options?: CallOptions): Promise<SignIn> {
    return this.#json('POST', 'oauth/callback', options, { callback })
  }

  async revokeSignIn(server: string, options?: CallOptions): Promise<void> {
    await this.#read('DELETE', `sign-ins/${encodeURIComponent(server)}`, options)
  }

  async getUsage(options?: CallOptions): Promise<UsageReport> {
    return this.#json('GET', 'usage', options)
  }

  async exportData(options?: CallOptions): Promise<Export> {
    return this.#json('GET', 'me/export', options)
  }

  /** The export's JSON as it arrives, for one that is too large to hold. A cut ends the stream with an error. */
  async exportStream(options?: CallOptions): Promise<ReadableStream<Uint8Array>> {
    return this.#transport.stream({ method: 'GET', path: 'me/export', signal: options?.signal })
  }

  /** Erases all of the caller's sessions. */
  async eraseData(options?: CallOptions): Promise<void> {
    await this.#read('DELETE', 'me', options)
  }

  #json<Value>(method: Call['method'], path: string, options?: CallOptions, body?: unknown): Promise<Value> {
    return this.#transport.json({ method, path, body, signal: options?.signal })
  }

  #read(method: Call['method'], path: string, options?: CallOptions, body?: unknown): Promise<Blob> {
    return this.#transport.read({ method, path, body, signal: options?.signal, headers: { accept: '*/*' } })
  }
}

/** `crypto.randomUUID` is missing from pages that are served over plain HTTP. */
export function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-')
}
