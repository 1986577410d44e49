import { expect, test } from 'vitest'
import { cutPassages, lines, read } from './read.ts'
import { pdf, picture } from './samples.ts'

test('has headings, pages, whole words and tables with their headers', async () => {
  const first = [
    [60, 750, 'Handbook', 20],
    [60, 720, 'Leave', 10, 'F2'],
    [60, 700, 'Every employee may ask for an arrange-'],
    [60, 688, 'ment that costs $25'],
    [144.5, 692, '1', 6],
  ]
  const second = [
    ...[
      [300, 712, 'Year'],
      [300, 700, '2023'],
      [400, 712, 'Year'],
      [400, 700, '2024'],
    ],
    ...[
      [60, 686, 'Sales'],
      [300, 686, '1,200'],
      [400, 686, '1,350'],
      [60, 672, 'Grants'],
      [400, 672, '75'],
    ],
  ]
  const reading = await read('a.pdf', pdf([first, second]))
  expect(reading.title).toBe('Handbook')
  expect([...cutPassages(reading)]).toEqual([
    { section: 'Leave', page: 1, text: 'Every employee may ask for an arrangement that costs $25^1' },
    {
      section: 'Leave',
      page: 2,
      text: '|  | Year 2023 | Year 2024 |\n| Sales | 1,200 | 1,350 |\n| Grants |  | 75 |',
    },
  ])
})

test('reads columns one after the other, however they were drawn', async () => {
  const left = [
    'The first column begins at the top and',
    'goes on down the left of the page until',
    'it comes to its end on the third line.',
  ]
  const right = [
    'The second column begins beside it and',
    'goes on down the right of the page until',
    'it too comes to its end on that line.',
  ]
  const byColumn = [left, right].flatMap((column, at) =>
    column.map((text, line) => [60 + 260 * at, 700 - 12 * line, text]),
  )
  for (const page of [byColumn, byColumn.toSorted((a, b) => b[1] - a[1])]) {
    expect(await lines('a.pdf', pdf([page]))).toEqual([left.join(' '), right.join(' ')])
  }
})

test('reads right to left, with numbers and Latin words their own way round', async () => {
  const page = [
    [100, 700, 'fed', 10, 'F3'],
    [124, 700, 'New York 25'],
    [188, 700, 'jihg cba', 10, 'F3'],
  ]
  expect(await lines('a.pdf', pdf([page]))).toEqual(['אבג זחטי New York 25 דהו'])
})

test('has its comments and what was typed into its form', async () => {
  const pageEntries =
    '/Annots [<< /Subtype /Text /Rect [0 0 9 9] /Contents (Check this) >> << /Subtype /Widget /Rect [0 0 9 9] /FT /Tx /T (City) /V (Oslo) >>]'
  expect(await lines('a.pdf', pdf([[[60, 700, 'Form']]], { pageEntries }))).toEqual([
    'Form',
    'Comment: Check this',
    'City: Oslo',
  ])
})

test('names the scanned pages among others, and no page that is blank or has a logo', async () => {
  const words = 'BT /F1 10 Tf 60 30 Td (Page of the contract) Tj ET'
  const outlines = Array.from({ length: 80 }, (_, at) => `${60 + 6 * at} 700 4 8 re f`).join('\n')
  const pages = [words, picture(), '', `${picture(60, 30)} ${words}`, `${picture()} ${words}`, picture(), outlines]
  expect((await read('a.pdf', pdf(pages))).warning).toMatch(/not read on pages 2, 5-7\. Run text recognition/)
  expect((await read('a.pdf', pdf([words, '']))).warning).toBeUndefined()
})
