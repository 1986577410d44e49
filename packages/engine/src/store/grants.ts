import { sql as fragment } from 'kysely'
import type { Queries } from './database.ts'
import { callSubject, deliver, type Envelope } from './inbox.ts'
import type { Schema, Sql } from './schema.ts'
import { statement } from './statement.ts'

export type GrantRow = Schema['grants']
export type FlowRow = Schema['sign_in_flows']

/** The oldest of a caller's unfinished sign-ins give way past this many. */
const MOST_FLOWS = 100

export function listGrants(sql: Sql, owner: string): Promise<GrantRow[]> {
  return sql.selectFrom('grants').selectAll().where('owner', '=', owner).orderBy('server').execute()
}

/** For an export, which never holds a token. */
export async function describeGrants(sql: Sql, owner: string): Promise<{ server: string; since: string }[]> {
  const rows = await listGrants(sql, owner)
  return rows.map(({ server, created_at }) => ({ server, since: new Date(created_at).toISOString() }))
}

export function findGrant(sql: Sql, owner: string, server: string): Promise<GrantRow | undefined> {
  return sql.selectFrom('grants').selectAll().where('owner', '=', owner).where('server', '=', server).executeTakeFirst()
}

/** Makes this the one attempt to change a grant, until a time. False if it has changed, or another is under way. */
export function lockGrant(queries: Queries, { owner, server, sealed }: GrantRow, until: number): Promise<boolean> {
  const lock = statement`update grants set locked_until = ${until}
    where owner = ${owner} and server = ${server} and sealed = ${sealed} and locked_until < ${Date.now()}`
  return queries.write({ guards: [lock], changes: [] })
}

/** Unlocks a grant with new contents, or with none deletes it. One that was revoked or replaced meanwhile stays so. */
export async function replaceGrant(queries: Queries, row: GrantRow, sealed: string | undefined): Promise<void> {
  const isSame = statement`owner = ${row.owner} and server = ${row.server} and sealed = ${row.sealed}`
  const change = sealed
    ? statement`update grants set sealed = ${sealed}, locked_until = 0 where ${isSame}`
    : statement`delete from grants where ${isSame}`
  await queries.write({ changes: [change] })
}

/** Deletes an owner's grant for one server, or with no server all of them. */
export function deleteGrants(sql: Sql, owner: string, server?: string): Promise<GrantRow[]> {
  const all = sql.deleteFrom('grants').where('owner', '=', owner)
  return (server === undefined ? all : all.where('server', '=', server)).returningAll().execute()
}

/** Unfinished sign-ins go first, so that none of them can bring a grant back. Gives whether there was a grant. */
export async function deleteSignIns(sql: Sql, owner: string): Promise<boolean> {
  await sql.deleteFrom('sign_in_flows').where('owner', '=', owner).execute()
  return (await deleteGrants(sql, owner)).length > 0
}

export async function addFlow(sql: Sql, flow: FlowRow): Promise<void> {
  await sql.insertInto('sign_in_flows').values(flow).execute()
  const newest = sql
    .selectFrom('sign_in_flows')
    .select('id')
    .where('owner', '=', flow.owner)
    .orderBy('expires_at', 'desc')
    .limit(MOST_FLOWS)
  await sql.deleteFrom('sign_in_flows').where('owner', '=', flow.owner).where('id', 'not in', newest).execute()
}

/** Makes this the one attempt to finish a flow, since a code that is used twice revokes its tokens. */
export function lockFlow(sql: Sql, owner: string, id: string, until: number): Promise<FlowRow | undefined> {
  return sql
    .updateTable('sign_in_flows')
    .set({ locked_until: until })
    .where('id', '=', id)
    .where('owner', '=', owner)
    .where('expires_at', '>', Date.now())
    .where('locked_until', '<', Date.now())
    .returningAll()
    .executeTakeFirst()
}

export async function unlockFlow(sql: Sql, id: string): Promise<void> {
  await sql.updateTable('sign_in_flows').set({ locked_until: 0 }).where('id', '=', id).execute()
}

/**
 * Ends all of an owner's flows for a server. One write stores the grant, if there is one, and tells the answers that wait,
 * so that no crash can part the two. Gives those answers' ids, or nothing if the flow has been erased meanwhile.
 */
export async function endFlows(
  queries: Queries,
  flow: FlowRow,
  sealed: string | undefined,
): Promise<string[] | undefined> {
  const { id, owner, server } = flow
  const message = { kind: 'decision', approve: sealed !== undefined } as const
  // The write fails only where one of these flows, or its wait, has just ended, which each can do once.
  for (;;) {
    const flows = await listFlows(queries.sql, owner, server)
    if (!flows.some((one) => one.id === id)) return undefined
    // A call that was picked up after a crash may have begun a second flow.
    const waiting = new Map(
      flows.flatMap(({ answerId, subject }): [string, Envelope][] =>
        answerId && subject ? [[answerId + subject, { answerId, subject, actor: owner, message }]] : [],
      ),
    )
    const envelopes = [...waiting.values()]
    const isStored = await queries.write({
      guards: [statement`delete from sign_in_flows where id = ${id}`, ...deliver(envelopes)],
      changes: [
        statement`delete from sign_in_flows where owner = ${owner} and server = ${server} and id != ${id}`,
        sealed === undefined
          ? undefined
          : statement`insert into grants (owner, server, sealed, locked_until, created_at) values (${owner}, ${server}, ${sealed}, 0, ${Date.now()})
              on conflict (owner, server) do update set sealed = excluded.sealed, locked_until = 0, created_at = excluded.created_at`,
      ],
    })
    if (isStored) return envelopes.map(({ answerId }) => answerId)
  }
}

/** `answerId` is null unless an answer still waits for the flow. */
async function listFlows(sql: Sql, owner: string, server: string) {
  const { rows } = await fragment<{ id: string; answerId: string | null; subject: string | null }>`
    select id, subject, (
      select answer_id from running where answer_id = flows.answer_id and not exists (
        select 1 from inbox where inbox.answer_id = flows.answer_id and inbox.subject = flows.subject)) as "answerId"
    from (
      select id, answer_id, ${callSubject('')} || call_id as subject
      from sign_in_flows where owner = ${owner} and server = ${server}) as flows`.execute(sql)
  return rows
}

export async function forgetExpiredFlows(sql: Sql): Promise<void> {
  await sql.deleteFrom('sign_in_flows').where('expires_at', '<', Date.now()).execute()
}
