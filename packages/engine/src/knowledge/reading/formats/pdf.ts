import type { Heading, Reading } from '../blocks.ts'
import { damaged, locked, onlyPictures } from '../limits.ts'
import { inOpenSymbol } from './open-symbol.ts'
import { type Area, withFields } from './pdf-fields.ts'
import { layOut } from './pdf-layout.ts'
import { type Glyph, type Line, linesOf, type Rule } from './pdf-lines.ts'
import { PdfNotes } from './pdf-notes.ts'
import { loadPdfium, type Pdfium, SCRATCH_BYTES, Scratch } from './pdfium.ts'
import { inFont } from './symbols.ts'

const PASSWORD_ERRORS = [4, 5]
const OBJECT = { path: 2, image: 3, form: 5 }
/** In quarter turns. */
const MOST_SLANT = 0.064
/** In parts of the type's size. */
const MOST_OVERHANG = 0.15
const THICKEST_RULE = 3
/** A scan may carry a page number or a stamp as text. Letters that are drawn as outlines are many paths. */
const SCAN = { mostCharacters: 150, leastShare: 0.25, leastPaths: 50 }
const MOST_RANGES = 50

type TextRun = Glyph['run'] & { object: number; turns: number; symbolFont: string | undefined; isOpenSymbol: boolean }

export async function readPdf(bytes: Uint8Array): Promise<Reading> {
  const file = new PdfFile(await loadPdfium(), bytes)
  try {
    const pages = Array.from({ length: file.pageCount }, (_, index) => file.page(index))
    const blocks = layOut(pages)
    if (blocks.length === 0) throw onlyPictures()
    // Of several headings in the largest type, as on a cover, the first is no likelier the title than the others.
    const [largest, another] = blocks.filter((block): block is Heading => block.type === 'heading' && block.level === 1)
    if (largest && another) largest.isLabel = true
    const scans = pages.flatMap(({ isScan }, index) => (isScan ? index + 1 : []))
    return { title: file.title, blocks, warning: scans.length > 0 ? unreadPages(scans) : undefined }
  } finally {
    file.close()
  }
}

function unreadPages(pages: number[]): string {
  const starts = pages.filter((page, at) => pages[at - 1] !== page - 1)
  const ends = pages.filter((page, at) => pages[at + 1] !== page + 1)
  const ranges = starts.map((start, at) => (start === ends[at] ? start : `${start}-${ends[at]}`))
  const more = ranges.length > MOST_RANGES ? ` and others, ${pages.length} in all` : ''
  const where = `${pages.length === 1 ? 'page' : 'pages'} ${ranges.slice(0, MOST_RANGES).join(', ')}${more}`
  return `has a scan or picture that was not read on ${where}. Run text recognition (OCR) on a scan`
}

class PdfFile {
  readonly #pdfium: Pdfium
  /** The file lies behind it. */
  readonly #scratch: Scratch
  readonly #document: number
  readonly #notes: PdfNotes

