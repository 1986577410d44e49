import { expect, test } from 'vitest'
import { initdb } from '../support/postgres.ts'
import { runChaos } from './chaos.ts'

test.skipIf(!initdb)('every promise holds through one fault of each kind', { timeout: 240_000 }, async () => {
  const report = await runChaos({ seed: Number(process.env.MILLRACE_TEST_SEED ?? 1), answers: 180, faults: 6 })

  expect(report.violations).toEqual([])
  expect(Object.keys(report.faults)).toHaveLength(6)
  expect(report.answers).toBe(180)
  expect(report.stockClients.answered).toBeGreaterThan(0)
  expect(report.pickUps.restart).toBeGreaterThan(0)
})
