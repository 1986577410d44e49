import type { Services } from '../answer/services.ts'
import { stopAnswer } from '../answer/stop.ts'
import { shareTime } from '../share-time.ts'
import { type Doomed, disownBatch, listDisownedRunning, purgeBatch } from '../store/erasure.ts'
import { purgeLooseFiles } from '../store/files.ts'

/**
 * Erases sessions, and keeps only their usage totals. They are out of reach from the first step, so if the process dies
 * halfway, the next erasure or round of housekeeping finishes the work.
 */
export async function erase(services: Services, doomed: Doomed): Promise<void> {
  const { database, notices } = services
  for (;;) {
    const sessions = await disownBatch(database.sql, doomed)
    if (sessions.length === 0) break
    for (const { id, owner } of sessions) {
      notices.announce(owner, { type: 'session', data: { sessionId: id, change: 'deleted' } })
    }
    await shareTime()
  }
  await purge(services)
}

/** Deletes the sessions that have been disowned, in small steps. A running answer is stopped first, which settles it. */
export async function purge(services: Services): Promise<void> {
  const { database } = services
  await Promise.all((await listDisownedRunning(database.sql)).map((answerId) => stopAnswer(services, answerId)))
  let purged = false
  while (await purgeBatch(database.sql)) {
    purged = true
    await shareTime()
  }
  await purgeLooseFiles(database.sql)
  if (purged) await database.scrub()
}
