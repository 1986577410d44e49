import { hash, randomBytes } from 'node:crypto'
import type { Ticket } from '@millrace/protocol'
import type { Caller } from '@millrace/service'
import type { Sql } from './schema.ts'

const LIFETIME_MS = 30_000

/** Only a hash is stored, so reading the store gives no ticket. */
export async function issueTicket(sql: Sql, caller: Caller, answerId: string): Promise<Ticket> {
  const ticket = randomBytes(32).toString('base64url')
  const expiresAt = Math.min(Date.now() + LIFETIME_MS, caller.expiresAt)
  await sql
    .insertInto('tickets')
    .values({
      hash: hash('sha256', ticket),
      answer_id: answerId,
      caller: JSON.stringify(caller),
      expires_at: expiresAt,
    })
    .execute()
  return { ticket, expiresAt: new Date(expiresAt).toISOString() }
}

/** Uses the ticket up, and gives the caller that it was issued to. */
export async function redeemTicket(sql: Sql, ticket: string, answerId: string): Promise<Caller | undefined> {
  const row = await sql
    .deleteFrom('tickets')
    .where('hash', '=', hash('sha256', ticket))
    .returningAll()
    .executeTakeFirst()
  return row?.answer_id === answerId && row.expires_at > Date.now() ? JSON.parse(row.caller) : undefined
}

export async function forgetExpiredTickets(sql: Sql): Promise<void> {
  await sql.deleteFrom('tickets').where('expires_at', '<', Date.now()).execute()
}
