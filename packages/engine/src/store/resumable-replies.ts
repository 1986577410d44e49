import { hash } from 'node:crypto'
import type { Caller } from '@millrace/service'
import { sql as fragment, type Selectable } from 'kysely'
import type { Schema, Sql } from './schema.ts'
import { type Statement, statement } from './statement.ts'

/** A reply that a relay may come back for. */
export interface NewReply {
  /** Only its hash is stored, so reading the store opens no reply. */
  secret: string
  /** JSON: how to write the reply again. Without it, the store only notes that the request was taken. */
  recipe: string | undefined
}

/**
 * The `attempt` of a row whose request was never stored, and now never will be. A row with no answer and any other
 * `attempt` stands for a request that was stored, but cannot be resumed.
 */
export const BARRED = -1
const NO_REPLY = { answer_id: null, is_reader: 0, caller: '', recipe: '', marks: '' }

function keyOf(secret: string): string {
  return hash('sha256', secret, 'base64url')
}

/** It fails if the secret has been used or barred. */
export function insertReply(reply: NewReply, caller: Caller, answerId: string, isReader: boolean): Statement {
  if (reply.recipe === undefined) {
    return statement`insert into resumable_replies (hash, is_reader, caller, recipe)
      values (${keyOf(reply.secret)}, 0, '', '')`
  }
  return statement`insert into resumable_replies (hash, answer_id, is_reader, caller, recipe)
    values (${keyOf(reply.secret)}, ${answerId}, ${isReader ? 1 : 0}, ${JSON.stringify(caller)}, ${reply.recipe})`
}

export function findReply(sql: Sql, secret: string): Promise<Selectable<Schema['resumable_replies']> | undefined> {
  return sql.selectFrom('resumable_replies').selectAll().where('hash', '=', keyOf(secret)).executeTakeFirst()
}

/** Keeps a reply from being stored under this secret, unless one is already. */
export async function barSecret(sql: Sql, secret: string, expiresAt: number): Promise<void> {
  await sql
    .insertInto('resumable_replies')
    .values({ ...NO_REPLY, hash: keyOf(secret), attempt: BARRED, expires_at: expiresAt })
    .onConflict((conflict) => conflict.doNothing())
    .execute()
}

/** For answers that are about to be deleted. A secret's hash stays, so that no relay asks their questions again. */
export async function emptyReplies(sql: Sql, answerIds: string[]): Promise<void> {
  await sql.updateTable('resumable_replies').set(NO_REPLY).where('answer_id', 'in', answerIds).execute()
}

/** Resolves with false if a later attempt has the reply. */
export async function startAttempt(sql: Sql, secret: string, attempt: number, marks: string): Promise<boolean> {
  const update = updateReply(sql, secret).set({ attempt, marks }).where('attempt', '<', attempt)
  return (await update.executeTakeFirst()).numUpdatedRows > 0
}

export async function appendMark(sql: Sql, secret: string, attempt: number, mark: string): Promise<void> {
  await updateReply(sql, secret, attempt)
    .set({ marks: fragment`marks || ${mark}` })
    .execute()
}

/** Resolves with the answer's id if the reply counted as one of its readers until now. */
export async function stopReading(sql: Sql, secret: string, attempt?: number): Promise<string | undefined> {
  const update = updateReply(sql, secret, attempt).set({ is_reader: 0 }).where('is_reader', '=', 1)
  return (await update.returning('answer_id').executeTakeFirst())?.answer_id ?? undefined
}

/** Drops the replies whose time is over, and starts the time of those whose answers have ended. */
export async function forgetOldReplies(sql: Sql, lifetimeMs: number): Promise<void> {
  await sql.deleteFrom('resumable_replies').where('expires_at', '<', Date.now()).execute()
  await sql
    .updateTable('resumable_replies')
    .set({ expires_at: Math.round(Date.now() + lifetimeMs) })
    .where('expires_at', 'is', null)
    .where(({ eb }) =>
      eb('answer_id', 'is', null).or('answer_id', 'not in', sql.selectFrom('running').select('answer_id')),
    )
    .execute()
}

function updateReply(sql: Sql, secret: string, attempt?: number) {
  const update = sql.updateTable('resumable_replies').where('hash', '=', keyOf(secret))
  return attempt === undefined ? update : update.where('attempt', '=', attempt)
}
