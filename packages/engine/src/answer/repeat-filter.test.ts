import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { RepeatFilter } from './repeat-filter.ts'

/** Characters, in words that are numbered so that nothing repeats by chance. The two emoji share their first half. */
const texts = fc
  .array(fc.constantFrom('a', 'the', '\n', '語', '🙂', '🙃'), { minLength: 1, maxLength: 80, size: 'max' })
  .map((words) => ['^', ...words.map((word, index) => `${word}${index} `).join('')])
const deltaLengths = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 })

function filter(written, characters, lengths) {
  const repeats = new RepeatFilter(written)
  const left = [...characters]
  let passed = ''
  for (let index = 0; left.length > 0; index++) {
    passed += repeats.push(left.splice(0, lengths[index % lengths.length]).join(''))
  }
  return passed + repeats.end()
}

test('the text is whole whether the model goes on, repeats a tail or starts again, however it is split', async () => {
  const backs = fc.oneof(fc.constantFrom(0, Infinity), fc.integer({ min: 24, max: 200 }))
  await fc.assert(
    fc.property(texts, fc.nat(), backs, deltaLengths, (whole, place, back, lengths) => {
      const cut = place % (whole.length + 1)
      const written = whole.slice(0, cut).join('')
      expect(written + filter(written, whole.slice(Math.max(0, cut - back)), lengths)).toBe(whole.join(''))
    }),
    { numRuns: 1000 },
  )
})

test('of any reply it drops only a start that was written before, the same for every split', async () => {
  const characters = fc.array(fc.constantFrom('a', 'a', 'a', 'a', 'a', '🙂', '🙃'), { maxLength: 60, size: 'max' })
  await fc.assert(
    fc.property(characters, characters, deltaLengths, (earlier, reply, lengths) => {
      const [written, whole] = [earlier.join(''), reply.join('')]
      const passed = filter(written, reply, lengths)
      const dropped = whole.slice(0, whole.length - passed.length)

      expect(dropped + passed).toBe(whole)
      expect(passed.isWellFormed()).toBe(true)
      expect(passed).toBe(filter(written, reply, [1]))
      const isLong = dropped.length >= 24 && (written.startsWith(dropped) || written.endsWith(dropped))
      expect(dropped === '' || dropped === written || isLong).toBe(true)
    }),
    { numRuns: 1000 },
  )
})

test('a short overlap is kept, since it may be chance', () => {
  expect(filter('The water was very, very, ', 'very, very cold.', [3])).toBe('very, very cold.')
})

test('text is held back only while it could be a repeat', () => {
  const repeats = new RepeatFilter('The mill stands by the river, and its wheel turns all day.')
  expect(['The mill', 'er', ' sleeps.'].map((delta) => repeats.push(delta))).toEqual(['', 'The miller', ' sleeps.'])
})
