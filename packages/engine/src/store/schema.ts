import type { Answer } from '@millrace/protocol'
import type { Generated, Kysely } from 'kysely'

/** Times are milliseconds since the epoch. Flags are 0 or 1, which both databases hold alike. */
export interface Schema {
  schema_version: { version: number }
  sessions: {
    id: string
    /** Empty once the session is erased and only waits to be purged. */
    owner: string
    /** The id that a client of the AI SDK or AG-UI chose. */
    alias: string | null
    title: string
    current_answer_id: string
    answer_count: number
    created_at: number
    updated_at: number
    /** An `unlisted` session is listed only on request. A `temporary` one is neither listed nor exported. */
    visibility: 'listed' | 'unlisted' | 'temporary'
    /** When a temporary session is erased. Set by its answer's ending. */
    erase_at: number | null
    /** The owner whose hold keeps this erased session from being purged. */
    held_for: string | null
    /** The assistant and model of the session's last question. */
    assistant: string | null
    model: string | null
    /** What its questions, files and ended answers take up. */
    bytes: number
    /** The highest number that an ended answer has given a source. */
    last_citation: number
  }
  /** The conversation that a client brought to a session, which comes before its stored turns. */
  contexts: {
    session_id: string
    messages: string
    /** The session whose first exchange comes before these messages. Empty once all before them are purged. */
    follows: string | null
  }
  questions: {
    id: string
    session_id: string
    /** The ordinal of the question's first answer. */
    ordinal: number
    alias: string | null
    parent_answer_id: string | null
    turns_before: number
    /** The estimated size of those turns, so that a prompt reads only the ones that fit. */
    tokens_before: number
    message: string
    /** JSON: the name, type and size of each. */
    attachments: string
    /** JSON: the page or selection that came with it. */
    page_context: string | null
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
    /** The `AnswerSpec`, as JSON, for a writer that picks the answer up. Dropped at the ending. */
    job: string | null
    /** JSON: what the client's protocol repeats of the request, whenever the answer is read. */
    echo: string | null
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
    /** The accounts of the caller's groups that have a budget, run together. */
    group_accounts: string
    /** Empty while the answer is parked: it waits for a person, and has no writer. */
    instance_id: string
    epoch: number
    end_position: number
    inbox_size: number
    /** When a parked answer needs a writer again. */
    wake_at: number
    reserved_tokens: number
    reserved_cost: number
  }
  instances: { id: string; expires_at: number; handed_over: number; format: number }
  /** What has reached an answer from outside. `actor` is the owner who sent it, or empty for the server. */
  inbox: { answer_id: string; subject: string; actor: string; message: string; created_at: number }
  /** The instances that have a reader of an answer that stops on disconnect. */
  readers: { answer_id: string; instance_id: string }
  /** The replies that a relay may come back for, by the hash of its secret. */
  resumable_replies: {
    hash: string
    /** Null if there is nothing to resume. No other request is stored under the secret. */
    answer_id: string | null
    /** Its answer stops on disconnect, and its client has not left. */
    is_reader: number
    attempt: Generated<number>
    /** Set by maintenance once the answer has ended. */
    expires_at: number | null
    caller: string
    recipe: string
    marks: Generated<string>
  }
  tickets: { hash: string; answer_id: string; caller: string; expires_at: number }
  /** `version` rises with each stored question. Erasing does not lower `stored_bytes`: it is recounted at the limit. */
  callers: { owner: string; version: number; window_end: number; questions: number; stored_bytes: number }
  /** What one caller has spent in a day, with one assistant and model. */
  usage: {
    account: string
    day: string
    assistant: string
    model: string
    /** JSON: the caller's groups at the time. */
    group_names: string
    /** A hash of the groups for the primary key, which hundreds of groups would not fit. Empty for none. */
    groups_hash: string
    tenant: string
    input_tokens: number
    output_tokens: number
    cost: number
  }
  /** What a tenant, a site or a group with a budget has spent in a day, spread over several rows so that endings do not queue on one. */
  shared_usage: { account: string; day: string; shard: number; tokens: number; cost: number }
  /** The ratings that administrators can read. Those from before users were told so have no row. */
  ratings: { answer_id: string; tenant: string; rating: string; rated_at: number }
  /** The users who are refused. */
  blocks: { owner: string }
  /** The users of whom nothing may be destroyed. */
  holds: { owner: string }
  /** A new value tells every instance to read again what it keeps in memory on a subject. */
  revisions: { subject: string; revision: string }
  /** It refers to no session, so it outlives them. */
  audit: {
    id: string
    tenant: string
    created_at: number
    action: string
    /** The user who acted. Null for whoever holds the store. */
    actor: string | null
    /** Whom it is about. */
    owner: string | null
    /** JSON. */
    details: string
    /** From when an instance may copy it to the log. Null once one has. */
    log_at: Generated<number | null>
  }
  /** `private_key` is encrypted. A key signs from `starts_at`, and its tokens are valid until `needed_until` at most. */
  signing_keys: {
    generation: number
    id: string
    public_key: string
    private_key: string
    starts_at: number
    needed_until: number
  }
  /** A caller's tokens for a tool server, encrypted. It is locked while one instance renews them. */
  grants: { owner: string; server: string; sealed: string; locked_until: number; created_at: number }
  /** The keys that have not been revoked. */
  personal_keys: {
    /** A hash of the key. */
    id: string
    owner: string
    /** Counts from 0, and stays below the limit on a user's keys. */
    slot: number
    tenant: string
    name: string
    created_at: number
    expires_at: number
  }
  /** Sign-ins that have begun, by the hash of their `state`, with the call that waits for each. */
  sign_in_flows: {
    id: string
    owner: string
    server: string
    answer_id: string | null
    call_id: string | null
    sealed: string
    locked_until: number
    expires_at: number
  }
  /** Reservations that are about to be made. */
  budget_claims: {
    answer_id: string
    owner: string
    tenant_account: string
    site_account: string | null
    group_accounts: string
    tokens: number
    cost: number
    expires_at: number
  }
  /** `model` is what its passages are being embedded with, as chosen by the instance `model_owner`. */
  collections: {
    key: string
    revision: number
    bytes: number
    passages: number
    model: string
    model_owner: string
    seen_at: number
  }
  /** One version of a file. Its content never changes: new bytes are a new document. */
  documents: {
    id: string
    collection: string
    /** Null while it is staged, and once it is removed. One that waits may share it with the one that it will replace. */
    path: string | null
    status: 'staged' | 'waiting' | 'read' | 'failed' | 'removed' | 'purged'
    /** Why it failed, or the warning about one that was read, in words that follow its name. */
    cause: string | null
    /** Its collection's revision at its last change. */
    revision: number
    size: number
    hash: string
    /** The times and size of a folder's file, which save reading it at each start. */
    stamp: string
    title: string
    passages: number
    /** The model by which all of its passages have a vector, if any. */
    embedded_with: string
    /** The instance that is reading or embedding it. */
    claimed_by: string
    added_at: number
    purge_at: number | null
  }
  document_pieces: { document_id: string; start: number; data: Buffer }
  passages: { document_id: string; ordinal: number; section: string; page: number | null; text: string }
  /** A signed byte for each dimension. */
  passage_vectors: { document_id: string; ordinal: number; model: string; vector: Buffer }
}

/** The database, or a transaction in it. */
export type Sql = Kysely<Schema>

export type Table = Exclude<keyof Schema, 'schema_version'>

/** Each comes after those that it refers to. The type makes a table that is left out an error. */
export const tables = Object.keys({
  sessions: true,
  contexts: true,
  questions: true,
  file_pieces: true,
  loose_files: true,
  answers: true,
  log_parts: true,
  instances: true,
  running: true,
  inbox: true,
  readers: true,
  resumable_replies: true,
  tickets: true,
  callers: true,
  usage: true,
  shared_usage: true,
  budget_claims: true,
  ratings: true,
  blocks: true,
  holds: true,
  revisions: true,
  audit: true,
  signing_keys: true,
  personal_keys: true,
  grants: true,
  sign_in_flows: true,
  collections: true,
  documents: true,
  document_pieces: true,
  passages: true,
  passage_vectors: true,
} satisfies Record<Table, true>) as Table[]
