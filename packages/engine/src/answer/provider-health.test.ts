import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { ModelError } from '../model/model-error.ts'
import { ProviderHealth } from './provider-health.ts'

const model = { provider: 'first' }
const outage = new ModelError('provider_unavailable', { accepted: false })

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

function secondsOfCooldown(health) {
  let seconds = 0
  for (; health.isCoolingDown(model); seconds++) vi.advanceTimersByTime(1000)
  return seconds
}

test('a cooldown doubles with each failed trial, up to two minutes, and an answer ends it', () => {
  const health = new ProviderHealth()
  const cooldowns = Array.from({ length: 6 }, () => {
    health.calling(model)
    health.failed(model, outage)
    return secondsOfCooldown(health)
  })
  expect(cooldowns).toEqual([10, 20, 40, 80, 120, 120])

  health.calling(model)
  expect(health.isCoolingDown(model)).toBe(true)
  health.answered(model)
  expect(health.isCoolingDown(model)).toBe(false)
})

test('a failure that one request may have caused starts no cooldown', () => {
  const health = new ProviderHealth()
  health.failed(model, new ModelError('provider_rejected', { accepted: false }))
  expect(health.isCoolingDown(model)).toBe(false)
})
