import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { GrowingLexer } from './growing-lexer.ts'
import { lex } from './lex.ts'

/** Makes a block long, with few characters to step through. */
const expand = (text) => text.replaceAll('@', '.'.repeat(4000))

const oddLine = fc.constantFrom(
  ...['', '', 'word', '  word', '    code', '\tword', '# a', '> a', '---', '- - -', '===', '```', '  ```', '$$', '2.5'],
  ...['-', '- ', ' - a', '  - a', '* a', '- [x] a', '-\ta', '- > a', '1) a', '   1. a', '|-|-|', 'a | b', '|'],
)
const blockOf = (start, line) =>
  fc
    .array(fc.oneof({ arbitrary: fc.constant(line), weight: 3 }, oddLine), { maxLength: 10 })
    .map((lines) => `${start}${lines.join('\n')}\n`)
const block = fc.oneof(
  blockOf('- @\n', '- a'),
  blockOf('$$\n', '+ a'),
  blockOf('9. @\n', '10. *a*'),
  blockOf('* @\n', '* a\n'),
  blockOf('| a | b |\n|-|-:|\n| @ |\n', '| c | d |'),
)

test('lists and tables give, at every length, the tokens that they give when read whole', async () => {
  await fc.assert(
    fc.property(fc.array(block, { maxLength: 3 }), fc.integer({ min: 1, max: 5 }), (blocks, step) => {
      const [text, lexer] = [blocks.join(''), new GrowingLexer()]
      for (let length = 0; length < text.length + step; length += step) {
        const start = expand(text.slice(0, length))
        expect(JSON.stringify(lexer.lex(start))).toBe(JSON.stringify(lex(start)))
      }
    }),
    { numRuns: 30, examples: ['- @\n- a\n\n---\n', '$$\n+ a\n+ a\n+ a\n$$'].map((text) => [[text], 1]) },
  )
})

test.for([
  ['a list', 'Steps:\n', '1. item\n', 'items'],
  ['a list with blank lines', '', '- **item**\n\n  more\n\n', 'items'],
  ['a table', '| a |\n|-|\n', '| row |\n', 'rows'],
])('the start of %s is not read again', ([, start, entry, field]) => {
  const lexer = new GrowingLexer()
  const firstOf = (text) => lexer.lex(text).find((token) => field in token)[field][0]
  let text = start + entry.repeat(600)
  const first = firstOf(text)
  for (const character of entry.repeat(2)) {
    text += character
    expect(firstOf(text)).toBe(first)
  }
  expect(firstOf(text.replace(/item|row/, 'other'))).not.toEqual(first)
})
