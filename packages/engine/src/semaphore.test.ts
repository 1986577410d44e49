import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { KeyedSemaphore } from './semaphore.ts'

test('all work gets its turn, and a key passes its capacity only with one large amount alone', async () => {
  const jobs = fc.array(
    fc.record({ key: fc.constantFrom('a', 'b'), amount: fc.integer({ min: 1, max: 7 }), givesUp: fc.boolean() }),
  )
  await fc.assert(
    fc.asyncProperty(jobs, fc.scheduler(), async (all, scheduler) => {
      const semaphore = new KeyedSemaphore(5)
      const used = { a: 0, b: 0 }
      const work = all.map(async ({ key, amount, givesUp }) => {
        const patience = new AbortController()
        if (givesUp) void scheduler.schedule(Promise.resolve()).then(() => patience.abort())
        const release = await semaphore.take(key, amount, patience.signal).catch(() => {})
        if (!release) return
        used[key] += amount
        expect(used[key]).toBeLessThanOrEqual(Math.max(5, amount))
        await scheduler.schedule(Promise.resolve())
        used[key] -= amount
        release()
      })
      await scheduler.waitFor(Promise.all(work))
      expect(semaphore.tryTake('a', 5)).toBeDefined()
    }),
  )
})
