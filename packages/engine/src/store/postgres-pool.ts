import { wellFormed } from '@millrace/protocol'
import { Kysely, PostgresDialect, type PostgresPool } from 'kysely'
import pg from 'pg'
import { type Queries, StoreError, unlessConflict } from './database.ts'
import type { Sql } from './schema.ts'
import type { FirstRows, Reads, Statement, Write } from './statement.ts'

interface Connection {
  query(text: string, parameters: unknown[]): Promise<pg.QueryResult>
  release(): void
}

/** Connections on which every failure becomes a `StoreError`. One that may be broken leaves the pool. */
export class Pool {
  readonly #clients: pg.Pool
  readonly #begin: string

  /** `begin` is the statement that starts each transaction. */
  constructor(config: pg.PoolConfig, begin = 'begin') {
    this.#clients = new pg.Pool(config)
    this.#begin = begin
    // The next query reports a lost connection. Unheard, the event would end the process.
    this.#clients.on('error', () => {})
    this.#clients.on('connect', (client) => client.on('error', () => {}))
  }

  /** `onRelease` is called once the connection is given back, or could not be had. */
  async connect(onRelease?: () => void): Promise<Connection> {
    const clients = this.#clients
    const mustQueue = clients.waitingCount >= clients.idleCount + clients.options.max - clients.totalCount
    const client = await clients.connect().catch((error) => {
      onRelease?.()
      if (clients.ending) throw new StoreError({ code: 'closed' })
      // The pool's own time-out has no code.
      throw new StoreError(mustQueue && !error.code ? { code: 'busy' } : error)
    })
    let failure: StoreError | undefined
    let isInTransaction = false
    return {
      query: async (text, parameters) => {
        if (failure) throw failure
        isInTransaction ||= text === 'begin'
        try {
          return await client.query(text === 'begin' ? this.#begin : text, parameters.map(withoutNul))
        } catch (error) {
          // A single statement that the server refused leaves its connection as it was.
          const isHarmless = !isInTransaction && /^(22|23|40)/.test((error as pg.DatabaseError).code ?? '')
          if (!isHarmless) failure = new StoreError(error)
          throw new StoreError(error)
        }
      },
      release() {
        client.release(failure !== undefined)
        onRelease?.()
      },
    }
  }

  end(): Promise<void> {
    return this.#clients.end()
  }
}

/** PostgreSQL refuses NUL even in an id that is only looked up. */
function withoutNul(parameter: unknown): unknown {
  return typeof parameter === 'string' && parameter.includes('\0') ? wellFormed(parameter) : parameter
}

/** Makes one statement of each read and write, so that it takes one round trip, also through a pooler. */
export class PooledQueries implements Queries {
  readonly #connect: () => Promise<Connection>
  #sql: Sql | undefined

  constructor(connect: () => Promise<Connection>) {
    this.#connect = connect
  }

  get sql(): Sql {
    const pool = { connect: this.#connect } as unknown as PostgresPool
    this.#sql ??= new Kysely({ dialect: new PostgresDialect({ pool }) })
    return this.#sql
  }

  async read<Given extends Reads>(reads: Given): Promise<FirstRows<Given>> {
    const given = Object.entries(reads).filter((read): read is [string, Statement] => read[1] !== undefined)
    const columns = given.map(
      ([name, { text }]) => `(select to_json(found) from (${text}) as found limit 1) as "${name}"`,
    )
    const [row] = await this.#runAsOne(
      `select ${columns.join()}`,
      given.map(([, read]) => read),
    )
    return Object.fromEntries(Object.entries(row ?? {}).filter(([, found]) => found !== null)) as FirstRows<Given>
  }

  write({ guards = [], changes }: Write): Promise<boolean> {
    const all = [...guards, ...changes.filter((change) => change !== undefined)]
    const steps = all.map(({ text }, index) => `step${index} as (${text} returning 1)`)
    // Reading each step's count makes them run in order, so that two writes take their row locks in the same order.
    const counts = all.map((_, index) => {
      const count = `(select count(*) from step${index})`
      return index < guards.length ? `millrace_require_rows(${count})` : count
    })
    return unlessConflict(this.#runAsOne(`with ${steps.join()} select ${counts.join()}`, all))
  }

  async run(text: string, values: unknown[]): Promise<pg.QueryResultRow[]> {
    const connection = await this.#connect()
    try {
      return (await connection.query(text, values)).rows
    } finally {
      connection.release()
    }
  }

  #runAsOne(text: string, statements: Statement[]): Promise<pg.QueryResultRow[]> {
    let count = 0
    const numbered = text.replaceAll('?', () => `$${++count}`)
    return this.run(
      numbered,
      statements.flatMap(({ values }) => values),
    )
  }
}
