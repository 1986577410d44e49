import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { afterAll, describe, inject } from 'vitest'
import { createDatabase, query } from './postgres.ts'
import { startStack } from './stack.ts'

/**
 * Runs a suite against each database. Its `start` is `startStack` on a new store, closed when the suite ends, with
 * `stack.query(sql)` to look inside the store.
 */
export function describeEachStore(name, suite) {
  describe(`${name}, on SQLite`, () => suite(starter(false)))
  describePostgres(`${name}, on PostgreSQL`, suite)
}

export function describePostgres(name, suite) {
  describe.skipIf(!inject('postgresUrl'))(name, () => suite(starter(true)))
}

export function describeSqlite(name, suite) {
  describe(name, () => suite(starter(false)))
}

function starter(onPostgres) {
  const stacks = []
  afterAll(() => Promise.all(stacks.map((stack) => stack.close())))
  return async (options = {}) => {
    const url = onPostgres ? await createDatabase(inject('postgresUrl')) : undefined
    const stack = await startStack({
      relay: false,
      ...options,
      env: { ...options.env, ...(url && { DATABASE_URL: url }) },
    })
    stacks.push(stack)
    stack.databaseUrl = url
    stack.query = async (sql) => (url ? query(url, sql) : querySqlite(stack.dataDir, sql))
    return stack
  }
}

export function querySqlite(dataDir, sql) {
  const file = new Sqlite(join(dataDir, 'millrace.db'))
  try {
    const statement = file.prepare(sql)
    return statement.reader ? statement.all() : statement.run()
  } finally {
    file.close()
  }
}
