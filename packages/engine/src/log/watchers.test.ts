import * as fc from 'fast-check'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { Watchers } from './watchers.ts'

beforeAll(() => void vi.useFakeTimers({ toFake: ['setTimeout'] }))
afterAll(() => void vi.useRealTimers())

test('a crowd is woken a few at a time, and all who stay hear of the last change', async () => {
  const step = fc.record({ join: fc.nat(80), leave: fc.nat(40), waitMs: fc.nat(10) })
  await fc.assert(
    fc.property(fc.array(step, { minLength: 1 }), (steps) => {
      const watchers = new Watchers()
      const [staying, gone] = [[], []]
      let [change, woken] = [0, 0]
      for (const { join, leave, waitMs } of steps) {
        for (let count = 0; count < join; count++) {
          const reader = { heard: 0 }
          reader.leave = watchers.add(() => {
            reader.heard = change
            woken++
          })
          staying.push(reader)
        }
        for (const reader of staying.splice(0, leave)) {
          reader.leave()
          gone.push(Object.assign(reader, { heard: 'nothing more' }))
        }
        change++
        woken = 0
        watchers.wake()
        expect(woken).toBeLessThanOrEqual(32)
        vi.advanceTimersByTime(waitMs)
      }
      vi.runAllTimers()
      expect(staying.filter(({ heard }) => heard !== change)).toEqual([])
      expect(gone.filter(({ heard }) => heard !== 'nothing more')).toEqual([])
    }),
  )
})

test('changes that never let up starve nobody in a crowd', () => {
  const watchers = new Watchers()
  const woken = new Set()
  for (let reader = 0; reader < 320; reader++) watchers.add(() => woken.add(reader))
  for (let ms = 0; ms < 40; ms++) {
    watchers.wake()
    vi.advanceTimersByTime(1)
  }
  expect(woken.size).toBe(320)
})
