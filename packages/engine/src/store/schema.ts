import type { Answer } from '@millrace/protocol'
import type { Kysely } from 'kysely'

/** Times are milliseconds since the epoch. Flags are 0 or 1, which both databases hold alike. */
export interface Schema {
  schema_version: { version: number }
  sessions: {
    id: string
    /** Empty once the session is erased and only waits to be purged. */
    owner: string
    /** The id that a foreign protocol's client chose. */
    alias: string | null
    title: string
    current_answer_id: string
    answer_count: number
    created_at: number
    updated_at: number
  }
  questions: {
    id: string
    session_id: string
    /** That of its first answer. */
    ordinal: number
    alias: string | null
    parent_answer_id: string | null
    turns_before: number
    /** The estimated size of those turns, so that a prompt reads only the ones that fit. */
    tokens_before: number
    message: string
    /** JSON: the name, type and size of each. */
    attachments: string
    created_at: number
  }
  file_pieces: { question_id: string; ordinal: number; start: number; data: Buffer }
  /** Files whose question is not stored: not yet, or no longer. */
  loose_files: { question_id: string; purge_at: number }
  answers: {
    id: string
    session_id: string
    question_id: string
    ordinal: number
    status: Answer['status']
    /** The owner and their `Idempotency-Key`, hashed. */
    request_key: string | null
    request_hash: string
    /** JSON: what a new writer needs to pick the answer up. Dropped at the ending. */
    job: string | null
    /** The estimated size of the question and this answer in a later prompt. */
    tokens: number
    feedback: string | null
    created_at: number
  }
  /** Many parts while an answer runs; one after its ending. */
  log_parts: { answer_id: string; epoch: number; start_position: number; end_position: number; entries: string }
  /** One row for each running answer. The ending deletes it, so neither a fence nor a reservation outlives its answer. */
  running: {
    answer_id: string
    session_id: string
    owner: string
    tenant_account: string
    site_account: string | null
    instance_id: string
    epoch: number
    end_position: number
    stop_requested: number
    reserved_tokens: number
    reserved_cost: number
  }
  instances: { id: string; expires_at: number; handed_over: number }
  approvals: { answer_id: string; call_id: string; approved: number }
  /** The instances that have a reader of an answer that stops on disconnect. */
  readers: { answer_id: string; instance_id: string }
  tickets: { hash: string; answer_id: string; caller: string; expires_at: number }
  rates: { owner: string; window_end: number; questions: number }
  usage: { account: string; day: string; input_tokens: number; output_tokens: number; cost: number }
}

/** The database, or a transaction in it. */
export type Sql = Kysely<Schema>
