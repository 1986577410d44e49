import { describe, expect, test } from 'vitest'
import { blockText, cutPassages, lines, read } from './read.ts'
import { docx, openDocument, para, relations, run, STRICT, xlsx, xlsxOfCells, zip } from './samples.ts'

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

  test("hides or crosses out text as its paragraph's style does", async () => {
    const styles = `<w:style w:styleId="Note"><w:rPr><w:vanish/></w:rPr></w:style>
      <w:style w:styleId="Aside"><w:basedOn w:val="Note"/></w:style><w:style w:styleId="Old"><w:rPr><w:strike/></w:rPr></w:style>`
    const body =
      para(run('We would accept 60. ') + run('Shown', '<w:vanish w:val="0"/>'), '<w:pStyle w:val="Aside"/>') +
      para('5% off', '<w:pStyle w:val="Old"/>')
    expect(await lines('a.docx', docx(body, { styles }))).toEqual(['Shown', '~~5% off~~'])
  })

  test("gives the signs of symbol fonts, and the choice in a form's list", async () => {
    const sign = (font, code) => `<w:r><w:sym w:font="${font}" w:char="${code}"/></w:r>`
    const list =
      '<w:ddList><w:result w:val="1"/><w:listEntry w:val="Permanent"/><w:listEntry w:val="Fixed"/></w:ddList>'
    const body = [
      run('50 ') + sign('Symbol', 'F06D') + run('g at ') + sign('Symbol', 'F02D') + run('20'),
      run('m\uf0b1', '<w:rFonts w:ascii="Symbol"/>') + sign('Wingdings', 'F0FE') + sign('Wingdings 2', 'F052'),
      `<w:r><w:fldChar w:fldCharType="begin"><w:ffData>${list}</w:ffData></w:fldChar></w:r>`,
    ]
    expect(await lines('a.docx', docx(body.map((one) => para(one)).join('')))).toEqual([
      '50 μg at −20',
      'μ±☑☑',
      'Fixed',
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
    [[45366, '[$-107041E]d mmmm yyyy;@'], '15 มีนาคม 2567'],
    [[45366, '[$-th-TH,107]d/m/yy'], '15/3/67'],
    [[45366, '[$-41E]d/m/yyyy'], '15/3/2024'],
    [[45366, 71], '2024-03-15'],
    [[45366, '[$-411]ggge"年"m"月"d"日"'], '令和6年3月15日'],
    [[43585, '[$-411]ge.m.d'], 'H31.4.30'],
    [[43586, '[$-ja-JP-x-gannen]ggge"年"m"月"'], '令和元年5月'],
    [[45366, '[$-404]gge"年"m"月"d"日"'], '民國113年3月15日'],
    [[45366, '[$-50412]yyyy-mm-dd'], '4357-03-15'],
    [[45366.51, '[$-1170401]B2dd/mm/yyyy h:mm'], '05/09/1445 12:14'],
    [[43586, '[$-1060401]d mmmm yyyy'], '26 شعبان 1440'],
    [[45366, '[$-160429]yyyy/mm/dd'], '1402/12/25'],
    [[1.5, '[h]:mm'], '36:00'],
    [[501, '00000'], '00501'],
    [0.1 + 0.2, '0.3'],
    [4006381333931, '4006381333931'],
    [123456789012.55, '123456789012.55'],
    [[-500, '#,##0.00;[Red]#,##0.00'], '-500.00'],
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

  test('shows a cell in its own font, but for the parts that have another', async () => {
    const styles = `<fonts><font/><font><strike/></font><font><name val="Wingdings"/></font></fonts>
      <cellXfs><xf fontId="0"/><xf fontId="1"/><xf fontId="2"/></cellXfs>`
    const cells = [
      '<c s="1"><v>40</v></c>',
      '<c s="1" t="inlineStr"><is><r><t>40</t></r><r><rPr><b/></rPr><t> 45</t></r></is></c>',
      '<c s="2" t="inlineStr"><is><t>ü</t></is></c>',
    ]
    expect(await lines('a.xlsx', xlsxOfCells(cells, { styles }))).toEqual(['# One', '~~40~~', '~~40~~ 45', '✓'])
  })

  test('gives the formula where a program stored 0 for want of a result', async () => {
    const cells = ['<c><f>B1+C1</f><v>0</v></c>', '<c><f>B2+C2</f><v>7</v></c>', '<c><v>0</v></c>']
    const settings = '<calcPr fullCalcOnLoad="1"/>'
    expect(await lines('a.xlsx', xlsxOfCells(cells, { settings }))).toEqual(['# One', '=B1+C1', '7', '0'])
    expect(await lines('a.xlsx', xlsxOfCells(cells))).toEqual(['# One', '0', '7', '0'])
  })

  test('gives the formula in each cell of an array that was not calculated', async () => {
    const cells = ['<c><f t="array" ref="A1:A2">B1:B2*2</f><v>0</v></c>', '<c><v>0</v></c>', '<c><v>0</v></c>']
    const settings = '<calcPr calcId="124519" calcMode="manual" calcOnSave="0"/>'
    expect(await lines('a.xlsx', xlsxOfCells(cells, { settings }))).toEqual(['# One', '=B1:B2*2', '=B1:B2*2', '0'])
  })

  test.for([
    ['zeros for want of results', '<c:pt idx="0"><c:v>0</c:v></c:pt>', '<calcPr fullCalcOnLoad="1"/>', '=A2*2'],
    ['no values', '', '', '0'],
    ['values of its own', '<c:pt idx="0"><c:v>8</c:v></c:pt>', '', '8'],
  ])('reads a chart that has %s', async ([, cached, settings, value]) => {
    const cells = ['<c t="str"><v>Twice</v></c>', '<c><v>4</v></c>', '<c><f>A2*2</f><v>0</v></c>']
    const parts = {
      'xl/_rels/one.xml.rels': relations({ d: ['drawing', 'drawing.xml'] }),
      'xl/drawing.xml': '<xdr:wsDr><c:chart r:id="c"/></xdr:wsDr>',
      'xl/_rels/drawing.xml.rels': relations({ c: ['chart', 'chart.xml'] }),
      'xl/chart.xml': `<c:chartSpace><c:ser><c:tx><c:f>One!$A$1</c:f></c:tx><c:cat><c:f>'One'!$A$2:$A$2</c:f></c:cat>
        <c:val><c:f>One!$A$3:$A$9</c:f>${cached}</c:val></c:ser></c:chartSpace>`,
    }
    const shown = await lines('a.xlsx', xlsxOfCells(cells, { settings, parts }))
    expect(shown.slice(-2)).toEqual(['|  | Twice |', `| 4 | ${value} |`])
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
  const hidden = shape('body', 'Old figures').replace('<p:nvPr>', '<p:cNvPr hidden="1"/>$&')
  const point = (text) => `<c:pt idx="0"><c:v>${text}</c:v></c:pt>`
  const deck = zip({
    '_rels/.rels': relations({ rId1: ['officeDocument', 'ppt/presentation.xml'] }),
    'ppt/presentation.xml':
      '<p:presentation><p:sldIdLst><p:sldId id="9" r:id="b"/><p:sldId r:id="a" id="8"/></p:sldIdLst></p:presentation>',
    'ppt/_rels/presentation.xml.rels': relations({
      a: ['slide', 'slides/slide1.xml'],
      b: ['slide', 'slides/slide2.xml'],
    }),
    'ppt/slides/slide2.xml': slide(
      shape('body', 'All is well') + shape('title', 'Review') + shape('sldNum', '1') + hidden,
    ),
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

  test('text leaves out what is hidden, and has its signs and choices', async () => {
    const styles = `<style:font-face style:name="Symbol1" svg:font-family="Symbol"/>
      <style:style style:name="Note"><style:text-properties text:display="none"/></style:style>
      <style:style style:name="P1" style:parent-style-name="Note"/>
      <style:style style:name="T1"><style:text-properties style:font-name="Symbol1"/></style:style>`
    const choice = (name, value) => `<field:param field:name="Dropdown_${name}" field:value="${value}"/>`
    const body = `<office:text><text:p text:style-name="P1">Secret</text:p>
      <text:section text:display="none"><text:p>Secret</text:p></text:section>
      <text:p>50 <text:span text:style-name="T1">\uf06d</text:span>g<text:span text:style-name="Note">Secret</text:span></text:p>
      <text:p><field:fieldmark>${choice('ListEntry', 'Permanent') + choice('ListEntry', 'Fixed') + choice('Selected', 1)}</field:fieldmark></text:p></office:text>`
    expect(await lines('a.odt', openDocument(body, styles))).toEqual(['50 μg', 'Fixed'])
  })

  test("a sheet keeps a cell's value apart from its comment and from a chart that hangs on it", async () => {
    const styles =
      '<style:style style:name="ce1"><style:text-properties style:text-line-through-style="solid"/></style:style>'
    const cell = (text, attributes = '', before = '') =>
      `<table:table-cell office:value-type="float" ${attributes}>${before}<text:p>${text}</text:p></table:table-cell>`
    const row = (...cells) => `<table:table-row>${cells.join('')}</table:table-row>`
    const rows = [
      row(
        cell('Old'),
        cell('New'),
        cell('Loss', '', '<draw:frame><draw:object xlink:href="./Object 1"/></draw:frame>'),
      ),
      row(
        cell('40', 'table:style-name="ce1"'),
        cell('45', '', '<office:annotation><text:p>From May 1</text:p></office:annotation>'),
        cell('5.00', 'office:value="-5"'),
      ),
    ]
    const points =
      row(cell('Day'), cell('Sum')) + row(cell('46023'), cell('9', '', '<draw:g><svg:desc>A1:A2</svg:desc></draw:g>'))
    const chart = `<office:document-content><office:body><chart:axis chartooo:axis-type="date"/><table:table>${points}</table:table></office:body></office:document-content>`
    const body = `<office:spreadsheet><table:table table:name="Prices">${rows.join('')}</table:table></office:spreadsheet>`
    expect(await lines('a.ods', openDocument(body, styles, { 'Object 1/content.xml': chart }))).toEqual([
      ...['# Prices', '| Old | New | Loss |', '| ~~40~~ | 45 (Comment: From May 1) | -5.00 |'],
      ...['| Day | Sum |', '| 2026-01-01 | 9 |'],
    ])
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
