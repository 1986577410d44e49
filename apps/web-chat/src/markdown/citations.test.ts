import { expect, test } from 'vitest'
import { splitAtMarks } from './citations.ts'

test.for([
  ['so [1], [2, 3] and [4-6]', [1, 2, 3, 4, 5, 6]],
  ['北京【1】，上海［2］【3†source】', [1, 2, 3]],
  ['€150[1] is due to the moon[2][3].', [1, 2, 3]],
  ['items[1], grid[1][2] is my_list[3]. Then x[4].', []],
  ['names[1] is second', []],
])('the marks of %s', ([text, numbers]) => {
  const parts = splitAtMarks(text)
  expect(parts.flatMap((part) => part.numbers ?? [])).toEqual(numbers)
  expect(parts.map((part) => (part.raw ? part.raw + part.punctuation : part)).join('')).toBe(text)
})
