import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { visibleJson } from './text.ts'

const unseen = [...'\x1b\x7f\x9b\r\u00ad\u200b\u202e\u2028\u3164\ufe01\ufeff\u{e0041}\u{e0100}']

test.for(unseen)('JSON for approval spells out the unseen character %#', (character) => {
  expect(visibleJson(`a${character}b`)).toMatch(/^"a(\\r|(\\u[\da-f]{4})+)b"$/)
})

test('JSON for approval loses nothing, and leaves ordinary text as it is', async () => {
  const unit = fc.oneof(fc.constantFrom(...unseen, '\\', '"'), fc.string({ unit: 'binary', maxLength: 1 }))
  await fc.assert(fc.property(fc.string({ unit }), (text) => JSON.parse(visibleJson(text)) === text))
  expect(visibleJson({ to: 'Größe 日本語 שלום 👩' }, 2)).toBe('{\n  "to": "Größe 日本語 שלום 👩"\n}')
})
