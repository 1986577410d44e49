import { expect, inject, onTestFinished, test } from 'vitest'
import { renewLease } from '../../packages/engine/src/store/cluster.ts'
import { openDatabase } from '../../packages/engine/src/store/open.ts'
import { createDatabase, query } from '../support/postgres.ts'

test.skipIf(!inject('postgresUrl'))('on PostgreSQL, an instance that is long gone loses its listener', async () => {
  const DATABASE_URL = await createDatabase(inject('postgresUrl'))
  const instances = []
  onTestFinished(() => Promise.all(instances.map((instance) => instance.close())))
  for (const leaseMs of [60_000, 0, -61_000]) {
    const instance = await openDatabase({ DATABASE_URL })
    instances.push(instance)
    await renewLease(instance, leaseMs)
    await new Promise((resolve) => instance.cluster.listen(resolve))
  }
  const listeners = () =>
    query(
      DATABASE_URL,
      `select pid from pg_stat_activity where datname = current_database() and query = 'listen millrace'
      order by backend_start`,
    )
  const [live, handingOver, gone] = await listeners()
  await instances[0].cluster.evictLapsed()

  await expect.poll(listeners).not.toContainEqual(gone)
  expect((await listeners()).slice(0, 2)).toEqual([live, handingOver])
})
