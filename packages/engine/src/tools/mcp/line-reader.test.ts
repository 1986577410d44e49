import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { LineReader } from './line-reader.ts'

test('lines are the same wherever the bytes are split, and a long one costs no other', async () => {
  const long = `<${'x'.repeat(2000)}>`
  const line = fc.oneof(fc.string({ unit: fc.constantFrom('語', '🙂', 'a', '\r') }), fc.constant(long))
  await fc.assert(
    fc.property(fc.array(line), fc.integer({ min: 1, max: 3000 }), (lines, size) => {
      const read = []
      const reader = new LineReader(1024, {
        line: (text) => read.push(text),
        tooLong: (start, end) => read.push(start[0] + end.at(-1)),
      })
      const bytes = Buffer.from(lines.map((text) => `${text}\n`).join(''))
      for (let at = 0; at < bytes.length; at += size) reader.push(bytes.subarray(at, at + size))
      expect(read).toEqual(lines.map((text) => (text === long ? '<>' : text)))
    }),
  )
})
