import type { Queries } from './database.ts'
import type { Sql } from './schema.ts'
import { type Statement, statement } from './statement.ts'

/** What can reach a running answer from outside. Messages are stored, so their shapes are a format. */
export type InboxMessage = Stop | CallReply

export interface Stop {
  kind: 'stop'
  /** Results that came with it, by call id. Sent apart, they would set the model going again. */
  results?: [string, CallResult][] | undefined
}

/** What came of a call that the client ran. */
export interface CallResult {
  kind: 'result'
  ok: boolean
  text: string
}

export type CallReply =
  | { kind: 'decision'; approve: boolean }
  | CallResult
  /** Nobody replied in time. */
  | { kind: 'expired' }

/** An inbox takes one message on each subject, and keeps the first. */
export const STOP_SUBJECT = 'stop'

export function callSubject(callId: string): string {
  return `call:${callId}`
}

export interface Envelope {
  answerId: string
  subject: string
  /** The owner who sends it, or empty for the server. */
  actor: string
  message: InboxMessage
  /** Stored if the message is. */
  audit?: Statement | undefined
}

/** Resolves with whether the message was taken: not if the subject has one already, or the answer has ended. */
export function postMessage(queries: Queries, envelope: Envelope): Promise<boolean> {
  return queries.write({ guards: deliver([envelope]), changes: [envelope.audit] })
}

/** The guards of a write that posts messages. They fail if an answer has ended, or has a message on that subject. */
export function deliver(envelopes: Envelope[]): Statement[] {
  return [...Map.groupBy(envelopes, ({ answerId }) => answerId)].flatMap(([answerId, own]) => [
    statement`update running set inbox_size = inbox_size + ${own.length}, wake_at = 0 where answer_id = ${answerId}`,
    ...own.map(
      ({ subject, actor, message }) => statement`insert into inbox (answer_id, subject, actor, message, created_at)
        values (${answerId}, ${subject}, ${actor}, ${JSON.stringify(message)}, ${Date.now()}) on conflict do nothing`,
    ),
  ])
}

/** An answer's messages, by subject. */
export async function readInbox(sql: Sql, answerId: string): Promise<Map<string, InboxMessage>> {
  const rows = await sql.selectFrom('inbox').select(['subject', 'message']).where('answer_id', '=', answerId).execute()
  return new Map(rows.map(({ subject, message }) => [subject, JSON.parse(message)]))
}
