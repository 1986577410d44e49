import { expect, test } from 'vitest'
import { snippetOf } from './snippet.ts'

test.for([
  ['## Care\n\n> 1. They **ripen** in `a bag`.\n\n---\n- [x] Done', 'Care 1. They ripen in a bag. Done'],
  ['| Fruit | Days |\n|:--|--:|\n| ripen<br>slowly | 3~5 or 7~10 |', 'Fruit Days ripen slowly 3~5 or 7~10'],
  ['```py\n# ripen __init__\n```\n[See](https://example.com/) \\*', '# ripen __init__ See *'],
  [`\`\`\`\n${'x = 1\n'.repeat(200)}ripen(*a, *b*)`, '…= 1 x = 1 x = 1 x = 1 ripen(*a, *b*)'],
  [`**${'long '.repeat(20)}ripen** & -5 < 3`, '…long long long long ripen & -5 < 3'],
  ['[A](https://b.example/ripen)', '[A](https://b.example/ripen)'],
])('an answer is shown without its marks, and a question as it was typed (%#)', async ([text, shown]) => {
  expect(await snippetOf(text, 'RIPEN', true)).toBe(shown)
  expect(await snippetOf('# Do **pears** ripen?', 'RIPEN', false)).toBe('# Do **pears** ripen?')
})
