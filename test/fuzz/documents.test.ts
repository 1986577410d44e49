import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { SegmentBuilder } from '../../packages/engine/src/knowledge/index/segment.ts'
import { SegmentFile } from '../../packages/engine/src/knowledge/index/segment-file.ts'
import { queryTerms, textTerms } from '../../packages/engine/src/knowledge/index/terms.ts'
import { blockText } from '../../packages/engine/src/knowledge/reading/blocks.ts'
import { readHtml } from '../../packages/engine/src/knowledge/reading/formats/html.ts'
import { formatNumber, ordinal } from '../../packages/engine/src/knowledge/reading/formats/numbers.ts'
import { layOut } from '../../packages/engine/src/knowledge/reading/formats/pdf-layout.ts'
import { LINE_END_HYPHEN, linesOf } from '../../packages/engine/src/knowledge/reading/formats/pdf-lines.ts'
import { parseXml } from '../../packages/engine/src/knowledge/reading/markup.ts'
import { cutPassages } from '../../packages/engine/src/knowledge/reading/passages.ts'
import { sheetBlocks } from '../../packages/engine/src/knowledge/reading/sheets.ts'
import { makeFolder } from '../support/folders.ts'
import { forAll, textOf } from './support.ts'

const small = (max, min = 0) => fc.integer({ min, max })
const many = (item, maxLength) => fc.array(item, { maxLength, size: 'max' })
const shown = (blocks) => blocks.map(blockText).join('\n')

/** Puts a word of its own in the place of each `%`, so that a lost one shows. */
function numberWords(text) {
  let count = 0
  return text.replaceAll('%', () => `w${count++}x`)
}

function expectEveryWord(source, result) {
  expect(source.match(/w\d+x/g)?.filter((word) => !result.includes(word)) ?? []).toEqual([])
}

test("a PDF's layout keeps each letter and digit once, wherever it stands on the page", () => {
  const word = fc.constantFrom(
    'Total',
    'mill',
    '12.5',
    '$',
    '(3)',
    '•',
    '2',
    'שלום',
    'لا',
    'long'.repeat(8),
    `de${LINE_END_HYPHEN}`,
  )
  const drawn = fc.record({
    word,
    gap: fc.constantFrom(0, 3, 3, 40, 150, -90),
    drop: fc.constantFrom(0, 0, 0, 0, 12, 12, 30, -3, -60),
    size: fc.constantFrom(10, 10, 10, 6, 18),
    isBold: fc.boolean(),
    isLevel: fc.constantFrom(true, true, true, true, false),
  })
  const letters = (text) =>
    text
      .match(/[\p{L}\p{N}]/gu)
      ?.sort()
      .join('')
  const rule = fc.record({ left: fc.nat(50), right: fc.nat(300), height: fc.integer({ min: 660, max: 706 }) })
  return forAll(many(drawn, 40), fc.array(rule, { maxLength: 3 }), (words, rules) => {
    let [x, baseline] = [0, 700]
    const glyphs = words.flatMap(({ word, gap, drop, ...style }) => {
      x = (drop > 0 ? 0 : x) + gap
      baseline -= drop
      const run = { ...style, baseline }
      return [...word].map((character, at) => {
        x += 5
        return { character, left: x - 5, right: x, run, after: at === word.length - 1 ? ' ' : '' }
      })
    })
    const blocks = layOut([{ lines: linesOf(glyphs, rules), notes: [] }])
    expect(letters(shown(blocks))).toBe(letters(words.map(({ word }) => word).join('')))
  })
})

test('HTML loses no word that a browser shows, however its tags are nested or left open', () => {
  const tags = 'p div b a sup del pre code h1 h3 ul ol li table caption thead tr td th font form'.split(' ')
  const piece = fc.oneof(
    fc.constantFrom(' % ', ' % ', '<br>', '<td colspan=2>', '<td rowspan=2>', '<tr><td>', '<table><tr><td>'),
    fc.constantFrom(...tags.flatMap((tag) => [`<${tag}>`, `</${tag}>`])),
  )
  return forAll(many(piece, 40), (pieces) => {
    const html = numberWords(pieces.join(''))
    expectEveryWord(html, shown(readHtml(html).blocks))
  })
})

test('what stands in a table but in no cell comes before it', () => {
  const html = '<table><caption>Pay</caption><p>Before tax</p><tr><td>Grade<td>Rate<tr><td>A<td>12</table>'
  expect(shown(readHtml(html).blocks)).toBe('Pay\nBefore tax\n| Grade | Rate |\n| A | 12 |')
})