  constructor(pdfium: Pdfium, bytes: Uint8Array) {
    const address = pdfium.wasmExports.malloc(SCRATCH_BYTES + bytes.length)
    pdfium.HEAPU8.set(bytes, address + SCRATCH_BYTES)
    this.#pdfium = pdfium
    this.#scratch = new Scratch(pdfium, address)
    this.#document = pdfium._FPDF_LoadMemDocument(address + SCRATCH_BYTES, bytes.length, 0)
    this.#notes = new PdfNotes(pdfium, this.#scratch, this.#document)
    if (this.#document) return
    pdfium.wasmExports.free(address)
    throw PASSWORD_ERRORS.includes(pdfium._FPDF_GetLastError()) ? locked() : damaged()
  }

  get pageCount(): number {
    return this.#pdfium._FPDF_GetPageCount(this.#document)
  }

  get title(): string {
    const title = this.#scratch.entry(this.#pdfium._FPDF_GetMetaText, this.#document, 'Title')
    // Printer drivers and converters fill this in with a file's name or a number.
    return /^(untitled|microsoft |powerpoint presentation|\S*$)|\.\w{3,4}$/i.test(title) ? '' : title
  }

  page(index: number): { lines: Line[]; notes: string[]; isScan: boolean } {
    const pdfium = this.#pdfium
    const page = pdfium._FPDF_LoadPage(this.#document, index)
    if (!page) throw damaged()
    try {
      const { glyphs, turns } = this.#uprightGlyphs(page)
      const isScan = glyphs.length <= SCAN.mostCharacters && this.#isPicture(page, glyphs.length === 0)
      const { notes, fields } = this.#notes.of(page, () => this.#area(turns))
      return { lines: linesOf(withFields(glyphs, fields), this.#rules(page, turns)), notes, isScan }
    } finally {
      pdfium._FPDF_ClosePage(page)
    }
  }

  close(): void {
    this.#notes.close()
    this.#pdfium._FPDF_CloseDocument(this.#document)
    this.#pdfium.wasmExports.free(this.#scratch.address)
  }

  /** Turns the page until most of its text is level, since PDFium orders text by how the page is shown. */
  #uprightGlyphs(page: number): { glyphs: Glyph[]; turns: number } {
    const shown = this.#pdfium._FPDFPage_GetRotation(page)
    const { glyphs, byTurns } = this.#glyphs(page, shown)
    const turns = byTurns.indexOf(Math.max(...byTurns))
    if (byTurns[turns] === byTurns[shown]) return { glyphs, turns: shown }
    this.#pdfium._FPDFPage_SetRotation(page, turns)
    return { glyphs: this.#glyphs(page, turns).glyphs, turns }
  }

  /** Places are those on the page after `turns` quarter turns. `byTurns` counts the glyphs that each turn makes level. */
  #glyphs(page: number, turns: number): { glyphs: Glyph[]; byTurns: number[] } {
    const pdfium = this.#pdfium
    const scratch = this.#scratch
    const text = pdfium._FPDFText_LoadPage(page)
    const glyphs: Glyph[] = []
    const byTurns = [0, 0, 0, 0]
    let run: TextRun | undefined
    for (let at = 0, count = pdfium._FPDFText_CountChars(text); at < count; at++) {
      const code = pdfium._FPDFText_GetUnicode(text, at)
      if (code === 0 || code > 0x10ffff) continue
      if (code !== 2 && (code <= 32 || code === 160)) {
        const last = glyphs.at(-1)
        if (last) last.after = code === 10 || last.after === '\n' ? '\n' : ' '
        continue
      }
      const object = pdfium._FPDFText_GetTextObject(text, at)
      if (object !== run?.object) run = this.#run(text, at, object, turns)
      byTurns[run.turns] = (byTurns[run.turns] ?? 0) + 1
      pdfium._FPDFText_GetLooseCharBox(text, at, scratch.address)
      const { left, right } = this.#box(turns)
      glyphs.push({ character: this.#shown(code, run, right - left), left, right, run, after: '' })
    }
    pdfium._FPDFText_ClosePage(text)
    return { glyphs, byTurns }
  }

  #shown(code: number, run: TextRun, boxWidth: number): string {
    const character = String.fromCodePoint(code)
    if (!run.isOpenSymbol) return code >> 8 === 0xf0 ? inFont(character, run.symbolFont) : character
    // The box is too wide where a glyph overhangs, and the font gives only one of the glyphs that share a code.
    this.#pdfium._FPDFFont_GetGlyphWidth(this.#pdfium._FPDFTextObj_GetFont(run.object), code, 1, this.#scratch.address)
    const [box, advance] = [boxWidth / run.size, this.#scratch.float(0)]
    return inOpenSymbol(character, Math.abs(box - advance) < MOST_OVERHANG ? [box, advance] : [box])
  }

  #run(text: number, at: number, object: number, turns: number): TextRun {
    const pdfium = this.#pdfium
    const scratch = this.#scratch
    pdfium._FPDFText_GetMatrix(text, at, scratch.address)
    const size = Math.abs(pdfium._FPDFText_GetFontSize(text, at)) * Math.hypot(scratch.float(2), scratch.float(3))
    const angle = Math.atan2(scratch.float(1), scratch.float(0)) / (Math.PI / 2)
    const baseline = across(scratch.float(4), scratch.float(5), turns + 1)
    const length = pdfium._FPDFText_GetFontInfo(text, at, scratch.address, 256, 0)
    const font = Buffer.from(pdfium.HEAPU8.buffer, scratch.address, Math.min(length, 256)).toString('latin1')
    const own = Math.round(angle) & 3
    return {
      object,
      size,
      baseline,
      turns: own,
      isLevel: own === turns && Math.abs(angle - Math.round(angle)) < MOST_SLANT,
      isBold: /bold|black|heavy|-medi\b|cmbx/i.test(font),
      isOpenSymbol: font.includes('OpenSymbol'),
      symbolFont: /(?<![a-z])(Symbol|Webdings|Wingdings ?[23]?)/i
        .exec(font)?.[0]
        .replace(/ ?(\d)/, ' $1')
        .trim(),
    }
  }

  /** The thin, level strokes of a page, some of which may cross text out. */
  #rules(page: number, turns: number): Rule[] {
    const pdfium = this.#pdfium
    const rules: Rule[] = []
    for (let at = 0, count = pdfium._FPDFPage_CountObjects(page); at < count; at++) {
      const object = pdfium._FPDFPage_GetObject(page, at)
      if (pdfium._FPDFPageObj_GetType(object) !== OBJECT.path) continue
      this.#measure(object)
      const { left, right, bottom, top } = this.#area(turns)
      if (top - bottom < THICKEST_RULE && right - left > top - bottom)
        rules.push({ left, right, height: (top + bottom) / 2 })
    }
    return rules
  }

  /** Whether images cover much of a page, or one without text is full of drawing. */
  #isPicture(page: number, hasNoText: boolean): boolean {
    const pdfium = this.#pdfium
    const scratch = this.#scratch
    let [area, paths] = [0, 0]
    for (let at = 0, count = pdfium._FPDFPage_CountObjects(page); at < count; at++) {
      const object = pdfium._FPDFPage_GetObject(page, at)
      const types = this.#typesIn(object)
      paths += types.filter((type) => type === OBJECT.path).length
      if (!types.includes(OBJECT.image)) continue
      this.#measure(object)
      area += (scratch.float(2) - scratch.float(0)) * (scratch.float(3) - scratch.float(1))
    }
    const share = area / (pdfium._FPDF_GetPageWidth(page) * pdfium._FPDF_GetPageHeight(page))
    return share >= SCAN.leastShare || (hasNoText && (area > 0 || paths >= SCAN.leastPaths))
  }

  /** Leaves two opposite corners of an object in the scratch. */
  #measure(object: number): void {
    const { address } = this.#scratch
    this.#pdfium._FPDFPageObj_GetBounds(object, address, address + 4, address + 8, address + 12)
  }

  /** The sides of the box whose corners are in the scratch, on the turned page. */
  #box(turns: number): { left: number; right: number } {
    const scratch = this.#scratch
    const one = across(scratch.float(0), scratch.float(1), turns)
    const other = across(scratch.float(2), scratch.float(3), turns)
    return { left: Math.min(one, other), right: Math.max(one, other) }
  }

  #area(turns: number): Area {
    const { left: bottom, right: top } = this.#box(turns + 1)
    return { ...this.#box(turns), bottom, top }
  }

  /** A form is a group of other objects. */
  #typesIn(object: number): number[] {
    const pdfium = this.#pdfium
    const type = pdfium._FPDFPageObj_GetType(object)
    if (type !== OBJECT.form) return [type]
    const length = pdfium._FPDFFormObj_CountObjects(object)
    return Array.from({ length }, (_, at) => this.#typesIn(pdfium._FPDFFormObj_GetObject(object, at))).flat()
  }
}

/** How far right a point lies after some quarter turns of the page, clockwise. One turn more gives its height. */
function across(x: number, y: number, turns: number): number {
  return (turns & 1 ? y : x) * (turns & 2 ? -1 : 1)
}
