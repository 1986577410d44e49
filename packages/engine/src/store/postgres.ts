import { randomUUID } from 'node:crypto'
import { wellFormed } from '@millrace/protocol'
import { SettingsError } from '@millrace/service'
import { CompiledQuery, Kysely, PostgresDialect, type PostgresPool, sql } from 'kysely'
import pg from 'pg'
import { type Database, StoreError } from './database.ts'
import { migrate } from './migrations.ts'
import { connectionTo } from './postgres-address.ts'
import { requireUsable } from './postgres-checks.ts'
import { CHANNEL, PostgresNotices } from './postgres-notices.ts'
import type { Schema } from './schema.ts'

/**
 * A flush is one statement, so a frozen instance holds no lock. The update is the fence: it matches only the epoch that
 * owns the answer, and only where the part continues the stored log or repeats a commit whose reply was lost.
 */
const APPEND = `
  with batch as (
    select * from json_to_recordset($1) as part("answerId" text, epoch integer, start integer, "end" integer, entries text)
  ), held as (
    update running set end_position = batch."end" from batch
    where running.answer_id = batch."answerId" and running.epoch = batch.epoch
      and running.end_position in (batch.start, batch."end")
    returning batch.*
  ), stored as (
    insert into log_parts (answer_id, epoch, start_position, end_position, entries)
    select * from held on conflict do nothing
  )
  select pg_notify('${CHANNEL}', $2),
    (select json_agg("answerId") from batch where "answerId" not in (select "answerId" from held)) as refused`

export async function openPostgres(url: string, listenUrl: string): Promise<Database> {
  await requireUsable(url)
  const config: pg.ClientConfig = {
    application_name: 'millrace',
    connectionTimeoutMillis: 5000,
    query_timeout: 10_000,
    keepAlive: true,
    // The system's own delay is two hours, for which a listener would not know that its server had vanished.
    keepAliveInitialDelayMillis: 10_000,
    types: new NumbersAsNumbers(),
  }
  const instanceId = randomUUID()
  // A frozen instance loses its locks before its lease. The name lets the others end what it has queued for more.
  const begin = `begin; set local idle_in_transaction_session_timeout = '2s';
    set local application_name = 'millrace ${instanceId}'`
  const generalPool = new pg.Pool({ ...config, ...connectionTo(url), max: 10 })
  const urgentPool = new pg.Pool({ ...config, ...connectionTo(url), max: 2 })
  const general = connect(generalPool, begin)
  const urgent = connect(urgentPool)
  const notices = new PostgresNotices(general, {
    ...config,
    ...connectionTo(listenUrl),
    application_name: `millrace listener ${instanceId}`,
  })

  const database: Database = {
    instanceId,
    sql: general,
    urgentSql: urgent,
    binaryType: 'bytea',
    now: sql<number>`(extract(epoch from clock_timestamp()) * 1000)::bigint`,
    exclusive: false,
    partsWorthACommit: 200,
    async lock(transaction, name) {
      await sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`.execute(transaction)
    },
    async evictLapsed() {
      // PostgreSQL keeps every notice that a frozen listener has not read, and once its queue is full, every commit of
      // a flush fails. The minute spares an instance that has handed over and still passes text on.
      await sql`
        select pg_terminate_backend(pid) from pg_stat_activity, instances
        where usename = current_user and (
          application_name = 'millrace ' || id and expires_at <= ${database.now}
          or application_name = 'millrace listener ' || id and expires_at <= ${database.now} - 60000)`.execute(urgent)
    },
    async append(parts) {
      const notice = notices.encodeAppended(parts.map((part) => part.answerId))
      const { rows } = await urgent.executeQuery<{ refused: string[] | null }>(
        CompiledQuery.raw(APPEND, [JSON.stringify(parts), notice]),
      )
      return rows[0]?.refused ?? []
    },
    settle: async () => {},
    sync: async () => {},
    scrub: async () => {},
    broadcast: (notice) => notices.send(notice),
    listen: (hear) => notices.listen(hear),
    async close() {
      await notices.close()
      // Closed beneath Kysely, so that a late query fails as it would in any outage.
      await Promise.all([generalPool.end(), urgentPool.end()])
    },
  }
  try {
    await migrate(database)
  } catch (error) {
    await database.close()
    throw error instanceof StoreError
      ? new SettingsError(`DATABASE_URL: cannot set up the tables (${error.code})`)
      : error
  }
  return database
}

class NumbersAsNumbers extends pg.TypeOverrides {
  constructor() {
    super()
    this.setTypeParser(pg.types.builtins.INT8, Number)
    this.setTypeParser(pg.types.builtins.NUMERIC, Number)
  }
}

/** PostgreSQL refuses NUL even in an id that is only looked up. */
function withoutNul(parameter: unknown): unknown {
  return typeof parameter === 'string' && parameter.includes('\0') ? wellFormed(parameter) : parameter
}

/** Every failure becomes a `StoreError`, and a connection that may be broken leaves the pool. */
function connect(clients: pg.Pool, begin = 'begin'): Kysely<Schema> {
  // The next query reports a lost connection. Unheard, the event would end the process.
  clients.on('error', () => {})
  clients.on('connect', (client) => client.on('error', () => {}))

  const pool = {
    async connect() {
      const client = await clients.connect().catch((error) => Promise.reject(new StoreError(error)))
      let failure: StoreError | undefined
      return {
        async query(text: string, parameters: unknown[]) {
          if (failure) throw failure
          try {
            return await client.query(text === 'begin' ? begin : text, parameters.map(withoutNul))
          } catch (error) {
            failure = new StoreError(error)
            throw failure
          }
        },
        release: () => client.release(failure !== undefined),
      }
    },
    end: () => clients.end(),
  }
  return new Kysely<Schema>({ dialect: new PostgresDialect({ pool: pool as unknown as PostgresPool }) })
}
