import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { oneLine, printable } from './printable.ts'

const awkward = fc.constantFrom(...'\x1b\x9b\x07\r\n\t\x7f\u202e\u2028\u{e0041}a👩\u200d')
const texts = fc.string({ unit: fc.oneof(awkward, fc.string({ unit: 'binary', maxLength: 1 })) })

test('no text keeps a character that drives a terminal', async () => {
  await fc.assert(
    fc.property(texts, (text) => {
      expect(printable(text)).not.toMatch(/[^\P{Cc}\n\t]/u)
      expect(oneLine(text)).not.toMatch(/[\p{Cc}\u202e\u2028\u{e0041}]/u)
    }),
  )
})

test('ordinary text in any script is unchanged', () => {
  const text = 'Größe\t日本語 שלום 👩‍💻\n'
  expect(printable(text)).toBe(text)
})
