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

test('turns the brackets of right-to-left text to face its words', async () => {
  for (const drawn of ['(fed) cba', ')fed( cba'])
    expect(await lines('a.pdf', pdf([[[100, 700, drawn, 10, 'F3']]]))).toEqual(['אבג (דהו)'])
})

const row = (y, texts, font = 'F1') => texts.flatMap((text, at) => (text ? [[60 + 130 * at, y, text, 10, font]] : []))

test.for([
  ['top', 0],
  ['middle', 12],
  ['bottom', 24],
])('keeps a row together where one cell wraps and the others stand at its %s', async ([, drop]) => {
  const page = [
    ...row(700, ['City', 'Conditions', 'Hotel'], 'F2'),
    [60, 684 - drop, 'Oslo'],
    ...['Receipts are', 'needed for every', 'night'].map((text, line) => [190, 684 - 12 * line, text]),
    [320, 684 - drop, '120.00'],
    ...row(644, ['Rome', 'None', '90.00']),
  ]
  expect(await lines('a.pdf', pdf([page]))).toEqual([
    '| City | Conditions | Hotel |',
    '| Oslo | Receipts are needed for every night | 120.00 |',
    '| Rome | None | 90.00 |',
  ])
})

test('takes no clause for a table, and no row of words for a part of the header', async () => {
  const clause = (y, number) => [
    [60, y, number],
    [110, y, 'Staff must ask before'],
    [110, y - 12, 'they travel.'],
  ]
  const table = [
    ...row(600, ['', 'Basic', 'Pro'], 'F2'),
    ...row(586, ['Support', 'No', 'Yes']),
    ...row(572, ['Mail', 'Yes', 'Yes']),
  ]
  expect(await lines('a.pdf', pdf([[...clause(700, '1.1'), ...clause(665, '1.2'), ...table]]))).toEqual([
    ...['1.1 Staff must ask before they travel.', '1.2 Staff must ask before they travel.'],
    ...['|  | Basic | Pro |', '| Support | No | Yes |', '| Mail | Yes | Yes |'],
  ])
})

test('gives a table its header on the next page, unless another table begins there', async () => {
  const first = [...row(100, ['City', 'Hotel'], 'F2'), ...row(86, ['Oslo', 'Grand']), [60, 20, 'Page 1']]
  const rest = [...row(700, ['Rome', 'Plaza']), ...row(686, ['Bern', 'Park']), [60, 20, 'Page 2']]
  const last = async (second) => (await read('a.pdf', pdf([first, second]))).blocks.findLast(({ rows }) => rows)
  expect(await last(rest)).toMatchObject({ page: 2, header: ['City', 'Hotel'], rows: { length: 2 } })
  expect((await last([[60, 750, 'Closed for repairs:'], ...rest])).header).not.toContain('City')
})

test.for([
  ['1 0 0 1 0 0', 90],
  ['0 1 -1 0 612 0', 0],
  ['0 1 -1 0 612 0', 90],
  ['-1 0 0 -1 612 792', 0],
  ['0 -1 1 0 0 792', 0],
])('reads a table that is drawn with the matrix %s on a page turned by %i degrees', async ([matrix, degrees]) => {
  const cells = [...row(500, ['City', 'Hotel', 'Meals']), ...row(486, ['Oslo', '', '45']), ...row(472, ['Rome', '90'])]
  const page = `${matrix} cm ${cells.map(([x, y, text]) => `BT /F1 10 Tf ${x} ${y} Td (${text}) Tj ET`).join(' ')}`
  expect(await lines('a.pdf', pdf([page], { pageEntries: `/Rotate ${degrees}` }))).toEqual([
    '| City | Hotel | Meals |',
    '| Oslo |  | 45 |',
    '| Rome | 90 |  |',
  ])
})

test('marks what is crossed out, and not what is underlined or lies on a grid', async () => {
  const page = (stroke) => `BT /F1 10 Tf 60 700 Td (3045 days) Tj ET 0.5 w ${stroke} l S`
  expect(await lines('a.pdf', pdf(['60 703 m 71 703', '60 699 m 71 699', '20 703 m 300 703'].map(page)))).toEqual([
    '~~30~~45 days',
    '3045 days',
    '3045 days',
  ])
})

