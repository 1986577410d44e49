import { setTimeout as sleep } from 'node:timers/promises'
import type { Logger } from '@millrace/service'
import { forgetOldAudit } from '../audit/upkeep.ts'
import type { ActiveAnswers } from '../cluster/active-answers.ts'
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

/** Now and then once a minute, removes what has outlived its use. Instances that do so together do no harm. */
export async function runMaintenance(
  store: Store,
  answers: ActiveAnswers,
  { policy, logger, signal }: { policy: () => Policy; logger: Logger; signal: AbortSignal },
): Promise<void> {
  while (!signal.aborted) {
    const { retentionMs, limits, admin } = policy()
    const idle = retentionMs ? [{ idleSince: Math.round(Date.now() - retentionMs) }] : []
    try {
      await erase(store, answers, { dueAt: Date.now() }, ...idle)
      await forgetOldAudit(store.database, admin)
      await forgetExpiredTickets(store.database.sql)
      await forgetOldReplies(store.database.sql, limits.resumeSeconds * 1000)
      await forgetExpiredFlows(store.database.sql)
      await forgetExpiredKeys(store.database)
      await forgetDeadInstances(store.database)
    } catch (error) {
      if (!signal.aborted) logger.warn({ err: error }, 'maintenance failed, and will be tried again')
    }
    const pauseMs = Math.min(
      LONGEST_PAUSE_MS,
      retentionMs ?? Infinity,
      admin.auditRetentionMs,
      limits.resumeSeconds * 1000,
    )
    await sleep(pauseMs, undefined, { signal, ref: false }).catch(() => {})
  }
}
