import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { continuationOf } from '../../packages/engine/src/answer/continuation.ts'
import { Unproven } from '../../packages/engine/src/answer/join.ts'
import { followingWays, ROWS, strayingWays } from '../support/going-on.ts'

const STOP = { finish: 'stop', calls: [] }
const CALL = { finish: 'stop', calls: [{ id: 'a', name: 'save', arguments: '{}' }] }
const OPTIONS = { seed: Number(process.env.MILLRACE_TEST_SEED ?? 1), numRuns: 1000 }

const repeated = fc.tuple(fc.constantFrom(...ROWS), fc.integer({ min: 1, max: 9 })).map(([row, n]) => row.repeat(n))
const piece = fc.oneof(
  repeated,
  repeated.map((code) => `\n\`\`\`sql\n${code}\n\`\`\`\n`),
  fc.constantFrom(' ', '\n\n', 'import os\n', '<start>a</start>', '@@1234@@'),
  fc.string({ unit: 'grapheme', maxLength: 12 }),
)
const cuts = fc
  .tuple(fc.array(piece, { minLength: 1, maxLength: 8 }), fc.nat(), fc.integer({ min: 1, max: 40 }))
  .map(([pieces, at, size]) => {
    const all = [...pieces.join('')]
    const place = at % (all.length + 1)
    return { written: all.slice(0, place).join(''), rest: all.slice(place).join(''), size }
  })
  .filter(({ written }) => written.trim() !== '')

/** One attempt, in deltas of `size` characters. */
function attempt(way, { written, rest, size = 3, isCalling = false }, reply = STOP) {
  const { text: join, instruction } = continuationOf({ text: written, reasoning: '', isCalling })
  const [, start] = /<start>(.*)<\/start>/s.exec(instruction)
  const characters = [...way({ start, written, rest })]
  let text = written
  try {
    while (characters.length > 0) text += join.push(characters.splice(0, size).join(''))
    return { text: text + join.end(reply), isDone: true }
  } catch (error) {
    if (!(error instanceof Unproven)) throw error
    return { text, isDone: false }
  }
}

test.for(Object.keys(followingWays))('a model that follows (%s) ends whole, wherever words are left', async (name) => {
  const property = fc.property(cuts, (cut) => {
    const isDone = cut.rest.trim() !== ''
    expect(attempt(followingWays[name], cut)).toEqual({ text: cut.written + (isDone ? cut.rest : ''), isDone })
  })
  await fc.assert(property, OPTIONS)
})

test.for(Object.keys(strayingWays))('a model that strays (%s) is never wrong and done', async (name) => {
  const property = fc.property(cuts, (cut) => {
    const { text, isDone } = attempt(strayingWays[name], cut)
    const whole = cut.written + cut.rest
    expect(text).toBe(isDone ? whole : whole.slice(0, text.length))
  })
  await fc.assert(property, OPTIONS)
})

test('a reopened code block keeps its one closing', () => {
  const cut = { written: '```py\nimport os', rest: '\nimport sys\n```\nDone.' }
  const reopens = ({ start, rest }) => `\`\`\`py\n${start}${rest}`
  expect(attempt(reopens, cut)).toEqual({ text: cut.written + cut.rest, isDone: true })
})

test('after a cut in a call, only a reply with a call is taken', () => {
  const cut = { written: 'I will save it now.', rest: ' Saved!', isCalling: true }
  expect(attempt(followingWays.exact, cut)).toEqual({ text: cut.written, isDone: false })
  expect(attempt(strayingWays.silent, cut, CALL)).toEqual({ text: cut.written, isDone: true })
})

test('after a cut in the text, a bare call does not pass for its end', () => {
  expect(attempt(strayingWays.silent, { written: 'I will sa' }, CALL).isDone).toBe(false)
})

test('a fresh start doubles neither white space nor reasoning', () => {
  const begin = () => continuationOf({ text: '\n', reasoning: 'Let me', isCalling: false })
  const think = (deltas, { reasoning } = begin()) => deltas.map((delta) => reasoning.push(delta)).join('')
  expect(begin().text.push('\n\nHello')).toBe('\nHello')
  expect([think(['Let', ' me see', '.']), think(['Let', ' us see', '.'])]).toEqual([' see.', ''])
})

test.for([
  ['a made-up tag', "Here's", (start) => `${start}\n<end>`],
  ['a sentence that the tag ends', 'Short waves are scattered more', (start) => `<start>${start}</start> This effect`],
  ['a code block that the tag ends', '```python\ndef f(s):\n', (start) => `<start>${start}    return s\n</start>`],
  ['code that starts over after the tag', '```js\nf(s[0', (start) => `<start>${start}</start>f(s[0])`],
])('%s, as small models write it, is no continuation', ([, written, reply]) => {
  for (const size of [1, 3, 100]) {
    expect(attempt(({ start }) => reply(start), { written, rest: '', size })).toEqual({ text: written, isDone: false })
  }
})
