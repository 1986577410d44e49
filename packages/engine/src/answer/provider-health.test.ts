import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { ModelError } from '../model/model-error.ts'
import { ProviderHealth } from './provider-health.ts'

const model = { provider: 'first' }
const outage = new ModelError('provider_unavailable', { accepted: false })

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

function secondsOfRest(health) {
  let seconds = 0
  for (; health.isResting(model); seconds++) vi.advanceTimersByTime(1000)
  return seconds
}

test('a rest doubles with each failed trial, up to two minutes, and an answer ends it', () => {
  const health = new ProviderHealth()
  const rests = Array.from({ length: 6 }, () => {
    health.calling(model)
    health.failed(model, outage)
    return secondsOfRest(health)
  })
  expect(rests).toEqual([10, 20, 40, 80, 120, 120])

  health.calling(model)
  expect(health.isResting(model)).toBe(true)
  health.answered(model)
  expect(health.isResting(model)).toBe(false)
})

test('a failure that one request may have caused rests nothing', () => {
  const health = new ProviderHealth()
  health.failed(model, new ModelError('provider_rejected', { accepted: false }))
  expect(health.isResting(model)).toBe(false)
})
