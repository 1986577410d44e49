import { type AuditRow, parseExactJson } from '@millrace/protocol'
import { readAudit } from '../store/audit.ts'
import type { PageRow } from '../store/pages.ts'
import type { Sql } from '../store/schema.ts'
import { splitOwner } from '../store/usage.ts'

/** Reads the rows of an outline, in its order. */
export async function readAuditRows(sql: Sql, outline: PageRow[]): Promise<(AuditRow & { tenant: string })[]> {
  const ids = outline.map(({ id }) => id)
  const records = new Map((await readAudit(sql, ids)).map((record) => [record.id, record]))
  return ids
    .flatMap((id) => records.get(id) ?? [])
    .map(({ id, created_at, tenant, action, actor, owner, details }) => ({
      id,
      time: new Date(created_at).toISOString(),
      tenant,
      action: action as AuditRow['action'],
      actor,
      user: owner && splitOwner(owner).user,
      details: parseExactJson(details) as AuditRow['details'],
    }))
}
