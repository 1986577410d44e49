import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { SettingsError } from '@millrace/service'
import { sql as fragment } from 'kysely'
import { deleteSignIns } from './grants.ts'
import { openDatabase, type StoreSettings } from './open.ts'
import { revokeKeys } from './personal-keys.ts'
import type { Sql } from './schema.ts'
import { openSqlite, SQLITE_FILE } from './sqlite.ts'
import { ownerOf } from './usage.ts'

/** A user whose id changes, within one tenant. */
export interface Move {
  tenant: string
  from: string
  to: string
}

/**
 * Gives each user's sessions and usage to their new id, beside what that has already, in one transaction. It resolves
 * with the number of sessions that each move took along.
 *
 *     await moveUsers(settings, [{ tenant: '', from: 'ada@example.com', to: '00u1a2b3c' }]) // [12]
 */
export async function moveUsers(settings: StoreSettings, moves: Move[]): Promise<number[]> {
  const { MILLRACE_DATA_DIR: folder, DATABASE_URL: url } = settings
  if (!url && !existsSync(join(folder, SQLITE_FILE))) {
    throw new SettingsError(`MILLRACE_DATA_DIR: ${folder} holds no store`)
  }
  const database = await (url ? openDatabase(settings) : openSqlite(folder, 'Stop the API before you move users'))
  try {
    const counts: number[] = []
    await database.sql.transaction().execute(async (transaction) => {
      for (const move of moves) counts.push(await moveUser(transaction, move))
    })
    await database.file?.sync()
    return counts
  } finally {
    await database.close()
  }
}

async function moveUser(sql: Sql, move: Move): Promise<number> {
  const ownerNamed = (user: string): string => ownerOf({ tenant: move.tenant, user })
  const [from, to] = [ownerNamed(move.from), ownerNamed(move.to)]
  // A running answer would still add its usage to the old id.
  if (await sql.selectFrom('running').select('answer_id').where('owner', '=', from).executeTakeFirst()) {
    throw new Error(`${move.from} has a running answer. Let the API finish it, and try again. Nothing was moved.`)
  }

  // Where a client has used one chat id under both, it goes on in the new id's session. The old one stays listed.
  const takenAliases = sql.selectFrom('sessions').select('alias').where('owner', '=', to)
  await sql
    .updateTable('sessions')
    .set({ alias: null })
    .where('owner', '=', from)
    .where('alias', 'in', takenAliases)
    .execute()
  const sessions = await sql.updateTable('sessions').set({ owner: to }).where('owner', '=', from).executeTakeFirst()

  await fragment`
    insert into usage (account, day, assistant, model, group_names, groups_hash, tenant, input_tokens, output_tokens, cost)
    select ${to}, day, assistant, model, group_names, groups_hash, tenant, input_tokens, output_tokens, cost from usage where account = ${from}
    on conflict (account, day, assistant, model, groups_hash) do update set input_tokens = usage.input_tokens + excluded.input_tokens,
      output_tokens = usage.output_tokens + excluded.output_tokens, cost = usage.cost + excluded.cost`.execute(sql)
  await sql.deleteFrom('usage').where('account', '=', from).execute()
  await fragment`
    insert into callers select ${to}, 1, 0, 0, stored_bytes from callers where owner = ${from}
    on conflict (owner) do update set stored_bytes = callers.stored_bytes + excluded.stored_bytes`.execute(sql)
  await sql.deleteFrom('callers').where('owner', '=', from).execute()
  const signedIn = sql.selectFrom('grants').select('server').where('owner', '=', to)
  await sql
    .updateTable('grants')
    .set({ owner: to })
    .where('owner', '=', from)
    .where('server', 'not in', signedIn)
    .execute()
  await deleteSignIns(sql, from)
  // A key names the old id, which may come to mean somebody else.
  for (const { text, values } of revokeKeys({ owner: from })) {
    await fragment(text.split('?') as unknown as TemplateStringsArray, ...values).execute(sql)
  }
  await moveAdministered(sql, from, to)
  return Number(sessions.numUpdatedRows)
}

/** A block or a hold goes along, and so does what the hold keeps. The audit still names each actor as they were. */
async function moveAdministered(sql: Sql, from: string, to: string): Promise<void> {
  for (const table of ['blocks', 'holds'].map(fragment.table)) {
    await fragment`insert into ${table} select ${to} from ${table} where owner = ${from} on conflict do nothing`.execute(
      sql,
    )
  }
  await sql.updateTable('revisions').set({ revision: randomUUID() }).execute()
  await sql.updateTable('sessions').set({ held_for: to }).where('held_for', '=', from).execute()
  await sql.updateTable('audit').set({ owner: to }).where('owner', '=', from).execute()
}
