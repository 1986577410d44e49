import { setTimeout as sleep } from 'node:timers/promises'
import { beforeEach } from 'vitest'

const DAY_MS = 24 * 60 * 60 * 1000
const MARGIN_MS = 20_000

// Usage and budgets start afresh at midnight UTC, so a test that would run across it waits for the new day.
beforeEach(async () => {
  const left = DAY_MS - (Date.now() % DAY_MS)
  if (left < MARGIN_MS) await sleep(left)
})
