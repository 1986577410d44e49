import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { renderResult } from './result.ts'

function render(result, maxLength = 1000) {
  const cited = []
  return { ...renderResult(result, maxLength, { cite: (source) => cited.push(source) }), cited }
}

test('every kind of content becomes text', () => {
  const content = [
    { type: 'image', mimeType: 'image/png', data: 'AAAA' },
    { type: 'resource', resource: { uri: 'file:///a', text: 'inside' } },
    { type: 'resource', resource: { uri: 'file:///b', blob: 'AAAA' } },
  ]
  expect(render({ content, structuredContent: { total: 3 } }).text).toBe(
    '[Left out: image of type image/png]\nfile:///a:\ninside\n[Left out: binary resource file:///b]\n{"total":3}',
  )
  expect(render({ content: [] }).text).toBe('The tool returned nothing.')
})

test.each([
  ['Found 3', { ids: [1, 2, 3] }, 'Found 3\n{"ids":[1,2,3]}'],
  ['{"total": 2}', { total: 3 }, '{"total": 2}\n{"total":3}'],
  ['{ "b": 2, "a": 1 }', { a: 1, b: 2 }, '{ "b": 2, "a": 1 }'],
  ['shipped', { result: 'shipped' }, 'shipped'],
])('the text %j and the data %j are each given once', (text, structuredContent, expected) => {
  expect(render({ content: [{ type: 'text', text }], structuredContent }).text).toBe(expected)
})

test('a long text and long data leave room for each other', () => {
  const { text } = render({
    content: [{ type: 'text', text: 'a'.repeat(5000) }],
    structuredContent: ['b'.repeat(5000)],
  })
  expect(text).toMatch(/^a{400,}\n\[Truncated.*\n\["b{400,}\n\[Truncated.*$/)
  expect(text.length).toBeLessThanOrEqual(1000)
})

test("only a web address becomes a citation's url, and no link passes for a document", () => {
  const content = ['javascript:go()', 'returns.md'].map((uri) => ({ type: 'resource_link', uri, name: 'Link' }))
  expect(render({ content }).cited).toEqual([
    { title: 'Link', path: 'javascript:go()' },
    { title: 'Link', path: 'resource:returns.md' },
  ])
})

test('any result is well formed and within the limit, and shows each link that it cites', async () => {
  const text = fc.string({ unit: fc.constantFrom('🙂', 'a', '\0', '\ud83d', '🙂'.repeat(99)), maxLength: 30 })
  const block = fc.oneof(
    fc.record({ type: fc.constant('text'), text }),
    fc.record({
      type: fc.constant('resource_link'),
      uri: fc.constant('https://a.test/'),
      name: text,
      description: text,
    }),
  )
  await fc.assert(
    fc.property(
      fc.array(block, { maxLength: 80, size: 'max' }),
      fc.integer({ min: 1000, max: 3000 }),
      (content, limit) => {
        const { text, cited } = render({ content }, limit)
        expect(text.length).toBeLessThanOrEqual(limit)
        expect(JSON.stringify([text, cited])).not.toMatch(/\\u0000|\\ud/)
        expect(text.match(/^\[\d+\]/gm) ?? []).toEqual(cited.map((_, index) => `[${index + 1}]`))
      },
    ),
  )
})

test('images are typed by their bytes, and those past a limit are named', () => {
  const image = (size) => ({ type: 'image', mimeType: 'image/png', data: btoa('GIF89a'.padEnd(size)) })
  const { text, images } = render({ content: [image(4_000_000), ...Array(9).fill(image(6))] })
  expect(images).toEqual(Array(8).fill({ mediaType: 'image/gif', base64: btoa('GIF89a') }))
  expect(text).toMatch(/^\[Left out: .*too large\]\n\[Image 1\]\n.*\[Image 8\]\n\[Left out: .*may have 8\]$/s)
})
