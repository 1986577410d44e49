import type { Logger } from '@millrace/service'
import { forgetOldAudit } from '../audit/upkeep.ts'
import type { ActiveAnswers } from '../cluster/active-answers.ts'
import { repeat } from '../routine.ts'
import type { Policy } from '../settings.ts'
import { forgetDeadInstances } from '../store/cluster.ts'
import { disownBatch, type ErasureFilter, listDisownedRunning, purgeBatch } from '../store/erasure.ts'
import { purgeLooseFiles } from '../store/files.ts'
import { deleteSignIns, forgetExpiredFlows } from '../store/grants.ts'
import { forgetExpiredKeys } from '../store/personal-keys.ts'
import { forgetOldReplies } from '../store/resumable-replies.ts'
import { forgetExpiredTickets } from '../store/tickets.ts'
import type { Store } from '../store.ts'
import { yieldIfBusy } from '../yield.ts'

const LONGEST_PAUSE_MS = 60_000

/**
 * Erases sessions, and keeps only their usage totals and audit rows. They are out of reach from the first step, so if the process dies
 * halfway, the next erasure or round of maintenance finishes the work.
 */
export async function erase(
  store: Store,
  answers: Pick<ActiveAnswers, 'stop'>,
  ...filters: ErasureFilter[]
): Promise<void> {
  const { database, notices } = store
  const { sql } = database.forCaller(ERASER)
  let hasPurged = false
  for (const filter of filters) {
    if ('owner' in filter && !filter.sessionId && (await deleteSignIns(sql, filter.owner))) hasPurged = true
    for (let batch = await disownBatch(sql, filter); batch.length > 0; batch = await disownBatch(sql, filter)) {
      for (const { id, owner } of batch.filter(({ visibility }) => visibility === 'listed'))
        notices.announce(owner, { type: 'session', data: { sessionId: id, change: 'deleted' } })
      await yieldIfBusy()
    }
  }
  // A running answer is stopped first, so that its usage is counted.
  await Promise.all((await listDisownedRunning(sql)).map((answerId) => answers.stop(answerId, '')))
  while (await purgeBatch(sql)) hasPurged = true
  await purgeLooseFiles(sql)
  if (hasPurged) await database.file?.scrub()
}

/** All erasures share one caller's part of the connections, since each also finishes the others' work. */
const ERASER = ''

/** Removes expired data, at the start and then at least once a minute. Several instances may do so at once. */
export function runMaintenance(
  store: Store,
  answers: ActiveAnswers,
  { policy, logger, signal }: { policy: () => Policy; logger: Logger; signal: AbortSignal },
): Promise<void> {
  const pauseMs = (): number => {
    const { retentionMs = Infinity, limits, admin } = policy()
    return Math.min(LONGEST_PAUSE_MS, retentionMs, admin.auditRetentionMs, limits.resumeSeconds * 1000)
  }
  const onError = (error: unknown): void => {
    if (!signal.aborted) logger.warn({ err: error }, 'maintenance failed, and will be tried again')
  }
  return repeat(() => removeExpired(store, answers, policy()), { pauseMs, onError, signal })
}

async function removeExpired(
  store: Store,
  answers: ActiveAnswers,
  { retentionMs, limits, admin }: Policy,
): Promise<void> {
  const { database } = store
  const idle = retentionMs ? [{ idleSince: Math.round(Date.now() - retentionMs) }] : []
  await erase(store, answers, { dueAt: Date.now() }, ...idle)
  await forgetOldAudit(database, admin)
  await forgetExpiredTickets(database.sql)
  await forgetOldReplies(database.sql, limits.resumeSeconds * 1000)
  await forgetExpiredFlows(database.sql)
  await forgetExpiredKeys(database)
  await forgetDeadInstances(database)
}
