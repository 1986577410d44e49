import { randomUUID } from 'node:crypto'
import { SettingsError } from '@millrace/service'
import { sql } from 'kysely'
import pg from 'pg'
import { KeyedSemaphore } from '../semaphore.ts'
import { readParts } from './answers.ts'
import { type Database, StoreError } from './database.ts'
import { migrate } from './migrations.ts'
import { connectionTo } from './postgres-address.ts'
import { requireUsable } from './postgres-checks.ts'
import { CHANNEL, PostgresNotices } from './postgres-notices.ts'
import { Pool, PooledQueries } from './postgres-pool.ts'

const CONNECTIONS = 10
const CONNECTIONS_A_CALLER = 3
const MIGRATION_BEGIN = "begin; set local statement_timeout = 0; set local idle_in_transaction_session_timeout = '30s'"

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
  select (select count(pg_notify('${CHANNEL}', payload)) from unnest($2::text[]) as payload),
    (select json_agg("answerId") from batch where "answerId" not in (select "answerId" from held)) as refused`

export async function openPostgres(
  url: string,
  listenUrl: string,
  report = (_: string): void => {},
): Promise<Database> {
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
  await setUpTables({ ...config, ...connectionTo(url) }, report)

  const instanceId = randomUUID()
  const generalPool = new Pool({ ...config, ...connectionTo(url), max: CONNECTIONS })
  const urgentPool = new Pool({ ...config, ...connectionTo(url), max: 2 })
  const general = new PooledQueries(() => generalPool.connect())
  const urgent = new PooledQueries(() => urgentPool.connect())
  const shares = new KeyedSemaphore(CONNECTIONS_A_CALLER)
  const notices = new PostgresNotices(general.sql, {
    ...config,
    ...connectionTo(listenUrl),
    application_name: `millrace listener ${instanceId}`,
  })
  const now = sql<number>`(extract(epoch from clock_timestamp()) * 1000)::bigint`

  return {
    instanceId,
    sql: general.sql,
    read: (reads) => general.read(reads),
    write: (write) => general.write(write),
    now,
    log: {
      partsWorthACommit: 200,
      async append(parts) {
        const notice = { kind: 'appended', answerIds: parts.map((part) => part.answerId) } as const
        const [row] = await notices.carry(notice, (payloads) => urgent.run(APPEND, [JSON.stringify(parts), payloads]))
        return row?.refused ?? []
      },
      read: (positions) => readParts(general.sql, positions),
    },
    cluster: {
      leaseSql: urgent.sql,
      broadcast: (notice) => notices.send(notice),
      listen: (hear) => notices.listen(hear),
      async evictLapsed() {
        // PostgreSQL keeps every notice that a frozen listener has not read, and once its queue is full, every commit of
        // a flush fails. The minute spares an instance that has handed over and still passes text on.
        await sql`
          select pg_terminate_backend(pid) from pg_stat_activity, instances
          where usename = current_user and application_name = 'millrace listener ' || id
            and expires_at <= ${now} - 60000`.execute(urgent.sql)
      },
    },
    forCaller: (owner) => new PooledQueries(async () => generalPool.connect(await shares.take(owner))),
    async close() {
      await notices.close()
      await Promise.all([generalPool.end(), urgentPool.end()])
    },
  }
}

/** On a connection of its own, since a migration may take longer than any query is allowed to. */
async function setUpTables(config: pg.ClientConfig, report: (message: string) => void): Promise<void> {
  const pool = new Pool({ ...config, query_timeout: undefined, max: 1 }, MIGRATION_BEGIN)
  try {
    await migrate(new PooledQueries(() => pool.connect()).sql, 'postgres', report)
  } catch (error) {
    throw error instanceof StoreError
      ? new SettingsError(`DATABASE_URL: cannot set up the tables (${error.code})`)
      : error
  } finally {
    await pool.end()
  }
}

class NumbersAsNumbers extends pg.TypeOverrides {
  constructor() {
    super()
    this.setTypeParser(pg.types.builtins.INT8, Number)
    this.setTypeParser(pg.types.builtins.NUMERIC, Number)
  }
}
