import type { RawSettings } from '@millrace/service'
import { z } from 'zod'
import type { Services } from '../answer/services.ts'
import { forgetDeadInstances } from '../store/instances.ts'
import { forgetExpiredTickets } from '../store/tickets.ts'
import { forgetPastRates } from '../store/usage.ts'
import { erase, purge } from './erase.ts'

const DAY_MS = 24 * 60 * 60 * 1000
const PAUSE_MS = 60_000

/** How long a session is kept after its last question. Undefined is for ever. */
export function readRetentionMs(raw: RawSettings): number | undefined {
  const { days } = raw.section('retention', z.strictObject({ days: z.number().positive().optional() }).default({}))
  return days && days * DAY_MS
}

/** Now and then once a minute, removes what has outlived its use. Instances that do so together do no harm. */
export async function keepHouse(services: Services, retentionMs: number | undefined): Promise<void> {
  const { database, logger } = services
  try {
    await (retentionMs ? erase(services, { idleSince: Math.round(Date.now() - retentionMs) }) : purge(services))
    await forgetExpiredTickets(database.sql)
    await forgetPastRates(database.sql)
    await forgetDeadInstances(database)
  } catch (error) {
    logger.warn({ err: error }, 'housekeeping failed, and will be tried again')
  }
  setTimeout(() => keepHouse(services, retentionMs), Math.min(PAUSE_MS, retentionMs ?? Infinity)).unref()
}
