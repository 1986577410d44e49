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
/** A change to a session list is in no hurry, and nearly always leaves with an append within this time. */
const CHANGE_WAIT_MS = 200

/** Carries notices between instances with LISTEN and NOTIFY. */
export class PostgresNotices {
  readonly #sql: Sql
  readonly #config: pg.ClientConfig
  /** Starts each payload, so that an instance passes over its own without parsing them. */
  readonly #sender = randomUUID()
  #queue: string[] = []
  #timer: NodeJS.Timeout | undefined
  #sending: Promise<void> | undefined
  #listener: pg.Client | undefined
  #reconnection: NodeJS.Timeout | undefined
  #closed = false

  constructor(queries: Sql, config: pg.ClientConfig) {
    this.#sql = queries
    this.#config = config
  }

  /** Has `send` carry this notice and all that are waiting, which saves them a round trip of their own. */
  async carry<Result>(notice: Notice, send: (payloads: string[]) => Promise<Result>): Promise<Result> {
    const waiting = this.#takeQueued()
    try {
      return await send([...waiting, this.#encode(notice)])
    } catch (error) {
      if (waiting.length > 0) this.send({ kind: 'missed' })
      throw error
    }
  }

  send(notice: Notice): void {
    if (this.#closed) return
    if (this.#queue.length >= MOST_QUEUED) this.#queue = [this.#encode({ kind: 'missed' })]
    this.#queue.push(this.#encode(notice))
    if (notice.kind === 'changed') this.#timer ??= setTimeout(() => this.#sendSoon(), CHANGE_WAIT_MS)
    else this.#sendSoon()
  }

  listen(hear: (notice: Notice) => void): void {
    const listener = new pg.Client(this.#config)
    this.#listener = listener
    const drop = (): void => void listener.end()
    listener.on('error', drop)
    listener.once('end', () => {
      if (!this.#closed) this.#reconnection = setTimeout(() => this.listen(hear), RECONNECT_MS)
    })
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
    clearTimeout(this.#reconnection)
    this.#sendSoon()
    await Promise.all([this.#sending, this.#listener?.end()])
  }

  /** A notice that is too long gives way to a vaguer one. */
  #encode(notice: Notice): string {
    const payload = this.#sender + JSON.stringify(notice)
    if (Buffer.byteLength(payload) <= MOST_PAYLOAD_BYTES) return payload
    return this.#encode({ kind: notice.kind === 'appended' ? 'appended' : 'missed' })
  }

  #takeQueued(): string[] {
    clearTimeout(this.#timer)
    this.#timer = undefined
    return this.#queue.splice(0)
  }

  #sendSoon(): void {
    this.#sending ??= this.#sendQueued()
  }

  async #sendQueued(): Promise<void> {
    await new Promise(setImmediate)
    while (this.#queue.length > 0) {
      const payloads = this.#takeQueued()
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
