import { expect, onTestFinished, test, vi } from 'vitest'
import { OverloadWatch } from './overload.ts'

test.each([
  [100, true],
  [5000, false],
])('with a limit of %i ms, a loop that turns once a second is overloaded: %s', (limitMs, isOverloaded) => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const watch = new OverloadWatch(() => limitMs)
  vi.advanceTimersByTime(1000)
  expect(watch.overloaded).toBe(false)
  vi.advanceTimersByTime(1000)
  expect(watch.overloaded).toBe(isOverloaded)
  watch.close()
})
