import { setTimeout as sleep } from 'node:timers/promises'
import { ChatError } from '../errors.ts'
import { type ReadSignInSettings, revokeBesideApi } from '../identity/revoke-beside-api.ts'
import { KeyedSemaphore } from '../semaphore.ts'
import { findRunningIds, isAnyLeaseLive } from '../store/cluster.ts'
import { postMessage, STOP_SUBJECT } from '../store/inbox.ts'
import { openBesideApi, type StoreSettings } from '../store/open.ts'
import { hasNamedTenants } from '../store/users.ts'
import { createStore, type Store } from '../store.ts'
import type { AdminSettings } from './settings.ts'
import { type AdminHost, TenantAdmin } from './tenant-admin.ts'

const STOP_WAIT_MS = 15_000
const STOP_CHECK_MS = 100

/**
 * Administers any tenant for whoever holds the store, whether or not an API is running on it. All that an API must
 * learn goes through tables that it watches. `operator` names the person in the audit.
 */
export async function administerStore(
  settings: { store: StoreSettings; admin: AdminSettings; signIns: ReadSignInSettings },
  { tenant, operator }: { tenant: string | undefined; operator: string },
): Promise<{ admin: TenantAdmin; close(): Promise<void> }> {
  const store = createStore(await openBesideApi(settings.store))
  if (tenant === undefined && (await hasNamedTenants(store.database.sql))) {
    await store.database.close()
    throw new Error("This store has users in tenants. Name one with --tenant, or give --tenant '' for those in none.")
  }
  const host: AdminHost = {
    store,
    answers: { stop: (answerId) => stopElsewhere(store, answerId) },
    memory: new KeyedSemaphore(Number.MAX_SAFE_INTEGER),
    settings: () => settings.admin,
    blocksChanged: async () => {},
    revokeSignIns: (owner) => revokeBesideApi(store.database, settings.signIns, owner),
    status: () => Promise.reject(new Error('Only a running API knows this. Give its address with --url.')),
  }
  return { admin: new TenantAdmin(host, { tenant: tenant ?? '' }, { operator }), close: () => store.database.close() }
}

/** With no API running, the next one to start ends the answer, and finishes the erasure. */
async function stopElsewhere({ database, notices }: Store, answerId: string): Promise<void> {
  await postMessage(database, { answerId, subject: STOP_SUBJECT, actor: '', message: { kind: 'stop' } })
  notices.publish({ kind: 'inbox', answerId })
  const deadline = performance.now() + STOP_WAIT_MS
  while ((await findRunningIds(database.sql, [answerId])).size > 0) {
    if (performance.now() > deadline || !(await isAnyLeaseLive(database))) {
      throw new ChatError(
        'stop_pending',
        'The erasure is recorded. The API finishes it once it has ended a running answer.',
      )
    }
    await sleep(STOP_CHECK_MS)
  }
}
