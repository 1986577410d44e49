import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { BlockReader } from './blocks.ts'

const piece = fc.constantFrom(
  ...['\n', '\n\n', '\n\n', '  ', '    ', '\t', 'word', '# ', '- ', '1. ', '2', '> ', '```', '---', '===', '**', '`'],
  ...['| a | b |\n', '|-|-|\n', '[1]', '[a]: b', '<div>', '$$', '|', '\\begin{a}', '\\end{a}', '\\[', '\\]', '- [x] '],
)

test('text that comes in pieces gives the blocks that it gives whole', async () => {
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 60, size: 'max' }), (pieces) => {
      const reader = new BlockReader()
      let text = ''
      for (const character of pieces.join('')) {
        text += character
        reader.read(text)
      }
      expect(reader.read(text)).toEqual(new BlockReader().read(text))
    }),
    { numRuns: 300 },
  )
})

test('a block that has settled is not read again', () => {
  const reader = new BlockReader()
  const [first] = reader.read('One\n\nTwo\n\nThree')
  expect(reader.read('One\n\nTwo\n\nThree and more')[0]).toBe(first)
  expect(reader.read('Other')).toMatchObject([{ text: 'Other' }])
})

test('nesting that is too deep to parse is shown as it was written', () => {
  const text = `${'>'.repeat(20_000)} deep`
  expect(new BlockReader().read(text)).toMatchObject([{ type: 'code', text }])
})

test.for([
  ['so $x$, and $a + b$.', ['x', 'a + b']],
  ['\\(a\\) or $$b$$', ['a', 'b']],
  ['from $5 to $6, or $5-$10', []],
  ['$HOME/$USER, $A:$(pwd) and $5 for `$x`', []],
  ['see \\[1\\]', []],
  ['Cost ($) and Price ($), $500 (US$), ($/kg) or ($)', []],
  ['$$-$$$, $-$$, $ to $$$$, $$ or $$$ and $$/$$$', []],
  ['$5 or 10 US$ and $20/CA$, 价格$5或美元$', []],
  [
    '$\\$500 \\times 12$, $[0, 1)$, $f(x)$, $mx + b$, $2x$ and $<$',
    ['\\$500 \\times 12', '[0, 1)', 'f(x)', 'mx + b', '2x', '<'],
  ],
])('the formulas of %s', ([text, formulas]) => {
  const [{ tokens }] = new BlockReader().read(text)
  expect(tokens.filter(({ type }) => type === 'math').map((token) => token.text)).toEqual(formulas)
})

test.for([
  ['| `a|b` | c |', ['`a|b`', 'c']],
  ['$P(a|b)$ | \\(|x|\\)', ['$P(a|b)$', '\\(|x|\\)']],
  ['| $5 | 6$ |', ['$5', '6$']],
  ['| a | b | c \\| d | e |', ['a', 'b | c | d | e']],
])('no text is dropped from the row %s', ([row, cells]) => {
  const text = `| x | y |\n|---|---|\n${row}\n\nAfter`
  const blocks = new BlockReader().read(text)
  expect(blocks[0].rows[0].map((cell) => cell.text)).toEqual(cells)
  expect(blocks.map(({ raw }) => raw).join('')).toBe(text)
})

const shown = (tokens) =>
  tokens
    .map(({ type, text, tokens }) => (tokens ? `<${type}>${shown(tokens)}</>` : text))
    .join('')
    .replace(/^<paragraph>(.*)<\/>$/, '$1')

test.for([
  ['5*3*2 = 30, 2*3 + 4*5, 1.5*2.5*.5, (1+2)*3*(4+5), 12*qty + 3*fee, π*r*r, 5€*2*3, 2*-3*4'],
  ['2**10 and 2**20, x**2 + y**2, 2**n or 3**n'],
  [String.raw`\\server\share\_old\$5 and C:\Users\ada\.ssh\_keys, D:\.git, D:\logs\*.txt`],
  ['>5 days'],
  ['>= 5 days'],
  ['*so 2*3 = 6* and **4*5*6**', '<em>so 2*3 = 6</> and <strong>4*5*6</>'],
  [
    '*5*, **10**kg, $**500**, 1)**Go**, 共**3**个',
    '<em>5</>, <strong>10</>kg, $<strong>500</>, 1)<strong>Go</>, 共<strong>3</>个',
  ],
  [String.raw`5\*3, a\_b, C:\\Users\\ada`, String.raw`5*3, a_b, C:\Users\ada`],
  ['> 5 days', '<blockquote>5 days</>'],
])('no sign is dropped from %s', ([text, expected = text]) => {
  expect(shown(new BlockReader().read(text))).toBe(expected)
})

test('emphasis ends at CJK punctuation with no space after it', () => {
  expect(new BlockReader().read('**重要：**これは')).toMatchObject([
    { tokens: [{ type: 'strong', text: '重要：' }, { text: 'これは' }] },
  ])
})
