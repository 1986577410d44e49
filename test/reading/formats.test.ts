import { readdirSync, readFileSync } from 'node:fs'
import { extname, join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { blockText } from '../../packages/engine/src/knowledge/reading/blocks.ts'
import { READING_LIMITS } from '../../packages/engine/src/knowledge/reading/limits.ts'
import { cutPassages } from '../../packages/engine/src/knowledge/reading/passages.ts'
import { readFile } from '../../packages/engine/src/knowledge/reading/read-file.ts'
import { docx, openDocument, para, pdf, relations, run, STRICT, xlsx, zip } from './samples.ts'

const read = (name, content) => readFile(Buffer.from(content), name, READING_LIMITS)
const lines = async (name, content) =>
  (await read(name, content)).blocks.flatMap((block) => blockText(block).split('\n'))

describe('text', () => {
  const german = 'Name;Ort;Preis\r\nMüller;Köln;1.234,50 €\r\n'
  const rows = ['| Name | Ort | Preis |', '| Müller | Köln | 1.234,50 € |']
  test.for([
    ['UTF-8 with a mark', `\ufeff${german}`, rows],
    ['Windows-1252', Buffer.from(german.replace('€', '\x80'), 'latin1'), rows],
    [
      'Windows-1252 with one such character',
      Buffer.from('item,price\ntea,£5\n', 'latin1'),
      ['| item | price |', '| tea | £5 |'],
    ],
    ['UTF-16 with tabs', Buffer.from(`\ufeff${german.replaceAll(';', '\t')}`, 'utf16le'), rows],
    ['big-endian UTF-16', Buffer.from(`\ufeff${german}`, 'utf16le').swap16(), rows],
    [
      'Shift_JIS',
      Buffer.from('96bc914f2c95948f900d0a8e5293632c89638bc687400d0a', 'hex'),
      ['| 名前 | 部署 |', '| 山田 | 営業① |'],
    ],
    ['Windows-1252 that looks like Russian', Buffer.from('a,b\ncafé,1\n', 'latin1'), ['| a | b |', '| café | 1 |']],
    [
      'Windows-1252 that looks like Chinese',
      Buffer.from('t,v\nroom,20°C\nsize,5 m²', 'latin1'),
      ['| t | v |', '| room | 20°C |', '| size | 5 m² |'],
    ],
    [
      'Windows-1250',
      Buffer.from('imi\xea;miasto\n\xa3ukasz;\xa3\xf3d\x9f\nMa\xb3gorzata;Gda\xf1sk', 'latin1'),
      ['| imię | miasto |', '| Łukasz | Łódź |', '| Małgorzata | Gdańsk |'],
    ],
    ['a stray NUL', `${german}${'\n'.repeat(99)}\0`, rows],
    ['a line about the export', `Period:;2024-03\n${german}`, ['Period: 2024-03', ...rows]],
    ['a header of two rows', `Person;;Kosten\n${german}`, ['| Person / Name | Ort | Kosten / Preis |', rows[1]]],
    ['a row of units', 'Item,Weight\n,kg\nBox,5', ['| Item | Weight / kg |', '| Box | 5 |']],
    ['a line that names the delimiter', `sep=;\r\n${german}`, rows],
    ['a title and blank rows', `Prices;;\n;;\n${german.replace('\r\n', '\n;;\n')}`, ['Prices', ...rows]],
  ])('reads a CSV: %s', async ([, bytes, expected]) => expect(await lines('list.csv', bytes)).toEqual(expected))

  test('finds the encoding where the first accent comes late', async () => {
    const text = `${'plain words\n'.repeat(30_000)}café`
    for (const encoding of ['utf8', 'latin1'])
      expect((await lines('a.txt', Buffer.from(text, encoding))).at(-1)).toBe('café')
  })

  test('any cells come back from a CSV, each row with the header', async () => {
    const cell = fc.stringMatching(/^[a-zé]([a-z,;" ]{0,8}[a-z])?$/).map((text) => text.replace(/ +/g, ' '))
    const table = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 120, size: 'max' })
    const property = fc.asyncProperty(table, fc.constantFrom(',', ';', '\t'), async (body, delimiter) => {
      const quoted = [['Item', 'Place', 'Owner'], ...body].map((row) =>
        row.map((text) => `"${text.replaceAll('"', '""')}"`).join(delimiter),
      )
      const passages = [...cutPassages(await read('a.csv', quoted.join('\r\n')))].map(({ text }) => text.split('\n'))
      for (const [first] of passages) expect(first).toBe('| Item | Place | Owner |')
      expect(passages.flatMap((rest) => rest.slice(1))).toEqual(body.map((row) => `| ${row.join(' | ')} |`))
    })
    await fc.assert(property, { numRuns: 20 })
  })

  test.for(['page.html', 'page.md'])('keeps the meaning of markup in %s', async (name) => {
    const html = `<p>$25<sup>1</sup> and 10<sup>6</sup>, <del>40</del><ins>35</ins> hours, <a href="https://example.com/a">the form</a></p>
<script>hidden()</script>
<ol start="3"><li>Third<ul><li>Inner</li></ul></li><li>Fourth</li></ol>
<table><tr><th rowspan="2">Team</th><th colspan="2">Days</th></tr><tr><th>Min</th><th>Max</th></tr>
<tr><td rowspan="2"><p>Sales</p></td><td>1</td><td>2</td></tr><tr><td>3</td><td><p>4</p><p>5</p></td></tr></table>`
    expect(await lines(name, html)).toEqual([
      '$25^1 and 10^6, ~~40~~35 hours, [the form](https://example.com/a)',
      ...['3. Third', '  - Inner', '4. Fourth'],
      ...['| Team | Days / Min | Days / Max |', '| Sales | 1 | 2 |', '| Sales | 3 | 4 5 |'],
    ])
  })

  test('reads Markdown as its author meant it', async () => {
    const text =
      '---\ntitle: "Guide"\n---\nThe `cli` *tool*\n===\n\nType <your name>, ~5 to ~8[^1]\n\n```\n# code\n```\n\n[^1]: Roughly'
    expect((await read('a.md', text)).title).toBe('Guide')
    expect(await lines('a.md', text)).toEqual([
      '# The cli tool',
      'Type <your name>, ~5 to ~8[^1]',
      '```',
      '# code',
      '```',
      '[^1]: Roughly',
    ])
  })
})

describe('Word', () => {
  test.for([undefined, STRICT])('gives headings, numbers, notes and accepted changes (%s)', async (base) => {
    const item = (text, level) => para(text, `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="1"/></w:numPr>`)
    const level = (at, format, text) =>
      `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`
    const box = `<w:txbxContent>${para('In a box')}</w:txbxContent>`
    const body = [
      para('Leave', '<w:pStyle w:val="berschrift2"/><w:tabs><w:tab w:pos="1"/></w:tabs>'),
      para(`${run('Partners get ')}<w:del><w:r><w:delText>4</w:delText></w:r></w:del><w:ins>${run('6')}</w:ins>${run(' weeks')}
        ${run('secret', '<w:vanish/>')}<w:r><w:footnoteReference w:id="7"/><w:commentReference w:id="0"/></w:r>`),
      para(
        `${run('10')}${run('1', '<w:vertAlign w:val="superscript"/>')}${run('2', '<w:vertAlign w:val="superscript"/>')}${run(' ')}<w:hyperlink r:id="link">${run('apply')}</w:hyperlink>`,
      ),
      item('First', 0) + item('Inner', 1) + item('Second', 0),
      para(
        `<w:r><mc:AlternateContent><mc:Choice><w:drawing>${box}</w:drawing></mc:Choice><mc:Fallback><w:pict>${box}</w:pict></mc:Fallback></mc:AlternateContent></w:r>`,
      ),
    ]
    const parts = {
      styles: '<w:style w:styleId="berschrift2"><w:name w:val="heading 2"/></w:style>',
      numbering: `<w:abstractNum w:abstractNumId="0">${level(0, 'upperRoman', '%1.')}${level(1, 'lowerLetter', '%1(%2)')}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`,
      footnotes: `<w:footnote w:id="7">${para('Paid in full.')}</w:footnote>`,
      comments: `<w:comment w:id="0" w:author="Legal">${para('Agreed')}</w:comment>`,
      header: para('Internal'),
      footer: para('Internal'),
    }
    expect(await lines('policy.docx', docx(body.join(''), parts, base))).toEqual([
      ...['Internal', '## Leave', 'Partners get 6 weeks[^1]', '[^1]: Paid in full.', 'Comment by Legal: Agreed'],
      ...['10^12 [apply](https://example.com/form)', 'I. First', '  I(a) Inner', 'II. Second', 'In a box'],
    ])
  })

  test('repeats a merged cell in each of its rows', async () => {
    const cell = (text, merge = '') => `<w:tc><w:tcPr>${merge}</w:tcPr>${para(text)}</w:tc>`
    const rows = [
      cell('Team') + cell('Days'),
      cell('Sales', '<w:vMerge w:val="restart"/>') + cell('25'),
      cell('', '<w:vMerge/>') + cell('30'),
    ]
    const table = `<w:tbl>${rows.map((row) => `<w:tr>${row}</w:tr>`).join('')}</w:tbl>`
    expect(await lines('a.docx', docx(table))).toEqual(['| Team | Days |', '| Sales | 25 |', '| Sales | 30 |'])
  })
})

describe('Excel', () => {
  test.for([
    [[0.125, 10], '12.50%'],
    [[-1234.5, '"$"#,##0.00_);[Red]("$"#,##0.00)'], '($1,234.50)'],
    [[1234.5, '#,##0.00\\ [$€-407]'], '1,234.50 €'],
    [[45366, 14], '2024-03-15'],
    [[45366, 'd mmmm yyyy'], '15 March 2024'],
    [[1.5, '[h]:mm'], '36:00'],
    [[501, '00000'], '00501'],
    [0.1 + 0.2, '0.3'],
    [4006381333931, '4006381333931'],
  ])('shows %j as %s', async ([cell, shown]) => {
    expect(
      (
        await lines(
          'a.xlsx',
          xlsx({
            One: [
              ['Name', 'Value'],
              ['a', cell],
            ],
          }),
        )
      ).at(-1),
    ).toBe(`| a | ${shown} |`)
  })

  test('counts dates from 1904 where the workbook does', async () => {
    expect(await lines('a.xlsx', xlsx({ One: [[[43904, 14]]] }, { properties: 'date1904="1"' }))).toContain(
      '2024-03-15',
    )
  })

  test("finds each sheet's tables, and leaves out a hidden sheet", async () => {
    const Costs = [
      ['Costs in 2024'],
      [],
      ['Item', 'Sum'],
      ['Rent', 5],
      [],
      ['Power', 6],
      [],
      ['City', 'Staff'],
      ['Oslo', 7],
    ]
    const { title, blocks } = await read('budget.xlsx', xlsx({ Hidden: [['Salaries']], Costs }))
    expect(title).toBe('budget')
    expect(blocks.map(blockText)).toEqual([
      '# Costs',
      'Costs in 2024',
      '| Item | Sum |\n| Rent | 5 |\n| Power | 6 |',
      '| City | Staff |\n| Oslo | 7 |',
    ])
    expect(blocks.map(({ page }) => page)).toEqual([2, 2, 2, 2])
  })
})

test('PowerPoint gives slides in their order, with charts and notes', async () => {
  const shape = (role, text) =>
    `<p:sp><p:nvSpPr><p:nvPr><p:ph type="${role}"/></p:nvPr></p:nvSpPr><p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`
  const slide = (shapes) => `<p:sld><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld></p:sld>`
  const point = (text) => `<c:pt idx="0"><c:v>${text}</c:v></c:pt>`
  const deck = zip({
    '_rels/.rels': relations({ rId1: ['officeDocument', 'ppt/presentation.xml'] }),
    'ppt/presentation.xml':
      '<p:presentation><p:sldIdLst><p:sldId id="9" r:id="b"/><p:sldId r:id="a" id="8"/></p:sldIdLst></p:presentation>',
    'ppt/_rels/presentation.xml.rels': relations({
      a: ['slide', 'slides/slide1.xml'],
      b: ['slide', 'slides/slide2.xml'],
    }),
    'ppt/slides/slide2.xml': slide(shape('body', 'All is well') + shape('title', 'Review') + shape('sldNum', '1')),
    'ppt/slides/slide1.xml': slide(
      '<p:graphicFrame><a:graphic><a:graphicData><c:chart r:id="c"/></a:graphicData></a:graphic></p:graphicFrame>',
    ),
    'ppt/slides/_rels/slide1.xml.rels': relations({
      c: ['chart', '../charts/chart1.xml'],
      n: ['notesSlide', '../notesSlides/notesSlide1.xml'],
    }),
    'ppt/notesSlides/notesSlide1.xml': slide(shape('body', 'Pause here') + shape('sldNum', '2')),
    'ppt/charts/chart1.xml': `<c:chartSpace><c:chart><c:plotArea><c:barChart><c:ser><c:tx>${point('Margin')}</c:tx><c:cat>${point('Q1')}</c:cat>
      <c:val><c:formatCode>0%</c:formatCode>${point(0.31)}</c:val></c:ser></c:barChart></c:plotArea></c:chart></c:chartSpace>`,
  })
  expect([...cutPassages(await read('deck.pptx', deck))]).toEqual([
    { section: '', page: 1, text: 'All is well' },
    { section: 'Slide 2', page: 2, text: 'Chart (bar)\n\n|  | Margin |\n| Q1 | 31% |\n\nNotes: Pause here' },
  ])
})

describe('OpenDocument', () => {
  test('text has its lists and notes, and not what was deleted', async () => {
    const styles =
      '<text:list-style style:name="L1"><text:list-level-style-number style:num-format="a" style:num-suffix=")"/></text:list-style>'
    const body = `<office:text><text:tracked-changes><text:deletion><text:p>Gone</text:p></text:deletion></text:tracked-changes>
      <text:h text:outline-level="2">Leave</text:h><text:list text:style-name="L1"><text:list-item><text:p>Six<text:s/>weeks<text:note>
      <text:note-citation>1</text:note-citation><text:note-body><text:p>Paid</text:p></text:note-body></text:note></text:p></text:list-item></text:list></office:text>`
    expect(await lines('a.odt', openDocument(body, styles))).toEqual(['## Leave', 'a) Six weeks[^1]', '[^1]: Paid'])
  })

  test('a sheet has its values as shown, whatever blank cells it repeats', async () => {
    const cell = (text) => `<table:table-cell office:value-type="string"><text:p>${text}</text:p></table:table-cell>`
    const blank = '<table:table-cell table:number-columns-repeated="16382"/>'
    const body = `<office:spreadsheet><table:table table:name="Costs"><table:table-row>${cell('Item') + cell('Sum') + blank}</table:table-row>
      <table:table-row>${cell('Rent') + cell('1.200,00 €')}</table:table-row>
      <table:table-row table:number-rows-repeated="1048574">${blank}</table:table-row></table:table></office:spreadsheet>`
    expect(await lines('a.ods', openDocument(body))).toEqual(['# Costs', '| Item | Sum |', '| Rent | 1.200,00 € |'])
  })
})

describe('PDF', () => {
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
})

const folder = process.env.MILLRACE_TEST_DOCUMENTS

// The folder holds real files, each beside a `NAME.reference` with another program's reading of it.
test.runIf(folder)("95% of the words of real files' references reach their passages, in every format", async () => {
  const wordsOf = (text) =>
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/<!--.*?-->/g, '')
      .match(/[\p{L}\p{N}]+/gu) ?? []
  const shares = []
  for (const reference of readdirSync(folder).filter((name) => name.endsWith('.reference'))) {
    const name = reference.replace('.reference', '')
    const reading = await read(name, readFileSync(join(folder, name)))
    const found = new Set(
      wordsOf([reading.title, ...cutPassages(reading).map(({ section, text }) => `${section} ${text}`)].join(' ')),
    )
    const words = wordsOf(readFileSync(join(folder, reference), 'utf8'))
    shares.push({ format: extname(name), share: words.filter((word) => found.has(word)).length / words.length })
  }
  expect(shares.length).toBeGreaterThan(0)
  for (const [format, files] of Map.groupBy(shares, ({ format }) => format)) {
    const mean = files.reduce((sum, { share }) => sum + share, 0) / files.length
    console.log(`${format}: ${(100 * mean).toFixed(1)}% over ${files.length} files`)
    expect(mean, format).toBeGreaterThanOrEqual(0.95)
  }
})