test('a sheet loses no cell, wherever its blanks, figures and merged cells are', () => {
  const cell = fc.record({ text: fc.constantFrom('%', '%', '%:', '12.5', '2024', '', '') })
  return forAll(many(many(cell, 7), 9), many(fc.tuple(small(8), small(6)), 4), (rows, merges) => {
    const source = numberWords(JSON.stringify(rows))
    const sheet = JSON.parse(source)
    for (const [row, column] of merges) {
      if (sheet[row]?.[column]?.text && !sheet[row][column + 1]?.text) sheet[row][column].columns = 2
    }
    expectEveryWord(source, shown(sheetBlocks(sheet)))
  })
})

test('passages keep to their length, and hold every word between them', () => {
  const text = fc.string({
    unit: fc.constantFrom(' % ', ' % ', '. ', '\n', '\n\n', '😀', '語'.repeat(25)),
    maxLength: 20,
  })
  const row = fc.array(
    text.map((cell) => cell.replaceAll('\n', ' ')),
    { minLength: 2, maxLength: 2 },
  )
  const block = fc.oneof(
    fc.record({ type: fc.constant('paragraph'), text: text.filter((words) => words.trim()) }),
    fc.record({ type: fc.constant('heading'), level: small(3, 1), text: fc.constant('%') }),
    fc.record({ type: fc.constant('table'), header: fc.constantFrom([], ['%', '%']), rows: many(row, 4) }),
  )
  return forAll(many(block, 8), small(200, 60), (blocks, length) => {
    const source = numberWords(JSON.stringify(blocks))
    const passages = [...cutPassages({ title: '', blocks: JSON.parse(source) }, length)]
    expect(passages.filter(({ text }) => text.length > length || !text.isWellFormed())).toEqual([])
    expectEveryWord(source, JSON.stringify(passages))
  })
})

test('XML gives back its text and attributes, and is refused when it is cut short', () => {
  const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`)
  const text = textOf('<', '&', '&amp;', '"', ']]>', '<!--', ' ').filter(Boolean)
  return forAll(text, text, fc.nat(), (value, content, place) => {
    const xml = `<w:p w:val="${escaped(value)}"><w:t>${escaped(content)}</w:t></w:p>`
    const inner = { name: 't', attributes: {}, children: [content] }
    expect(parseXml(xml).children).toEqual([{ name: 'p', attributes: { val: value }, children: [inner] }])
    const opened = xml.indexOf('>') + 1
    expect(() => parseXml(xml.slice(0, opened + (place % (xml.length - opened))))).toThrow('damaged')
  })
})

test("a cell's number is shown under any format, and a list's numbers read back", () => {
  const pattern = textOf(
    '0',
    '#',
    ',',
    '.',
    '%',
    ';',
    '"',
    '[',
    ']',
    '[$-407]',
    '[$€-2]',
    '[h]',
    'yyyy',
    'mm',
    'E+',
    '?/?',
    '_',
    '*',
    '\\',
  )
  // Each % multiplies by 100, which must not overflow.
  const number = fc.double({ noNaN: true, min: -1e250, max: 1e250 })
  const worth = { I: 1, V: 5, X: 10, L: 50, C: 100, D: 500, M: 1000 }
  return forAll(number, pattern, small(3999, 1), (value, format, count) => {
    expect(formatNumber(value, format)).not.toMatch(/NaN|undefined/)
    expect(formatNumber(count / 8, '[$€-407]#,##0.000')).toBe(`€${(count / 8).toFixed(3)}`)
    const values = [...ordinal(count, 'I')].map((letter) => worth[letter])
    expect(values.reduce((sum, one, at) => sum + (one < values[at + 1] ? -one : one), 0)).toBe(count)
  })
})

test('a text holds every term of a query that it quotes', () =>
  forAll(
    textOf(' ', 'the', 'IT', 'FY24', '2024', 'getUser', 'é', 'ß', 'İ', '返品', 'の', 'น้ำ', 'мельница', '\u00ad'),
    (query) => {
      const terms = textTerms(`Before. ${query} After.`)
      expect(queryTerms(query).filter((term) => !terms.includes(term))).toEqual([])
    },
  ))

test('a damaged index file gives whole segments or none', async () => {
  const builder = new SegmentBuilder()
  builder.add(
    { id: 'a', collection: 'open', path: 'a.md', title: 'Mills' },
    { section: '', text: 'Water turns the wheel' },
  )
  const segment = builder.build()
  const folder = makeFolder()
  const path = join(folder.path, 'search-index-1.db')
  const file = new SegmentFile(folder.path)
  file.add(segment)
  file.close()
  const whole = readFileSync(path)
  // A page's rows are at its end.
  const place = fc.oneof(small(400, 1), fc.nat(whole.length - 1))
  await forAll(place, small(255, 1), (fromEnd, flips) => {
    const damaged = Buffer.from(whole)
    damaged[whole.length - fromEnd] ^= flips
    writeFileSync(path, damaged)
    const reopened = new SegmentFile(folder.path)
    reopened.close()
    for (const kept of reopened.segments.keys()) expect(kept).toEqual(segment)
  }).finally(folder.close)
})
