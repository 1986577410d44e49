import { randomBytes } from 'node:crypto'
import { adviseOnTrust, SettingsError } from '@millrace/service'
import pg from 'pg'
import { waitAtMost } from '../yield.ts'
import { tablesAddedAfter } from './migrations.ts'
import { connectionTo } from './postgres-address.ts'

// Trials of a PostgreSQL that change nothing and read no stored row, so the driver's own words are safe to show.

const WAIT_MS = 5000
const HEARING_MS = 3000

const FACTS = `
  select current_setting('server_encoding') as encoding,
    current_setting('transaction_read_only')::boolean as "isReadOnly",
    has_schema_privilege(current_schema(), 'create') as "mayCreate",
    has_table_privilege(to_regclass('schema_version'), 'select') as "mayRead",
    array(select tablename::text from pg_tables where schemaname = current_schema()) as "tableNames"`

export function requireUsable(url: string): Promise<void> {
  return withClient(url, 'DATABASE_URL', async (client) => {
    const { encoding, isReadOnly, mayCreate, mayRead, tableNames } = (await client.query(FACTS)).rows[0]
    if (encoding !== 'UTF8') throw new SettingsError(`DATABASE_URL: the database's encoding is ${encoding}, not UTF8`)
    if (isReadOnly) throw new SettingsError('DATABASE_URL: the database is read-only, as a replica is')
    if (!mayCreate)
      throw new SettingsError('DATABASE_URL: the user may not create tables; grant it CREATE on the schema')
    // Every format has `log_parts`. Without it, a `schema_version` is another program's.
    if (!tableNames.includes('log_parts') || !tableNames.includes('schema_version'))
      return requireFree(['schema_version', ...tablesAddedAfter(0)], tableNames, 'give Millrace a database of its own')
    if (!mayRead) throw new SettingsError("DATABASE_URL: the user may not read Millrace's tables")
    const format = (await client.query('select from schema_version')).rows.length
    const advice = 'the upgrade needs that name, so move either program to another database'
    requireFree(tablesAddedAfter(format), tableNames, advice)
  })
}

/** An app's own database often has a table called `sessions` or `documents`. */
function requireFree(needed: string[], tableNames: string[], advice: string): void {
  const taken = needed.find((name) => tableNames.includes(name))
  if (taken) throw new SettingsError(`DATABASE_URL: the database has another program's table "${taken}"; ${advice}`)
}

/** A pooler in transaction mode accepts LISTEN, and then passes nothing on. */
export function requireHearing(url: string, listenUrl: string | undefined): Promise<void> {
  const channel = `millrace_${randomBytes(8).toString('hex')}`
  return withClient(listenUrl ?? url, listenUrl ? 'DATABASE_LISTEN_URL' : 'DATABASE_URL', async (listener) => {
    const heard = new Promise((resolve) => listener.once('notification', resolve))
    await listener.query(`listen ${channel}`)
    await withClient(url, 'DATABASE_URL', (sender) => sender.query(`notify ${channel}`))
    if (await waitAtMost(HEARING_MS, heard)) return
    throw new SettingsError(
      'DATABASE_LISTEN_URL: LISTEN hears nothing, as behind a pooler in transaction mode; set this to a direct connection to the database of DATABASE_URL',
    )
  })
}

async function withClient(url: string, setting: string, work: (client: pg.Client) => Promise<unknown>): Promise<void> {
  let client: pg.Client | undefined
  try {
    client = new pg.Client({ ...connectionTo(url), connectionTimeoutMillis: WAIT_MS, query_timeout: WAIT_MS })
    await client.on('error', () => {}).connect()
    await work(client)
  } catch (error) {
    throw error instanceof SettingsError ? error : new SettingsError(`${setting}: ${explain(error as Error)}`)
  } finally {
    void client?.end()
  }
}

function explain({ name, code = '', message }: NodeJS.ErrnoException): string {
  if (name === 'URIError') return 'is not a valid address; in a password, percent-encode % as %25'
  // Neither mismatch has a code of its own.
  if (message.includes('does not support SSL')) return 'sslmode asks for TLS, which this PostgreSQL does not offer'
  if (/no encryption|SSL (is )?required/.test(message)) {
    return 'PostgreSQL admits no connection without TLS for this user and host; add sslmode=verify-full, or see pg_hba.conf'
  }
  if (code.startsWith('28')) return 'PostgreSQL refused the user or the password'
  if (code === '3D000') return 'that database does not exist'
  return `cannot use PostgreSQL (${message || code})${adviseOnTrust(code)}`
}
