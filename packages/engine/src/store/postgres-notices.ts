import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { sql } from 'kysely'
import pg from 'pg'
import type { Notice } from './database.ts'
import type { Sql } from './schema.ts'

export const CHANNEL = 'millrace'
/** PostgreSQL fails the whole statement for a longer one. */
const MOST_PAYLOAD_BYTES = 7999
const MOST_QUEUED = 10_000
const RECONNECT_MS = 250

/** Carries notices between instances with LISTEN and NOTIFY. */
export class PostgresNotices {
  readonly #sql: Sql
  readonly #config: pg.ClientConfig
  /** Starts each payload, so that an instance passes over its own without parsing them. */
  readonly #sender = randomUUID()
  #queue: string[] = []
  #sending: Promise<void> | undefined
  #listener: pg.Client | undefined
  #closed = false

  constructor(queries: Sql, config: pg.ClientConfig) {
    this.#sql = queries
    this.#config = config
  }

  encodeAppended(answerIds: string[]): string {
    return this.#encode({ kind: 'appended', answerIds })
  }

  send(notice: Notice): void {
    if (this.#queue.length >= MOST_QUEUED) this.#queue = [this.#encode({ kind: 'missed' })]
    this.#queue.push(this.#encode(notice))
    this.#sending ??= this.#sendQueued()
  }

  listen(hear: (notice: Notice) => void): void {
    if (this.#closed) return
    const listener = new pg.Client(this.#config)
    this.#listener = listener
    const drop = (): void => void listener.end()
    listener.on('error', drop)
    listener.once('end', () => setTimeout(() => this.listen(hear), RECONNECT_MS).unref())
    listener.on('notification', ({ payload }) => {
      if (payload && !payload.startsWith(this.#sender)) hear(JSON.parse(payload.slice(this.#sender.length)))
    })
    listener
      .connect()
      .then(() => listener.query(`listen ${CHANNEL}`))
      .then(() => hear({ kind: 'missed' }), drop)
  }

  async close(): Promise<void> {
    this.#closed = true
    await Promise.all([this.#sending, this.#listener?.end()])
  }

  /** A notice that is too long gives way to a vaguer one. */
  #encode(notice: Notice): string {
    const payload = this.#sender + JSON.stringify(notice)
    if (Buffer.byteLength(payload) <= MOST_PAYLOAD_BYTES) return payload
    return this.#encode({ kind: notice.kind === 'appended' ? 'appended' : 'missed' })
  }

  async #sendQueued(): Promise<void> {
    await new Promise(setImmediate)
    while (this.#queue.length > 0) {
      const payloads = this.#queue.splice(0)
      try {
        await sql`select pg_notify(${CHANNEL}, payload) from unnest(${payloads}::text[]) as payload`.execute(this.#sql)
      } catch {
        if (this.#closed) break
        await sleep(RECONNECT_MS)
        // They may or may not have gone out, so the others are told to read afresh.
        this.#queue = [this.#encode({ kind: 'missed' })]
      }
    }
    this.#sending = undefined
  }
}
