import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { AnswerLog } from './answer-log.ts'
import { deserialize, mergeText, serialize, widthOf } from './entry.ts'

const text = fc.string({ unit: fc.constantFrom('a', '\n', '"', '🙂', '語'), minLength: 1, maxLength: 4 })
const entry = fc.oneof(
  { weight: 60, arbitrary: text.map((data) => ({ type: 'text', data })) },
  { weight: 1, arbitrary: text.map((data) => ({ type: 'text', data: data.repeat(9000) })) },
  { weight: 1, arbitrary: text.map((data) => ({ type: 'reasoning', data: { text: data } })) },
  { weight: 1, arbitrary: fc.constant({ type: 'note', data: {} }) },
)
const width = (entries) => entries.reduce((sum, one) => sum + widthOf(one), 0)

function readFrom(log, position) {
  const entries = []
  for (let span = log.after(position); span; span = log.after(span.end)) entries.push(span.entry)
  return entries
}

test('from any event on, a log gives exactly the rest, however its parts overlapped and were merged', async () => {
  const anyEntries = fc.array(entry, { minLength: 1, maxLength: 300, size: 'max' })
  await fc.assert(
    fc.property(anyEntries, fc.nat(), fc.nat(), (entries, known, cursor) => {
      const log = new AnswerLog('a')
      for (const one of entries.slice(0, known % entries.length)) log.extend(log.end, 0, [one])
      log.extend(0, 0, deserialize(serialize(mergeText(entries))))

      const skipped = cursor % entries.length
      const rest = readFrom(log, width(entries.slice(0, skipped)))
      expect(mergeText(rest)).toEqual(mergeText(entries.slice(skipped)))
      expect(rest.every((one) => widthOf(one) <= 16_384 && JSON.stringify(one).search(/\\ud[89ab]/) < 0)).toBe(true)
    }),
  )
})

test("a cursor past its writer's stored end is refused, though a later writer has filled that place", () => {
  const log = new AnswerLog('a')
  log.extend(0, 0, [{ type: 'text', data: 'kept' }])
  log.extend(4, 7, [
    { type: 'epoch', data: 7 },
    { type: 'text', data: 'other text' },
  ])
  const holds = (epoch, end) => log.includes({ answerId: 'a', epoch, end })
  expect([holds(0, 4), holds(0, 8), holds(7, 8), holds(7, 16)]).toEqual([true, false, true, false])
})

test('a copy that has more than the store kept is lost, not spliced', () => {
  const log = new AnswerLog('a')
  log.extend(0, 0, [{ type: 'text', data: 'kept and dropped' }])
  log.extend(0, 7, [
    { type: 'text', data: 'kept' },
    { type: 'epoch', data: 7 },
    { type: 'text', data: ' and something else' },
  ])
  expect(log).toMatchObject({ state: 'lost', end: 16 })
})
