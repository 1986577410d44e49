import type { Logger } from '@millrace/service'
import type { AdminSettings } from '../admin/settings.ts'
import { repeat } from '../routine.ts'
import { claimUnlogged, markLogged, pruneAudit } from '../store/audit.ts'
import { type Database, StoreError } from '../store/database.ts'
import type { Sql } from '../store/schema.ts'
import { inSmallBatches, yieldIfBusy } from '../yield.ts'
import { readAuditRows } from './rows.ts'

const LOG_EVERY_MS = 1000
/** Rows that an instance took and did not log, since it died, are logged by another after this long. */
const LOG_RETRY_MS = 30_000

export async function forgetOldAudit(database: Database, { auditRetentionMs }: AdminSettings): Promise<void> {
  let hasPruned = false
  while (await pruneAudit(database.sql, Date.now() - auditRetentionMs)) {
    hasPruned = true
    await yieldIfBusy()
  }
  if (hasPruned) await database.file?.scrub()
}

/**
 * While the settings ask for it, copies new rows to the log. They come from the store, so the log has only what was
 * committed, and has it whoever wrote it, the command line included.
 */
export function runAuditLog(
  sql: Sql,
  { settings, logger, signal }: { settings: () => AdminSettings; logger: Logger; signal: AbortSignal },
): Promise<void> {
  // A quieter log level must not lose rows.
  const auditLogger = logger.child({}, { level: 'info' })
  const logAll = async (): Promise<void> => {
    while (settings().logsAudit && !signal.aborted && (await logSome(sql, auditLogger)));
  }
  const onError = (error: unknown): void => {
    if (!(error instanceof StoreError)) logger.error({ err: error }, 'the audit could not be logged')
  }
  return repeat(logAll, { pauseMs: () => LOG_EVERY_MS, onError, signal })
}

async function logSome(sql: Sql, logger: Logger): Promise<boolean> {
  const claimed = await claimUnlogged(sql, Date.now() + LOG_RETRY_MS)
  claimed.sort((a, b) => a.time - b.time || (a.id < b.id ? -1 : 1))
  for await (const batch of inSmallBatches(claimed)) {
    for (const audit of await readAuditRows(sql, batch)) logger.info({ audit }, 'audit')
    await markLogged(
      sql,
      batch.map(({ id }) => id),
    )
  }
  return claimed.length > 0
}
