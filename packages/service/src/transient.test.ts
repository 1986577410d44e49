import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { TransientMap, TransientSet } from './transient.ts'

const steps = fc.array(fc.tuple(fc.constantFrom('a', 'b', 'c', 'd'), fc.option(fc.nat())), { maxLength: 40 })

test('a TransientMap holds what a Map would, in the same order', () => {
  const property = fc.property(steps, (changes) => {
    const maps = [new TransientMap(), new Map()]
    for (const [key, value] of changes) {
      for (const map of maps) value === null ? map.delete(key) : map.set(key, value)
      const [ours, plain] = maps.map((map) => [
        map.size,
        map.has(key),
        map.get(key),
        [...map.keys()],
        [...map.values()],
      ])
      expect(ours).toEqual(plain)
    }
  })
  fc.assert(property)
})

test('a value leaves a TransientSet once, even while the set is being walked', () => {
  const set = new TransientSet()
  const [, removeSecond] = ['first', 'second', 'third'].map((value) => set.add(value))
  const seen = []
  for (const value of set) seen.push([value, removeSecond()])
  expect(seen).toEqual([
    ['first', true],
    ['third', false],
  ])
  expect(set.size).toBe(2)
})
