import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { toolName } from './tool-name.ts'

test('names are readable, and stay as they are, since approvals store them', () => {
  expect(toolName('shop', 'find_order')).toBe('shop__find_order')
  expect(toolName('My Docs (EU)', 'a.b')).toBe('My_Docs_EU_a_b_c62eef38bf6b')
})

test('different tools never share a name, and every provider accepts each', async () => {
  const piece = fc.constantFrom('a', 'b', '_', '__', '.', '-', '1', ' ', '語', 'x'.repeat(200))
  const name = fc.array(piece, { maxLength: 3 }).map((pieces) => pieces.join(''))
  const pairs = fc.uniqueArray(fc.tuple(name, name), {
    minLength: 100,
    maxLength: 200,
    selector: (pair) => pair.join('\n'),
  })
  await fc.assert(
    fc.property(pairs, (tools) => {
      const names = tools.map(([server, tool]) => toolName(server, tool))
      expect(new Set(names).size).toBe(tools.length)
      expect(names.filter((safe) => !/^[a-z][\w-]{0,63}$/i.test(safe))).toEqual([])
    }),
  )
})

test('a tool cannot take the name of another by imitating its hash', () => {
  const taken = toolName('shop', '_a.b')
  expect(toolName('shop', taken.replace(/^shop_+/, ''))).not.toBe(taken)
  expect(toolName('a_', 'b')).not.toBe(toolName('a', '_b'))
})
