import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { PlainChunks } from './plain-chunk.ts'

const text = fc.string({
  unit: fc.oneof(fc.constantFrom('"', '\\', '\n', '}', '\ud83d'), fc.string({ unit: 'binary' })),
})
const chunk = (content, { delta, choice, top } = {}) => ({
  id: 'chatcmpl-1',
  created: 1767225600,
  choices: [{ index: 0, delta: { content, ...delta }, logprobs: null, finish_reason: null, ...choice }],
  usage: null,
  obfuscation: 'aB3',
  ...top,
})

/** Reads a chunk both as the first of its stream and after a plain one, which must make no difference. */
function plainTextOf(json) {
  const later = new PlainChunks()
  expect(later.textOf(JSON.stringify(chunk('before')))).toBe('before')
  const first = new PlainChunks().textOf(json)
  expect(later.textOf(json)).toBe(first)
  return first
}

test('gives the text of a plain chunk, whatever that holds', async () => {
  await fc.assert(fc.property(text, (content) => plainTextOf(JSON.stringify(chunk(content))) === content))
})

test.each([
  { delta: { reasoning_content: 'hm' } },
  { delta: { tool_calls: [] } },
  { choice: { finish_reason: 'stop' } },
  { top: { usage: { prompt_tokens: 1 } } },
  { top: { error: 'failed' } },
  { top: { citations: ['a'] } },
])('leaves a chunk with %j to the parser', (more) => {
  expect(plainTextOf(JSON.stringify(chunk('a', more)))).toBeUndefined()
})

test('never differs from the parser on a chunk that is damaged', async () => {
  const patch = fc.constantFrom('', '"', '\\', '}', ',', '0', '\n', ',"content":null', ',"delta":null')
  await fc.assert(
    fc.property(text, fc.nat(), fc.nat(2), patch, (content, place, length, inserted) => {
      const whole = JSON.stringify(chunk(content))
      const at = place % whole.length
      const json = whole.slice(0, at) + inserted + whole.slice(at + length)
      const plain = plainTextOf(json)
      if (plain !== undefined) expect(plain).toBe(JSON.parse(json).choices[0].delta.content)
    }),
    { numRuns: 5000 },
  )
})
