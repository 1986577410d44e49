import {
  type FeedbackRequest,
  type SessionChange,
  type SessionPage,
  type SessionQuery,
  type SessionSummary,
  wellFormed,
} from '@millrace/protocol'
import type { Caller } from '@millrace/service'
import { type FileInfo, listFiles } from '../answer/attachments.ts'
import type { ActiveAnswers } from '../cluster/active-answers.ts'
import { notFound } from '../errors.ts'
import type { KeyedSemaphore } from '../semaphore.ts'
import { findAnswer, saveFeedback } from '../store/answers.ts'
import { readFile } from '../store/files.ts'
import { describeGrants } from '../store/grants.ts'
import { describeKeys } from '../store/personal-keys.ts'
import { findQuestion } from '../store/questions.ts'
import type { Sql } from '../store/schema.ts'
import {
  type AliasedAnswer,
  findSession,
  listAliased,
  listLinks,
  type SessionRow,
  updateSession,
} from '../store/sessions.ts'
import { ownerOf, readUsage } from '../store/usage.ts'
import type { Store } from '../store.ts'
import { type Branch, readAliasedBranch } from './branch.ts'
import { type Exchange, eachExchange } from './conversation.ts'
import { exportJson, type JsonPieces, sessionJson } from './export.ts'
import { pageSessions, summarize } from './listing.ts'
import { erase } from './maintenance.ts'
import type { ReadAccess } from './turns.ts'

/** A caller's history. Another caller's id is treated as one that does not exist. */
export class Sessions {
  readonly #store: Store
  readonly #answers: ActiveAnswers
  readonly #memory: KeyedSemaphore

  constructor(store: Store, answers: ActiveAnswers, memory: KeyedSemaphore) {
    this.#store = store
    this.#answers = answers
    this.#memory = memory
  }

  list(caller: Caller, query: SessionQuery): Promise<SessionPage> {
    return pageSessions(this.#access(caller), query)
  }

  async read(caller: Caller, sessionId: string): Promise<JsonPieces> {
    return sessionJson(this.#access(caller), await this.#require(caller, sessionId))
  }

  async export(caller: Caller): Promise<JsonPieces> {
    const access = this.#access(caller)
    return exportJson(access, {
      tenant: caller.tenant,
      user: caller.user,
      usage: await readUsage(access.sql, access.owner, ''),
      signIns: await describeGrants(access.sql, access.owner),
      keys: await describeKeys(access.sql, access.owner),
    })
  }

  /** Renames a session, or switches it to the newest branch that runs through an answer. */
  async change(caller: Caller, sessionId: string, { title, currentAnswerId }: SessionChange): Promise<SessionSummary> {
    const { owner, sql } = this.#access(caller)
    const changed = await this.#store.conflicts.run(owner, async () => {
      const session = await this.#require(caller, sessionId)
      return updateSession(sql, session, {
        ...(title !== undefined && { title: wellFormed(title.trim()) }),
        ...(currentAnswerId !== undefined && { current_answer_id: await newestLeaf(sql, sessionId, currentAnswerId) }),
      })
    })
    if (changed.visibility === 'listed') this.#announce(owner, sessionId)
    return summarize(changed)
  }

  async rate(caller: Caller, answerId: string, { rating, comment }: FeedbackRequest): Promise<void> {
    const owner = ownerOf(caller)
    const queries = this.#store.database.forCaller(owner)
    const answer = await findAnswer(queries, owner, answerId)
    if (!answer) throw notFound('answer')
    const feedback = rating ? { rating, comment: comment && wellFormed(comment) } : undefined
    await saveFeedback(queries, caller.tenant, answerId, feedback)
    if (answer.visibility === 'listed') this.#announce(owner, answer.sessionId)
  }

  /** Erases one session, or with no id all of the caller's. */
  async erase(caller: Caller, sessionId?: string): Promise<void> {
    if (sessionId !== undefined) await this.#require(caller, sessionId)
    await erase(this.#store, this.#answers, { owner: ownerOf(caller), ...(sessionId && { sessionId }) })
  }

  async question(
    caller: Caller,
    questionId: string,
  ): Promise<{ message: string; attachments: FileInfo[] } | undefined> {
    const { owner, sql } = this.#access(caller)
    const question = await findQuestion(sql, owner, questionId)
    return question && { message: question.message, attachments: listFiles(question.attachments) }
  }

  async attachment(
    caller: Caller,
    questionId: string,
    index: number,
  ): Promise<FileInfo & { bytes: AsyncIterable<Buffer> }> {
    const file = (await this.question(caller, questionId))?.attachments[index]
    if (!file) throw notFound('attachment')
    return { ...file, bytes: readFile(this.#access(caller).sql, questionId, index, file.size) }
  }

  /** All that led to a session's ended first answer, newest first, for a client that goes on from it in a new session. */
  exchanges(caller: Caller, sessionId: string): AsyncIterable<Exchange> {
    return eachExchange(this.#access(caller), sessionId)
  }

  /** The answers of the session that a client knows by its own name, oldest first. */
  answersByAlias(caller: Caller, alias: string): Promise<AliasedAnswer[]> {
    const { owner, sql } = this.#access(caller)
    return listAliased(sql, owner, alias)
  }

  branchByAlias(caller: Caller, alias: string): Promise<Branch> {
    return readAliasedBranch(this.#access(caller), alias)
  }

  #access(caller: Caller): ReadAccess {
    const { database, logs } = this.#store
    const owner = ownerOf(caller)
    return { owner, sql: database.forCaller(owner).sql, logs, memory: this.#memory }
  }

  async #require(caller: Caller, sessionId: string): Promise<SessionRow> {
    const { owner, sql } = this.#access(caller)
    const session = await findSession(sql, owner, sessionId)
    if (!session) throw notFound('session')
    return session
  }

  #announce(owner: string, sessionId: string): void {
    this.#store.notices.announce(owner, { type: 'session', data: { sessionId, change: 'updated' } })
  }
}

/** The newest answer on any branch that runs through the given one. */
async function newestLeaf(sql: Sql, sessionId: string, throughId: string): Promise<string> {
  const onBranch = new Set<string | null>()
  let newest: string | undefined
  for (const { answerId, parentAnswerId } of await listLinks(sql, sessionId)) {
    if (answerId !== throughId && !onBranch.has(parentAnswerId)) continue
    onBranch.add(answerId)
    newest = answerId
  }
  if (newest === undefined) throw notFound('answer in this session')
  return newest
}