test("gives a form's choices as they are shown, and no hidden field", async () => {
  const widget = (x, entries) => `<< /Subtype /Widget /Rect [${x} 698 ${x + 9} 710] ${entries} >>`
  const button = (x, name, state) => widget(x, `/Parent 9 0 R /AS /${state} /AP << /N << /${name} 6 0 R >> >>`)
  const more = [
    '<< /FT /Btn /Ff 32768 /T (Kind) /V /Sick /Kids [10 0 R 11 0 R] >>',
    button(90, 'Annual', 'Off'),
    button(100, 'Sick', 'Sick'),
    widget(110, '/FT /Ch /Ff 131072 /T (Site) /V (02) /Opt [[(01) (Berlin)] [(02) (Paris)]]'),
    widget(120, '/FT /Tx /F 2 /T (Score) /V (7)'),
  ]
  const catalog = '/AcroForm << /Fields [9 0 R 12 0 R 13 0 R] >>'
  const form = pdf([[[60, 700, 'Form']]], { more, catalog, pageEntries: '/Annots [10 0 R 11 0 R 12 0 R 13 0 R]' })
  expect(await lines('a.pdf', form)).toEqual(['Form ☐ ☒ Paris', 'Kind: Sick', 'Site: Paris'])
})

test("puts a form's values beside the words that the page prints for them", async () => {
  const widget = (x, y, width, entries) =>
    `<< /Subtype /Widget /Rect [${x} ${y - 3} ${x + width} ${y + 11}] ${entries} >>`
  const widgets = [
    widget(60, 586, 200, '/FT /Tx /T (form1[0].f1_02[0]) /V (52,000)'),
    widget(80, 700, 24, '/FT /Tx /T (Text1) /V (300)'),
    widget(60, 650, 10, '/FT /Btn /T (Check Box1) /V /Off /AS /Off'),
    widget(96, 650, 10, '/FT /Btn /T (Check Box2) /V /Yes /AS /Yes'),
  ]
  const page = [
    [60, 700, 'Pay ____ euros'],
    [73, 650, 'Yes'],
    [109, 650, 'No'],
    [60, 600, 'Salary'],
  ]
  expect(await lines('a.pdf', pdf([page], { pageEntries: `/Annots [${widgets.join(' ')}]` }))).toEqual([
    'Pay 300 euros',
    '☐ Yes ☒ No',
    'Salary 52,000',
  ])
})

test('tells the signs that LibreOffice draws in OpenSymbol by their widths', async () => {
  const signs = [
    ['F06C', 548],
    ['F06C', 1000],
    ['F0FC', 828],
    ['F052', 925],
    ['006D', 576],
    ['00D7', 794],
  ]
  const codes = signs.map(([code], at) => `<3${at}> <${code}>`).join(' ')
  const map = `begincmap 1 begincodespacerange <00> <FF> endcodespacerange 6 beginbfchar ${codes} endbfchar endcmap`
  const more = [
    `<< /Type /Font /Subtype /TrueType /BaseFont /BAAAAA+OpenSymbol /FirstChar 48 /LastChar 53
      /Widths [${signs.map(([, width]) => width).join(' ')}] /ToUnicode 10 0 R >>`,
    `<< /Length ${map.length} >>\nstream\n${map}\nendstream`,
  ]
  expect(await lines('a.pdf', pdf([[[60, 700, '012345', 10, 'F4']]], { fonts: '/F4 9 0 R', more }))).toEqual([
    'λ⚫✓☑μ×',
  ])
})

test('has its comments and what was typed into its form', async () => {
  const pageEntries =
    '/Annots [<< /Subtype /Text /Rect [0 0 9 9] /Contents (Check this) >> << /Subtype /Widget /Rect [0 0 9 9] /FT /Tx /T (City) /V (Oslo) >>]'
  expect(await lines('a.pdf', pdf([[[60, 700, 'Form']]], { pageEntries }))).toEqual([
    'Form',
    'Oslo',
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
