import pg from 'pg'
import { vi } from 'vitest'
import { query } from './postgres.ts'

const WAITERS = "select pid from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'"

/** Runs `statement` in a transaction that stays open, so that a test can halt the product at what it has locked. */
export async function holdLock(databaseUrl, statement) {
  const client = new pg.Client(databaseUrl)
  await client.connect()
  await client.query(`begin; ${statement}`)
  const waiters = async () => (await query(databaseUrl, WAITERS)).map(({ pid }) => pid)
  return {
    waiters,
    /** Resolves once this many statements wait for a lock. */
    awaitWaiters: (count = 1) =>
      vi.waitUntil(async () => (await waiters()).length >= count, { timeout: 30_000, interval: 20 }),
    /** Commits, with any last statements. */
    async release(last = '') {
      await client.query(`${last}; commit`)
      await client.end()
    },
  }
}
