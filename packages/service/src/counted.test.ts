import { expect, test } from 'vitest'
import { counted } from './counted.ts'

test('only one of a thing is singular', () => {
  expect([0, 0.5, 1, 2].map((count) => counted(count, 'answer'))).toEqual([
    '0 answers',
    '0.5 answers',
    '1 answer',
    '2 answers',
  ])
})
