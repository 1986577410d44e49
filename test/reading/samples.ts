import { strToU8, zipSync } from 'fflate'

// Files as their programs write them, cut down to the parts that hold text.

const TRANSITIONAL = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships'
export const STRICT = 'http://purl.oclc.org/ooxml/officeDocument/relationships'

export function zip(parts) {
  const entries = Object.entries(parts).map(([name, part]) => [name, typeof part === 'string' ? strToU8(part) : part])
  return Buffer.from(zipSync(Object.fromEntries(entries), { level: 1 }))
}

/** `targets` gives each id a type and a target. */
export function relations(targets, base = TRANSITIONAL) {
  const listed = Object.entries(targets).map(([id, [type, target]]) => {
    const mode = type === 'hyperlink' ? ' TargetMode="External"' : ''
    return `<Relationship Id="${id}" Type="${base}/${type}" Target="${target}"${mode}/>`
  })
  return `<?xml version="1.0" encoding="UTF-8"?><Relationships>${listed.join('')}</Relationships>`
}

export const run = (text, properties = '') =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`
export const para = (content, properties = '') =>
  `<w:p><w:pPr>${properties}</w:pPr>${content.startsWith('<') ? content : run(content)}</w:p>`

/** `parts` are by their type, such as `styles` or `footnotes`. */
export function docx(body, parts = {}, base = TRANSITIONAL) {
  const types = Object.keys(parts)
  return zip({
    '_rels/.rels': relations({ rId1: ['officeDocument', 'word/document.xml'] }, base),
    'word/document.xml': `<w:document><w:body>${body}<w:sectPr/></w:body></w:document>`,
    'word/_rels/document.xml.rels': relations(
      {
        link: ['hyperlink', 'https://example.com/form'],
        ...Object.fromEntries(types.map((type) => [type, [type, `${type}.xml`]])),
      },
      base,
    ),
    ...Object.fromEntries(types.map((type) => [`word/${type}.xml`, `<w:${type}>${parts[type]}</w:${type}>`])),
  })
}

/** A cell is text, a number, or a number and its format's code or id. */
export function xlsx(sheets, { properties = '', after = '' } = {}) {
  const strings = []
  const formats = [0]
  const cell = (value, column, row) => {
    const at = `r="${String.fromCharCode(65 + column)}${row + 1}"`
    if (value === null) return ''
    if (typeof value === 'string') return `<c ${at} t="s"><v>${strings.push(value) - 1}</v></c>`
    const [number, format = 0] = [value].flat()
    return `<c ${at} s="${formats.push(format) - 1}"><v>${number}</v></c>`
  }
  const names = Object.keys(sheets)
  const parts = names.map((name, index) => {
    const rows = sheets[name].map(
      (row, at) => `<row r="${at + 1}">${row.map((value, column) => cell(value, column, at)).join('')}</row>`,
    )
    return [`xl/worksheets/sheet${index}.xml`, `<worksheet><sheetData>${rows.join('')}</sheetData>${after}</worksheet>`]
  })
  const custom = formats.map((code, at) =>
    typeof code === 'string' ? `<numFmt numFmtId="${164 + at}" formatCode="${code.replaceAll('"', '&quot;')}"/>` : '',
  )
  const styles = formats.map((code, at) => `<xf numFmtId="${typeof code === 'string' ? 164 + at : code}"/>`)
  const listed = names.map(
    (name, at) =>
      `<sheet name="${name}" sheetId="${at + 1}" r:id="s${at}"${name === 'Hidden' ? ' state="hidden"' : ''}/>`,
  )
  return zip({
    '_rels/.rels': relations({ rId1: ['officeDocument', 'xl/workbook.xml'] }),
    'xl/workbook.xml': `<workbook><workbookPr ${properties}/><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations({
      strings: ['sharedStrings', 'sharedStrings.xml'],
      styles: ['styles', '/xl/styles.xml'],
      ...Object.fromEntries(names.map((_, at) => [`s${at}`, ['worksheet', `worksheets/sheet${at}.xml`]])),
    }),
    'xl/sharedStrings.xml': `<sst>${strings.map((text) => `<si><t>${text}</t><rPh><t>ふりがな</t></rPh></si>`).join('')}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts>${custom.join('')}</numFmts><cellXfs>${styles.join('')}</cellXfs></styleSheet>`,
    ...Object.fromEntries(parts),
  })
}

/** A workbook of one sheet, from its cells' own markup. Each cell stands in a row of its own. */
export function xlsxOfCells(cells, { styles = '', settings = '', parts = {} } = {}) {
  return zip({
    '_rels/.rels': relations({ rId1: ['officeDocument', 'xl/workbook.xml'] }),
    'xl/workbook.xml': `<workbook><sheets><sheet name="One" r:id="one"/></sheets>${settings}</workbook>`,
    'xl/_rels/workbook.xml.rels': relations({ one: ['worksheet', 'one.xml'], styles: ['styles', 'styles.xml'] }),
    'xl/styles.xml': `<styleSheet>${styles}</styleSheet>`,
    'xl/one.xml': `<worksheet><sheetData>${cells.map((cell) => `<row>${cell}</row>`).join('')}</sheetData></worksheet>`,
    ...parts,
  })
}

export function openDocument(body, styles = '', parts = {}) {
  const content = `<office:automatic-styles>${styles}</office:automatic-styles><office:body>${body}</office:body>`
  return zip({ 'content.xml': `<office:document-content>${content}</office:document-content>`, ...parts })
}

/** Font F3 draws the Hebrew alphabet for the letters from `a` on. */
const HEBREW = `/CIDInit /ProcSet findresource begin 12 dict begin begincmap 1 begincodespacerange <00> <FF>
endcodespacerange 1 beginbfrange <61> <7A> <05D0> endbfrange endcmap end end`

/** A page is a list of `[x, y, text, size, font]`, or its raw content. `more` objects are numbered on from the pages'. */
export function pdf(pages, { trailer = '', pageEntries = '', catalog = '', fonts = '', more = [] } = {}) {
  const stream = (content) => `<< /Length ${content.length} >>\nstream\n${content}\nendstream`
  const font = (name, more = '') =>
    `<< /Type /Font /Subtype /Type1 /BaseFont /${name} /Encoding /WinAnsiEncoding ${more} >>`
  const draw = ([x, y, text, size = 10, name = 'F1']) =>
    `BT /${name} ${size} Tf ${x} ${y} Td (${text.replace(/[()\\]/g, '\\$&')}) Tj ET`
  const objects = [
    `<< /Type /Catalog /Pages 2 0 R ${catalog} >>`,
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${7 + 2 * at} 0 R`).join(' ')}] >>`,
    font('Helvetica'),
    font('Helvetica-Bold'),
    font('Courier', '/ToUnicode 6 0 R'),
    stream(HEBREW),
    ...pages.flatMap((page, at) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents ${8 + 2 * at} 0 R ${pageEntries}
      /Resources << /Font << /F1 3 0 R /F2 4 0 R /F3 5 0 R ${fonts} >> >> >>`,
      stream(typeof page === 'string' ? page : page.map(draw).join('\n')),
    ]),
    ...more,
  ]
  let file = '%PDF-1.4\n'
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`
  for (const [at, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`
    file += `${at + 1} 0 obj\n${object}\nendobj\n`
  }
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`
  return Buffer.from(file + table + end, 'latin1')
}

/** The content of a page that shows an image. */
export const picture = (width = 612, height = 792) =>
  `q ${width} 0 0 ${height} 0 0 cm BI /W 2 /H 1 /BPC 8 /CS /G /F /AHx ID 00ff> EI Q`

/** Pages like a company report's: a heading, 30 lines of prose and a table of 15 rows. */
export function report(pageCount) {
  const prose =
    'Revenue in the segment grew with demand for services, while the cost of materials and freight stayed level'
  return pdf(
    Array.from({ length: pageCount }, (_, page) => [
      [60, 750, `Results of division ${page + 1}`, 14, 'F2'],
      ...Array.from({ length: 30 }, (_, line) => [60, 725 - 12 * line, `${prose} in week ${line}.`]),
      ...Array.from({ length: 15 }, (_, row) =>
        [0, 1, 2, 3].map((column) => [
          60 + 130 * column,
          330 - 14 * row,
          column ? `${page + row},${column}00` : `Product ${row}`,
        ]),
      ).flat(),
    ]),
  )
}

/** The container of `.doc`, `.xls` and `.ppt`, with the name of one stream. */
export function compoundFile(streamName) {
  return Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.alloc(1016), Buffer.from(streamName, 'utf16le')])
}
