import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { deltaFrames, frames } from './frames.ts'

test('a delta gives the frame of the whole chunk, whatever the strings around it hold', async () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom('"', '\\', '\n', '\r') }))
  await fc.assert(
    fc.property(text, text, (id, delta) => {
      expect(deltaFrames({ id, delta: '', finish: null })(delta)).toBe(frames({ id, delta, finish: null }))
    }),
  )
})
